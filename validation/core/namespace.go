package core

import (
	corev1 "k8s.io/api/core/v1"

	. "github.com/kubevet/kubevet/validation"
)

// Namespace checks a Namespace.
func Namespace(c Cursor, namespace *corev1.Namespace) {
	ObjectName(c, &namespace.ObjectMeta, DNSLabel)
	for _, name := range namespace.Spec.Finalizers {
		namespaceFinalizer(c.Field("spec").Field("finalizers"), name)
	}
}

// NamespaceFinalizers checks a write to a Namespace's finalize subresource.
func NamespaceFinalizers(c Cursor, namespace *corev1.Namespace) {
	for i, name := range namespace.Spec.Finalizers {
		namespaceFinalizer(c.Field("spec").Field("finalizers").Index(i), name)
	}
}

func namespaceFinalizer(c Cursor, name corev1.FinalizerName) {
	Is(c, name, LabelKey)
	FinalizerDomain(c, string(name))
}

// NamespaceStatus checks a Namespace's status.
func NamespaceStatus(c Cursor, namespace *corev1.Namespace) {
	want, when := corev1.NamespaceActive, "until"
	if !namespace.DeletionTimestamp.IsZero() {
		want, when = corev1.NamespaceTerminating, "once"
	}
	if phase := namespace.Status.Phase; phase != want { // "Phase" is the server's spelling
		c.Field("status").Field("Phase").Invalid("namespace.phase", string(phase), "has to be %s %s the namespace is being deleted", want, when)
	}
}

// ServiceAccount checks a ServiceAccount. The server does not check the secrets that it names.
func ServiceAccount(c Cursor, account *corev1.ServiceAccount) {
	ObjectName(c, &account.ObjectMeta, DNSSubdomain)
}
