package v1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/types/defaults"
)

// Namespace and its parts, and the accounts within one.
type (
	Namespace       = corev1.Namespace
	NamespaceSpec   = corev1.NamespaceSpec
	NamespaceStatus = corev1.NamespaceStatus
	ServiceAccount  = corev1.ServiceAccount
)

// DefaultNamespace fills in a Namespace's phase, and labels it with its name.
func DefaultNamespace(_ defaults.Env, namespace *Namespace) {
	defaults.Value(&namespace.Status.Phase, corev1.NamespaceActive)
	if namespace.Name != "" {
		metav1.SetMetaDataLabel(&namespace.ObjectMeta, corev1.LabelMetadataName, namespace.Name)
	}
}
