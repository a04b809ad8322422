package types

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	v1 "github.com/kubevet/kubevet/types/core/v1"
)

func storageKinds() []*Kind {
	return slices.Concat(
		in(corev1.SchemeGroupVersion, hub(v1.DefaultPersistentVolumeClaim)),
	)
}
