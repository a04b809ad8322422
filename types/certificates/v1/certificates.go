// Package v1 adds to the types of k8s.io/api/certificates/v1 what that package
// leaves out: their defaults. Its types are aliases, so either name will do.
package v1

import (
	certificatesv1 "k8s.io/api/certificates/v1"

	"github.com/kubevet/kubevet/types/defaults"
)

// The kinds of the group.
type (
	CertificateSigningRequest = certificatesv1.CertificateSigningRequest
	ClusterTrustBundle        = certificatesv1.ClusterTrustBundle
	PodCertificateRequest     = certificatesv1.PodCertificateRequest
)

// DefaultMaxExpirationSeconds is a day: the longest life of a pod's certificate, unless its request says otherwise.
const DefaultMaxExpirationSeconds = 24 * 60 * 60

// DefaultPodCertificateRequest fills in what a PodCertificateRequest leaves out.
func DefaultPodCertificateRequest(_ defaults.Env, request *PodCertificateRequest) {
	defaults.Pointer(&request.Spec.MaxExpirationSeconds, DefaultMaxExpirationSeconds)
}
