package v1

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/types/defaults"
)

// The kinds that hold a workload's settings.
type (
	ConfigMap = corev1.ConfigMap
	Secret    = corev1.Secret
)

// DefaultSecret fills in a Secret's type, and moves its stringData into its
// data, as the server does when it reads one.
func DefaultSecret(_ defaults.Env, secret *Secret) {
	defaults.Value(&secret.Type, corev1.SecretTypeOpaque)
	if secret.Data == nil && len(secret.StringData) > 0 {
		secret.Data = make(map[string][]byte, len(secret.StringData))
	}
	for key, text := range secret.StringData {
		secret.Data[key] = []byte(text)
	}
	secret.StringData = nil
}
