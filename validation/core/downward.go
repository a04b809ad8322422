package core

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	. "github.com/kubevet/kubevet/validation"
)

// objectFieldSelector checks a reference to a field of the pod. It may name one
// of the allowed fields, or a single label or annotation.
func objectFieldSelector(c Cursor, selector *corev1.ObjectFieldSelector, allowed ...string) {
	at, path := c.Field("fieldPath"), selector.FieldPath
	if !Required(c.Field("apiVersion"), selector.APIVersion) || !Required(at, path) {
		return
	}
	if path == "spec.host" { // the first name of spec.nodeName
		path = "spec.nodeName"
	}
	field, key, keyed := cutSubscript(path)
	switch {
	case selector.APIVersion != "v1":
		at.Invalid("downward.version", selector.FieldPath, `a pod has no version %q; set apiVersion to "v1"`, selector.APIVersion)
	case keyed && field == "metadata.labels":
		Is(c, key, LabelKey)
	case keyed && field == "metadata.annotations":
		if !LabelKey.Valid(key) {
			Is(c, strings.ToLower(key), LabelKey)
		}
	case !slices.Contains(selectablePodFields, path):
		at.Invalid("downward.field", path, "use %s, or one entry as in metadata.labels['app']", Choices(allowed...))
	default:
		OneOf(at, path, allowed...)
	}
}

// selectablePodFields are those that the server knows, whether it allows them or not.
var selectablePodFields = []string{
	"metadata.name", "metadata.namespace", "metadata.uid", "metadata.labels", "metadata.annotations",
	"spec.nodeName", "spec.restartPolicy", "spec.schedulerName", "spec.serviceAccountName",
	"status.phase", "status.hostIP", "status.hostIPs", "status.podIP", "status.podIPs",
}

// cutSubscript splits "field['key']".
func cutSubscript(path string) (field, key string, ok bool) {
	if path, ok = strings.CutSuffix(path, "']"); !ok {
		return "", "", false
	}
	return strings.Cut(path, "['")
}

// resourceFieldSelector checks a reference to a container's request or limit.
func resourceFieldSelector(c Cursor, selector *corev1.ResourceFieldSelector) {
	if Required(c.Field("resource"), selector.Resource) && divisorsOf(selector.Resource) == nil {
		c.Field("resource").NotSupported("downward.resource", selector.Resource,
			`use "limits." or "requests." and then cpu, memory, ephemeral-storage or hugepages-<size>`)
	}
	resourceDivisor(c, selector)
}

func resourceDivisor(c Cursor, selector *corev1.ResourceFieldSelector) {
	divisor, allowed := selector.Divisor, divisorsOf(selector.Resource)
	if allowed != nil && !divisor.IsZero() && !slices.Contains(allowed, divisor.String()) {
		c.Field("divisor").Invalid("downward.divisor", divisor.String(), "%s is given in units of %s", selector.Resource, Choices(allowed...))
	}
}

var (
	cpuDivisors  = []string{"1m", "1"}
	byteDivisors = []string{"1", "1k", "1M", "1G", "1T", "1P", "1E", "1Ki", "1Mi", "1Gi", "1Ti", "1Pi", "1Ei"}
)

// divisorsOf returns the units of a resource, or nil if it cannot be selected.
func divisorsOf(resource string) []string {
	switch side, name, _ := strings.Cut(resource, "."); {
	case side != "limits" && side != "requests":
		return nil
	case name == "cpu":
		return cpuDivisors
	case name == "memory", name == "ephemeral-storage", strings.HasPrefix(name, corev1.ResourceHugePagesPrefix):
		return byteDivisors
	}
	return nil
}
