// Package v1beta1 defaults and converts the PodCertificateRequest of
// k8s.io/api/certificates/v1beta1, which has a second way to give its key.
package v1beta1

import (
	certificatesv1beta1 "k8s.io/api/certificates/v1beta1"

	v1 "github.com/kubevet/kubevet/types/certificates/v1"
	"github.com/kubevet/kubevet/types/defaults"
	"github.com/kubevet/kubevet/types/internal/convert"
)

// DefaultPodCertificateRequest fills in what a PodCertificateRequest leaves out.
func DefaultPodCertificateRequest(_ defaults.Env, request *certificatesv1beta1.PodCertificateRequest) {
	defaults.Pointer(&request.Spec.MaxExpirationSeconds, v1.DefaultMaxExpirationSeconds)
}

// PodCertificateRequestToHub converts a request to v1, which has no
// pkixPublicKey and no proofOfPossession. The two share memory.
func PodCertificateRequestToHub(request *certificatesv1beta1.PodCertificateRequest) *v1.PodCertificateRequest {
	return convert.Alike[v1.PodCertificateRequest](request)
}

// PodCertificateRequestFromHub converts a request from v1. The two share memory.
func PodCertificateRequestFromHub(hub *v1.PodCertificateRequest) *certificatesv1beta1.PodCertificateRequest {
	return convert.Alike[certificatesv1beta1.PodCertificateRequest](hub)
}
