package core

import (
	"crypto/tls"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/strategy"
	v1 "github.com/kubevet/kubevet/types/core/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/core"
)

// ConfigMap is the strategy of a ConfigMap.
var ConfigMap = &strategy.Strategy[corev1.ConfigMap]{
	Rules:      rules.ConfigMap,
	Transition: rules.ConfigMapTransition,
}

// Secret is the strategy of a Secret. No error or warning shows any part of a value.
var Secret = &strategy.Strategy[corev1.Secret]{
	Default:    v1.DefaultSecret,
	Rules:      rules.Secret,
	Transition: rules.SecretTransition,
	Warnings:   secretWarnings,
}

func secretWarnings(c Cursor, secret, _ *corev1.Secret) {
	if secret.Type != corev1.SecretTypeTLS {
		return
	}
	// The error is not passed on, since it may quote its input.
	if _, err := tls.X509KeyPair(secret.Data[corev1.TLSCertKey], secret.Data[corev1.TLSPrivateKeyKey]); err != nil {
		c.Field("data").Warn("secret.keyPair", "tls.crt and tls.key are no usable pair; they should hold a PEM certificate and its PEM private key")
	}
}
