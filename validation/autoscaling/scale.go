package autoscaling

import (
	autoscalingv1 "k8s.io/api/autoscaling/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// Scale checks what is sent to the scale subresource of a built-in kind, metadata included.
func Scale(c Cursor, scale *autoscalingv1.Scale) {
	NonNegative(c.Field("spec").Field("replicas"), scale.Spec.Replicas)
	if c.Since(featuregates.V1_37) {
		return
	}
	ObjectName(c, &scale.ObjectMeta, DNSSubdomain)
	ObjectMeta(c.Field("metadata"), &scale.ObjectMeta, true)
	for i, name := range scale.Finalizers {
		FinalizerDomain(c.Field("metadata").Field("finalizers").Index(i), name)
	}
}
