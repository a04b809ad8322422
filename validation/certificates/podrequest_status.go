package certificates

import (
	"crypto"
	"crypto/x509"
	"net/mail"
	"slices"
	"strings"
	"time"

	certificatesv1beta1 "k8s.io/api/certificates/v1beta1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "github.com/kubevet/kubevet/validation"
)

const issued = certificatesv1beta1.PodCertificateRequestConditionTypeIssued

var outcomes = []string{issued, certificatesv1beta1.PodCertificateRequestConditionTypeDenied, certificatesv1beta1.PodCertificateRequestConditionTypeFailed}

// PodCertificateRequestStatusTransition lets the status change once: to issued, denied or failed.
func PodCertificateRequestStatusTransition(c Cursor, request, old *certificatesv1beta1.PodCertificateRequest) {
	before := c.ErrorCount()
	if ObjectMeta(c.Field("metadata"), &request.ObjectMeta, true); c.ErrorCount() > before {
		return
	}
	c, status := c.Field("status"), &request.Status
	if outcomeConditions(c.Field("conditions"), status.Conditions); c.ErrorCount() > before {
		return
	}
	switch outcome := outcomeOf(request); {
	case outcomeOf(old) != "":
		if !Equal(status, &old.Status) {
			c.Invalid("podCertificateRequest.statusChanged", Omitted, "is written once, and has the condition %s already", outcomeOf(old))
		}
	case outcome == "":
		if !Equal(status, &old.Status) {
			c.Invalid("podCertificateRequest.statusChanged", Omitted, "is immutable but for one write, with a condition %s", Choices(outcomes...))
		}
	case outcome == issued:
		issuedCertificate(c, request)
	case !Equal(status, &certificatesv1beta1.PodCertificateRequestStatus{Conditions: status.Conditions}):
		c.Invalid("podCertificateRequest.notIssued", Omitted, "with the condition %s there is no certificate, so leave the other fields out", outcome)
	}
}

func outcomeOf(request *certificatesv1beta1.PodCertificateRequest) string {
	for _, condition := range request.Status.Conditions {
		if slices.Contains(outcomes, condition.Type) && condition.Status == metav1.ConditionTrue {
			return condition.Type
		}
	}
	return ""
}

func outcomeConditions(c Cursor, conditions []metav1.Condition) {
	Conditions(c, conditions)
	decided := false
	for i, condition := range conditions {
		c := c.Field(c.Root().Index(i).Path()) // the server puts a dot before the index
		if !OneOf(c.Field("type"), condition.Type, outcomes...) {
			continue
		}
		if decided {
			c.Field("type").Invalid("podCertificateRequest.oneOutcome", condition.Type, "an earlier condition has settled the request")
		}
		decided = true
		OneOf(c.Field("status"), condition.Status, metav1.ConditionTrue)
	}
}

func issuedCertificate(c Cursor, request *certificatesv1beta1.PodCertificateRequest) {
	at, status := c.Field("certificateChain"), &request.Status
	if !MaxLength(at, len(status.CertificateChain), 100*1024) {
		return
	}
	chain, err := parseChain([]byte(status.CertificateChain))
	if err != nil {
		at.Invalid("podCertificateRequest.chain", Omitted, "%v", err)
		return
	}
	leaf := chain[0]
	leafNames(at, leaf)
	if key, ok := leaf.PublicKey.(interface{ Equal(crypto.PublicKey) bool }); !ok || !key.Equal(requestedKey(&request.Spec)) {
		at.Invalid("podCertificateRequest.chain", Omitted, "the first certificate has to be for the key in the request")
		return
	}
	if Count(Required(c.Field("notBefore"), status.NotBefore), Required(c.Field("notAfter"), status.NotAfter),
		Required(c.Field("beginRefreshAt"), status.BeginRefreshAt)) == 3 {
		leafTimes(c, leaf, request)
	}
}

func requestedKey(spec *certificatesv1beta1.PodCertificateRequestSpec) crypto.PublicKey {
	if request, err := x509.ParseCertificateRequest(spec.StubPKCS10Request); err == nil {
		return request.PublicKey
	}
	key, _ := x509.ParsePKIXPublicKey(spec.PKIXPublicKey)
	return key
}

func leafNames(c Cursor, leaf *x509.Certificate) {
	for _, name := range leaf.DNSNames {
		if strings.Contains("."+name+".", "..") {
			c.Invalid("podCertificateRequest.leafName", name, "this DNS name of the first certificate has an empty label")
		}
	}
	for _, address := range leaf.EmailAddresses {
		if _, err := mail.ParseAddress(address); err != nil {
			c.Invalid("podCertificateRequest.leafName", address, "this name of the first certificate is no e-mail address")
		}
	}
}

// leafTimes reports only the first thing that is wrong.
func leafTimes(c Cursor, leaf *x509.Certificate, request *certificatesv1beta1.PodCertificateRequest) {
	const rule, margin = "podCertificateRequest.times", 10 * time.Minute
	status, life, asked := &request.Status, leaf.NotAfter.Sub(leaf.NotBefore), request.Spec.MaxExpirationSeconds
	switch refresh := status.BeginRefreshAt.Time; {
	case !status.NotBefore.Time.Equal(leaf.NotBefore):
		c.Field("notBefore").Invalid(rule, status.NotBefore, "the certificate says %s", leaf.NotBefore.Format(time.RFC3339))
	case c.Request().Env().Now().Sub(leaf.NotBefore).Abs() >= 5*time.Minute:
		c.Field("notBefore").Invalid(rule, status.NotBefore, "a certificate has to start within five minutes of now")
	case !status.NotAfter.Time.Equal(leaf.NotAfter):
		c.Field("notAfter").Invalid(rule, status.NotAfter, "the certificate says %s", leaf.NotAfter.Format(time.RFC3339))
	case life < time.Hour || asked != nil && life > time.Duration(*asked)*time.Second:
		c.Field("certificateChain").Invalid(rule, Omitted, "the certificate lasts %s; it has to last from an hour to spec.maxExpirationSeconds", life)
	case refresh.Before(leaf.NotBefore.Add(margin)) || refresh.After(leaf.NotAfter.Add(-margin)):
		c.Field("beginRefreshAt").Invalid(rule, status.BeginRefreshAt, "has to be at least ten minutes inside the certificate's life")
	}
}
