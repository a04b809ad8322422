package core

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy"
	v1 "github.com/kubevet/kubevet/types/core/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/core"
)

// Namespace is the strategy of a Namespace. Only its finalize subresource changes spec.finalizers.
var Namespace = &strategy.Strategy[corev1.Namespace]{
	ClusterScoped: true,
	Default:       v1.DefaultNamespace,
	Status: &strategy.Status[corev1.Namespace]{
		Copy:  func(to, from *corev1.Namespace) { to.Status = from.Status },
		Rules: rules.NamespaceStatus,
	},
	PrepareCreate: func(_ Cursor, namespace *corev1.Namespace) {
		if spec := &namespace.Spec; !slices.Contains(spec.Finalizers, corev1.FinalizerKubernetes) {
			spec.Finalizers = append(spec.Finalizers, corev1.FinalizerKubernetes)
		}
	},
	PrepareUpdate: func(_ Cursor, namespace, old *corev1.Namespace) { namespace.Spec.Finalizers = old.Spec.Finalizers },
	Rules:         rules.Namespace,
	Subresources: map[string]*strategy.Subresource[corev1.Namespace]{
		"finalize": {
			Reset: func(namespace, old *corev1.Namespace) { namespace.Status = old.Status },
			Rules: rules.NamespaceFinalizers,
		},
	},
}

// ServiceAccount is the strategy of a ServiceAccount.
var ServiceAccount = &strategy.Strategy[corev1.ServiceAccount]{
	PrepareCreate: func(_ Cursor, account *corev1.ServiceAccount) { keepOnlySecretNames(account) },
	PrepareUpdate: func(_ Cursor, account, _ *corev1.ServiceAccount) { keepOnlySecretNames(account) },
	Rules:         rules.ServiceAccount,
	Warnings:      serviceAccountWarnings,
}

func keepOnlySecretNames(account *corev1.ServiceAccount) {
	for i := range account.Secrets {
		account.Secrets[i] = corev1.ObjectReference{Name: account.Secrets[i].Name}
	}
}

func serviceAccountWarnings(c Cursor, account, old *corev1.ServiceAccount) {
	const key = "kubernetes.io/enforce-mountable-secrets"
	annotated := func(account *corev1.ServiceAccount) bool {
		return account != nil && metav1.HasAnnotation(account.ObjectMeta, key)
	}
	if c.Since(featuregates.V1_32) && annotated(account) && !annotated(old) {
		c.Field("metadata").Field("annotations").Key(key).Warn("serviceAccount.mountableSecrets", "is deprecated; keep the secrets that a pod must not mount in another namespace")
	}
}
