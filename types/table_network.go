package types

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	core "github.com/kubevet/kubevet/types/core/v1"
)

func networkKinds() []*Kind {
	return slices.Concat(
		in(corev1.SchemeGroupVersion, hub(core.DefaultService)),
	)
}
