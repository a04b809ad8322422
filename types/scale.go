package types

import autoscalingv1 "k8s.io/api/autoscaling/v1"

// Scale returns the kind that the scale subresource reads and writes. No Scale
// is stored, so it is not among [Kinds], and has no hub.
func Scale() *Kind { return scale }

var scale = in(autoscalingv1.SchemeGroupVersion, hub[autoscalingv1.Scale](nil))[0]
