package types

import (
	corev1 "k8s.io/api/core/v1"

	core "github.com/kubevet/kubevet/types/core/v1"
)

func podKinds() []*Kind {
	return in(corev1.SchemeGroupVersion, hub(core.DefaultPod), hub(core.DefaultPodTemplate))
}
