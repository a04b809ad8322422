package core_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"testing"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/strategy/core"
	"github.com/kubevet/kubevet/validation"
)

func TestTLSSecretWarnsOnlyOfAMismatchedPair(t *testing.T) {
	encode := func(kind string, der []byte, err error) []byte {
		if err != nil {
			t.Fatal(err)
		}
		return pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: der})
	}
	keyFrom := func(seed byte) ed25519.PrivateKey { return ed25519.NewKeyFromSeed((&[ed25519.SeedSize]byte{seed})[:]) }
	der, err := x509.CreateCertificate(rand.Reader, &x509.Certificate{}, &x509.Certificate{}, keyFrom(0).Public(), keyFrom(0))
	certificate := encode("CERTIFICATE", der, err)

	for seed, want := range map[byte]int{0: 0, 1: 1} {
		der, err := x509.MarshalPKCS8PrivateKey(keyFrom(seed))
		secret := &corev1.Secret{Type: corev1.SecretTypeTLS, Data: map[string][]byte{"tls.crt": certificate, "tls.key": encode("PRIVATE KEY", der, err)}}
		if warnings := core.Secret.Warn(validation.Request{}, secret, nil); len(warnings) != want {
			t.Errorf("key %d: got %v, want %d warnings", seed, warnings, want)
		}
	}
}
