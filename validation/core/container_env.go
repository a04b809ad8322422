package core

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/podspec"
	. "github.com/kubevet/kubevet/validation"
)

func containerEnv(c Cursor, container *corev1.Container, pod *podScope) {
	list := c.Field("env")
	for i := range container.Env {
		variable := &container.Env[i]
		if variable.ValueFrom == nil && pod.envName.Valid(variable.Name) {
			continue
		}
		c := list.Index(i)
		RequiredAs(c.Field("name"), variable.Name, pod.envName)
		if variable.ValueFrom != nil {
			envSource(c.Field("valueFrom"), variable, pod)
		}
	}
	for i := range container.EnvFrom {
		envFrom(c.Field("envFrom"), i, &container.EnvFrom[i], pod)
	}
}

// envNameFormat returns the format of a pod's variable names. With the gate off,
// an update may use any name as long as it keeps one that needs the gate.
func envNameFormat(c Cursor, spec *corev1.PodSpec) *Format {
	if c.Enabled(featuregates.RelaxedEnvironmentVariableValidation) {
		return relaxedEnvName
	}
	format := plainEnvName
	note := func(name string) {
		if !plainEnvName.Valid(name) && relaxedEnvName.Valid(name) {
			if c.SetPrecedent("container.envName " + name); c.HasPrecedent("container.envName " + name) {
				format = relaxedEnvName
			}
		}
	}
	for container := range podspec.AllContainers(spec) {
		for i := range container.Env {
			note(container.Env[i].Name)
		}
		for i := range container.EnvFrom {
			note(container.EnvFrom[i].Prefix)
		}
	}
	return format
}

var (
	relaxedEnvName = &Format{
		Rule: "format.envName",
		Want: "printable ASCII characters other than '='",
		Valid: func(s string) bool {
			for i := range len(s) {
				if s[i] < ' ' || s[i] > '~' || s[i] == '=' {
					return false
				}
			}
			return s != ""
		},
	}
	plainEnvName = &Format{
		Rule: "format.plainEnvName",
		Want: "letters, digits, '_', '-' and '.', not '.' alone, and with no digit or '..' first",
		Valid: func(s string) bool {
			return s != "" && (s[0] < '0' || s[0] > '9') && onlyAlphanumericOr(s, "_-.") && s != "." && !strings.HasPrefix(s, "..")
		},
	}
)

func envSource(c Cursor, variable *corev1.EnvVar, pod *podScope) {
	from := variable.ValueFrom
	if from.FieldRef != nil {
		objectFieldSelector(c.Field("fieldRef"), from.FieldRef, "metadata.name", "metadata.namespace", "metadata.uid",
			"spec.nodeName", "spec.serviceAccountName", "status.hostIP", "status.hostIPs", "status.podIP", "status.podIPs")
	}
	if from.ResourceFieldRef != nil {
		resourceFieldSelector(c.Field("resourceFieldRef"), from.ResourceFieldRef)
	}
	if ref := from.ConfigMapKeyRef; ref != nil {
		envKeyReference(c.Field("configMapKeyRef"), ref.Name, ref.Key)
	}
	if ref := from.SecretKeyRef; ref != nil {
		envKeyReference(c.Field("secretKeyRef"), ref.Name, ref.Key)
	}
	if from.FileKeyRef != nil {
		envFileReference(c.Field("fileKeyRef"), from.FileKeyRef, pod)
	}
	switch n := Count(from.FieldRef != nil, from.ResourceFieldRef != nil, from.ConfigMapKeyRef != nil, from.SecretKeyRef != nil, from.FileKeyRef != nil); {
	case n != 1:
		c.Invalid("container.envSource", Omitted, "needs exactly one source, such as fieldRef, configMapKeyRef or secretKeyRef, and has %d", n)
	case variable.Value != "":
		c.Invalid("container.envValueTwice", Omitted, "the variable has a value too; keep one of them")
	}
}

func envKeyReference(c Cursor, name, key string) {
	Is(c.Field("name"), name, DNSSubdomain)
	RequiredAs(c.Field("key"), key, ConfigKey)
}

func envFileReference(c Cursor, ref *corev1.FileKeySelector, pod *podScope) {
	RequiredAs(c.Field("key"), ref.Key, relaxedEnvName)
	if Required(c.Field("path"), ref.Path) {
		descendingPath(c.Field("path"), ref.Path)
	}
	c = c.Field("volumeName")
	RequiredAs(c, ref.VolumeName, DNSLabel)
	switch volume := pod.anyVolume(ref.VolumeName); {
	case volume == nil:
		c.NotFound("container.noVolume", ref.VolumeName, "name one of the pod's volumes")
	case volume.EmptyDir == nil:
		c.Invalid("container.envFileVolume", ref.VolumeName, "variables can be read from an emptyDir volume only")
	}
}

func envFrom(list Cursor, i int, from *corev1.EnvFromSource, pod *podScope) {
	c := list.Index(i)
	IsOrEmpty(c.Field("prefix"), from.Prefix, pod.envName)
	if from.ConfigMapRef != nil {
		RequiredAs(c.Field("configMapRef").Field("name"), from.ConfigMapRef.Name, envSourceName)
	}
	if from.SecretRef != nil {
		RequiredAs(c.Field("secretRef").Field("name"), from.SecretRef.Name, envSourceName)
	}
	if (from.ConfigMapRef == nil) == (from.SecretRef == nil) {
		list.Invalid("container.envSource", Omitted, "item %d needs exactly one of configMapRef and secretRef", i)
	}
}

// envSourceName is checked as a prefix of a name, so it may end in a dash.
var envSourceName = &Format{
	Rule: DNSSubdomain.Rule,
	Want: DNSSubdomain.Want,
	Valid: func(s string) bool {
		return DNSSubdomain.Valid(s) || len(s) > 1 && strings.HasSuffix(s, "-") && DNSSubdomain.Valid(s[:len(s)-2]+"a")
	},
}
