package certificates

import (
	certificatesv1beta1 "k8s.io/api/certificates/v1beta1"

	"github.com/kubevet/kubevet/strategy"
	v1 "github.com/kubevet/kubevet/types/certificates/v1"
	"github.com/kubevet/kubevet/types/certificates/v1beta1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/certificates"
)

// PodCertificateRequest is the strategy of a PodCertificateRequest.
var PodCertificateRequest = &strategy.Strategy[v1.PodCertificateRequest]{
	Default: v1.DefaultPodCertificateRequest,
	Status: &strategy.Status[v1.PodCertificateRequest]{
		Copy:         func(to, from *v1.PodCertificateRequest) { to.Status = from.Status },
		KeepMetadata: true,
		Transition:   asBeta(rules.PodCertificateRequestStatusTransition),
	},
	Rules: func(c Cursor, request *v1.PodCertificateRequest) {
		rules.PodCertificateRequest(c, v1beta1.PodCertificateRequestFromHub(request))
	},
	Transition: asBeta(rules.PodCertificateRequestTransition),
}

type betaRequest = certificatesv1beta1.PodCertificateRequest

// PodCertificateRequestV1beta1 is the strategy of the version that has a second way to give the key.
var PodCertificateRequestV1beta1 = &strategy.Strategy[certificatesv1beta1.PodCertificateRequest]{
	Default: v1beta1.DefaultPodCertificateRequest,
	Status: &strategy.Status[betaRequest]{
		Copy:         func(to, from *betaRequest) { to.Status = from.Status },
		KeepMetadata: true,
		Transition:   rules.PodCertificateRequestStatusTransition,
	},
	Rules:      rules.PodCertificateRequest,
	Transition: rules.PodCertificateRequestTransition,
}

func asBeta(transition func(c Cursor, request, old *betaRequest)) func(c Cursor, request, old *v1.PodCertificateRequest) {
	return func(c Cursor, request, old *v1.PodCertificateRequest) {
		transition(c, v1beta1.PodCertificateRequestFromHub(request), v1beta1.PodCertificateRequestFromHub(old))
	}
}
