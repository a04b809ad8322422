package core

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

func containerEnv(c Cursor, container *corev1.Container, pod *podScope) {
	list := c.Field("env")
	for i := range container.Env {
		variable := &container.Env[i]
		if variable.ValueFrom == nil && plainEnvName.Valid(variable.Name) {
			continue
		}
		c := list.Index(i)
		if Required(c.Field("name"), variable.Name) {
			envName(c.Field("name"), variable.Name)
		}
		if variable.ValueFrom != nil {
			envSource(c.Field("valueFrom"), variable, pod)
		}
	}
	for i := range container.EnvFrom {
		envFrom(c.Field("envFrom"), i, &container.EnvFrom[i])
	}
}

func envName(c Cursor, name string) {
	if Is(c, name, relaxedEnvName) && !c.Enabled(featuregates.RelaxedEnvironmentVariableValidation) {
		Is(c.Waive("container.envName"), name, plainEnvName)
	}
}

var (
	relaxedEnvName = &Format{
		Rule: "format.envName",
		Want: "printable ASCII characters other than '='",
		Valid: func(s string) bool {
			return s != "" && !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r > '~' || r == '=' })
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
		ObjectFieldSelector(c.Field("fieldRef"), from.FieldRef, "metadata.name", "metadata.namespace", "metadata.uid",
			"spec.nodeName", "spec.serviceAccountName", "status.hostIP", "status.hostIPs", "status.podIP", "status.podIPs")
	}
	if from.ResourceFieldRef != nil {
		ResourceFieldSelector(c.Field("resourceFieldRef"), from.ResourceFieldRef)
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
	switch volume := pod.volumes.Find(ref.VolumeName); {
	case volume == nil:
		c.NotFound("container.noVolume", ref.VolumeName, "name one of the pod's volumes")
	case volume.EmptyDir == nil:
		c.Invalid("container.envFileVolume", ref.VolumeName, "variables can be read from an emptyDir volume only")
	}
}

func envFrom(list Cursor, i int, from *corev1.EnvFromSource) {
	c := list.Index(i)
	if from.Prefix != "" {
		envName(c.Field("prefix"), from.Prefix)
	}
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
