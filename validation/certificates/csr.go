package certificates

import (
	"bytes"
	"encoding/pem"
	"slices"

	certificatesv1 "k8s.io/api/certificates/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

const (
	approved = certificatesv1.CertificateApproved
	denied   = certificatesv1.CertificateDenied
	failed   = certificatesv1.CertificateFailed
)

// CertificateSigningRequest checks a CertificateSigningRequest, status included.
func CertificateSigningRequest(c Cursor, csr *certificatesv1.CertificateSigningRequest) {
	if csr.Name == "" { // any name will do
		ObjectName(c, &csr.ObjectMeta, PathSegment)
	}
	csrSpec(c.Field("spec"), &csr.Spec)
	csrConditions(c.Field("status").Field("conditions"), csr.Status.Conditions)
	if certificate := csr.Status.Certificate; len(certificate) > 0 {
		if _, err := parseChain(certificate); err != nil {
			c.Field("status").Field("certificate").Waive("csr.certificate").Invalid("csr.certificate", Omitted, "%v", err)
		}
	}
}

// CertificateSigningRequestTransition checks an update. A decision is made
// through the approval subresource, and neither it nor a certificate is taken back.
func CertificateSigningRequestTransition(c Cursor, csr, old *certificatesv1.CertificateSigningRequest) {
	c = c.Field("status")
	for _, kind := range [...]certificatesv1.RequestConditionType{approved, denied, failed} {
		switch c, now, was := c.Field("conditions"), conditionsOf(csr, kind), conditionsOf(old, kind); {
		case len(now) < len(was):
			c.Forbidden("csr.conditionRemoved", "the condition %s stays for good", kind)
		case kind != failed && c.Request().Subresource != "approval" && !Equal(&now, &was):
			c.Forbidden("csr.approval", "the condition %s is written through the approval subresource", kind)
		}
	}
	if len(old.Status.Certificate) > 0 && !bytes.Equal(csr.Status.Certificate, old.Status.Certificate) {
		c.Field("certificate").Forbidden("csr.certificateChanged", "a certificate has been issued, and stays as it is")
	}
}

func conditionsOf(csr *certificatesv1.CertificateSigningRequest, kind certificatesv1.RequestConditionType) []certificatesv1.CertificateSigningRequestCondition {
	return slices.DeleteFunc(slices.Clone(csr.Status.Conditions), func(c certificatesv1.CertificateSigningRequestCondition) bool { return c.Type != kind })
}

func csrSpec(c Cursor, spec *certificatesv1.CertificateSigningRequestSpec) {
	if block, _ := pem.Decode(spec.Request); block == nil || block.Type != "CERTIFICATE REQUEST" {
		c.Field("request").Invalid("csr.request", Omitted, "has to start with a CERTIFICATE REQUEST in PEM form")
	} else if _, err := parseRequest(block.Bytes); err != nil {
		c.Field("request").Invalid("csr.request", Omitted, "is no request signed by its own key: %v", err)
	}
	common.SignerName(c.Field("signerName"), spec.SignerName)
	if spec.SignerName == "kubernetes.io/legacy-unknown" {
		c.Field("signerName").Ratchet().Invalid("csr.legacySigner", spec.SignerName, "only a retired version of the API could ask this signer; name another")
	}
	if spec.ExpirationSeconds != nil {
		AtLeast(c.Field("expirationSeconds"), *spec.ExpirationSeconds, 10*60)
	}
	NotEmpty(c.Field("usages"), len(spec.Usages))
	var usages Seen[certificatesv1.KeyUsage]
	for i, usage := range spec.Usages {
		c := c.Field("usages").Ratchet().Index(i)
		usages.Unique(c, usage)
		OneOf(c, usage, "any", "cert sign", "client auth", "code signing", "content commitment", "crl sign", "data encipherment",
			"decipher only", "digital signature", "email protection", "encipher only", "ipsec end system", "ipsec tunnel", "ipsec user",
			"key agreement", "key encipherment", "microsoft sgc", "netscape sgc", "ocsp signing", "s/mime", "server auth", "signing", "timestamping")
	}
}

func csrConditions(c Cursor, conditions []certificatesv1.CertificateSigningRequestCondition) {
	var types Seen[certificatesv1.RequestConditionType]
	for i, condition := range conditions {
		at := c.Index(i).Field("type")
		Required(at.Waive("csr.emptyType"), condition.Type)
		types.Unique(at.Waive("csr.repeatedType"), condition.Type)
		decides := condition.Type == approved || condition.Type == denied
		if c := c.Index(i).Field("status"); decides || condition.Type == failed {
			RequiredOneOf(c, condition.Status, corev1.ConditionTrue)
		} else {
			RequiredOneOf(c, condition.Status, corev1.ConditionTrue, corev1.ConditionFalse, corev1.ConditionUnknown)
		}
		if decides && types.Has(approved) && types.Has(denied) {
			if c.Since(featuregates.V1_34) {
				at = c
			}
			at.Waive("csr.twoDecisions").Invalid("csr.twoDecisions", string(condition.Type), "a request is approved or denied, not both")
		}
	}
}
