package core

import (
	"encoding/json"

	corev1 "k8s.io/api/core/v1"

	. "github.com/kubevet/kubevet/validation"
)

// The rules here are for features that are gone, whose data a Node may still carry.

func nodeAnnotations(c Cursor, annotations map[string]string) {
	if text := annotations[corev1.TaintsAnnotationKey]; text != "" {
		var taints []corev1.Taint
		if err := json.Unmarshal([]byte(text), &taints); err != nil {
			c.Invalid("node.taintsAnnotation", corev1.TaintsAnnotationKey, "has to be a list of taints in JSON: %v", err)
		} else {
			nodeTaints(c.Field(corev1.TaintsAnnotationKey), taints)
		}
	}
	if text := annotations[corev1.PreferAvoidPodsAnnotationKey]; text != "" {
		var avoid corev1.AvoidPods
		if err := json.Unmarshal([]byte(text), &avoid); err != nil {
			c.Field("AvoidPods").Invalid("node.avoidPods", corev1.PreferAvoidPodsAnnotationKey, "has to be an AvoidPods object in JSON: %v", err)
			return
		}
		for i, entry := range avoid.PreferAvoidPods {
			switch c, owner := c.Field(corev1.PreferAvoidPodsAnnotationKey).Index(i), entry.PodSignature.PodController; {
			case owner == nil:
				c.Field("PodSignature").Required("node.avoidPods", "name the podController whose pods to avoid")
			case owner.Controller == nil || !*owner.Controller:
				c.Field("PodSignature").Field("PodController").Field("Controller").Invalid("node.avoidPods", false, "has to be true")
			}
		}
	}
}

// nodeConfig checks the references of dynamic kubelet configuration.
func nodeConfig(c Cursor, node *corev1.Node) {
	nodeConfigSource(c.Field("spec").Field("configSource"), node.Spec.ConfigSource, false)
	if config := node.Status.Config; config != nil {
		c := c.Field("status").Field("config")
		nodeConfigSource(c.Field("assigned"), config.Assigned, true)
		nodeConfigSource(c.Field("active"), config.Active, true)
		nodeConfigSource(c.Field("lastKnownGood"), config.LastKnownGood, true)
	}
}

// nodeConfigSource checks a reference, which names one version of its ConfigMap only in the status.
func nodeConfigSource(c Cursor, source *corev1.NodeConfigSource, pinned bool) {
	if source == nil {
		return
	}
	ref := source.ConfigMap
	if ref == nil {
		c.Invalid("node.configSource", Omitted, "needs a configMap")
		return
	}
	c = c.Field("configMap")
	RequiredAs(c.Field("namespace"), ref.Namespace, DNSLabel)
	RequiredAs(c.Field("name"), ref.Name, DNSSubdomain)
	RequiredAs(c.Field("kubeletConfigKey"), ref.KubeletConfigKey, ConfigKey)
	for name, value := range map[string]string{"uid": string(ref.UID), "resourceVersion": ref.ResourceVersion} {
		if pinned {
			Required(c.Field(name), value)
		} else if value != "" {
			c.Field(name).Forbidden("node.configSource", "only the status names one version of the ConfigMap")
		}
	}
}
