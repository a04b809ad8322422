// Package certificates holds the strategies of the certificates.k8s.io group.
package certificates

import (
	"cmp"
	"slices"

	certificatesv1 "k8s.io/api/certificates/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/strategy"
	v1 "github.com/kubevet/kubevet/types/certificates/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/certificates"
)

// CertificateSigningRequest is the strategy of a CertificateSigningRequest. A
// new one records the request's user, and its spec never changes afterwards.
var CertificateSigningRequest = &strategy.Strategy[v1.CertificateSigningRequest]{
	ClusterScoped: true,
	Status: &strategy.Status[v1.CertificateSigningRequest]{
		Copy:          func(to, from *v1.CertificateSigningRequest) { to.Status = from.Status },
		PrepareUpdate: prepareStatus,
		Rules:         rules.CertificateSigningRequest,
		Transition:    rules.CertificateSigningRequestTransition,
	},
	PrepareCreate: recordRequester,
	PrepareUpdate: func(_ Cursor, csr, old *v1.CertificateSigningRequest) { csr.Spec = old.Spec },
	Rules:         rules.CertificateSigningRequest,
	Subresources: map[string]*strategy.Subresource[v1.CertificateSigningRequest]{
		"approval": {
			Reset: func(csr, old *v1.CertificateSigningRequest) {
				csr.Spec, csr.Status.Certificate = old.Spec, old.Status.Certificate
			},
			PrepareUpdate: dateConditions,
			Rules:         rules.CertificateSigningRequest,
			Transition:    rules.CertificateSigningRequestTransition,
		},
	},
}

func recordRequester(c Cursor, csr *v1.CertificateSigningRequest) {
	spec, user := &csr.Spec, c.Request().User
	spec.Username, spec.UID, spec.Groups, spec.Extra = "", "", nil, nil
	if user == nil {
		return
	}
	spec.Username, spec.UID, spec.Groups = user.Username, user.UID, slices.Clone(user.Groups)
	for key, values := range user.Extra {
		if spec.Extra == nil {
			spec.Extra = map[string]certificatesv1.ExtraValue{}
		}
		spec.Extra[key] = certificatesv1.ExtraValue(slices.Clone(values))
	}
}

// prepareStatus undoes edits to the conditions of approval. To add or remove one is left for validation to refuse.
func prepareStatus(c Cursor, csr, old *v1.CertificateSigningRequest) {
	for _, kind := range [...]certificatesv1.RequestConditionType{certificatesv1.CertificateApproved, certificatesv1.CertificateDenied} {
		if now, was := indexesOf(csr, kind), indexesOf(old, kind); len(now) == len(was) {
			for i := range now {
				csr.Status.Conditions[now[i]] = old.Status.Conditions[was[i]]
			}
		}
	}
	dateConditions(c, csr, old)
}

func indexesOf(csr *v1.CertificateSigningRequest, kind certificatesv1.RequestConditionType) (indexes []int) {
	for i, condition := range csr.Status.Conditions {
		if condition.Type == kind {
			indexes = append(indexes, i)
		}
	}
	return indexes
}

// dateConditions fills in the times that conditions leave out. One whose status is unchanged keeps its transition time.
func dateConditions(c Cursor, csr, old *v1.CertificateSigningRequest) {
	now := c.Request().Env().Now()
	since := map[[2]string]metav1.Time{} // by type and status
	for _, was := range slices.Backward(old.Status.Conditions) {
		if !was.LastTransitionTime.IsZero() {
			since[[2]string{string(was.Type), string(was.Status)}] = was.LastTransitionTime
		}
	}
	for i := range csr.Status.Conditions {
		condition := &csr.Status.Conditions[i]
		if condition.LastUpdateTime.IsZero() {
			condition.LastUpdateTime = now
		}
		if condition.LastTransitionTime.IsZero() {
			condition.LastTransitionTime = cmp.Or(since[[2]string{string(condition.Type), string(condition.Status)}], now)
		}
	}
}
