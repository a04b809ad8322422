package certificates_test

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"testing"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"
	certificatesv1 "k8s.io/api/certificates/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/strategy/certificates"
	"github.com/kubevet/kubevet/validation"
)

var key = ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))

func stub(t *testing.T) []byte {
	der, err := x509.CreateCertificateRequest(rand.Reader, &x509.CertificateRequest{}, key)
	if err != nil {
		t.Fatal(err)
	}
	return der
}

// These rules depend on the time of the request, so no recorded answer can hold them.
func TestTimesOfAnIssuedCertificate(t *testing.T) {
	start := time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)
	for name, test := range map[string]struct {
		late, life, refresh, misstated time.Duration
		want                           string
	}{
		"in order":     {0, time.Hour, 30 * time.Minute, 0, ""},
		"late":         {6 * time.Minute, time.Hour, 30 * time.Minute, 0, "status.notBefore"},
		"misstated":    {0, time.Hour, 30 * time.Minute, time.Second, "status.notAfter"},
		"short":        {0, 59 * time.Minute, 30 * time.Minute, 0, "status.certificateChain"},
		"long":         {0, 25 * time.Hour, 30 * time.Minute, 0, "status.certificateChain"},
		"late refresh": {0, time.Hour, 51 * time.Minute, 0, "status.beginRefreshAt"},
	} {
		template := &x509.Certificate{NotBefore: start, NotAfter: start.Add(test.life)}
		der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
		if err != nil {
			t.Fatal(err)
		}
		at := func(d time.Duration) *metav1.Time { return &metav1.Time{Time: start.Add(d)} }
		old := &certificatesv1.PodCertificateRequest{
			ObjectMeta: metav1.ObjectMeta{Name: "web", Namespace: "default"},
			Spec:       certificatesv1.PodCertificateRequestSpec{StubPKCS10Request: stub(t), MaxExpirationSeconds: new(int32(86400))},
		}
		request := old.DeepCopy()
		request.Status = certificatesv1.PodCertificateRequestStatus{
			Conditions:       []metav1.Condition{{Type: "Issued", Status: "True", Reason: "Signed", LastTransitionTime: *at(0)}},
			CertificateChain: string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})),
			NotBefore:        at(0), NotAfter: at(test.life + test.misstated), BeginRefreshAt: at(test.refresh),
		}
		got, req := "", validation.Request{Clock: func() time.Time { return start.Add(test.late) }}
		for _, err := range certificates.PodCertificateRequest.UpdateStatus(req, request, old).Errors {
			got += err.Field
		}
		if got != test.want {
			t.Errorf("%s: got errors at %q, want %q", name, got, test.want)
		}
	}
}

func TestRequestRecordsItsUser(t *testing.T) {
	csr := &certificatesv1.CertificateSigningRequest{
		ObjectMeta: metav1.ObjectMeta{Name: "web"},
		Spec: certificatesv1.CertificateSigningRequestSpec{
			SignerName: "example.com/signer", Usages: []certificatesv1.KeyUsage{"any"}, Username: "claimed",
			Request: pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE REQUEST", Bytes: stub(t)}),
		},
	}
	user := &authenticationv1.UserInfo{Username: "deployer", Extra: map[string]authenticationv1.ExtraValue{"scope": {"web"}}}
	errs := certificates.CertificateSigningRequest.Create(validation.Request{User: user}, csr).Errors
	if errs != nil || csr.Spec.Username != "deployer" || len(csr.Spec.Extra["scope"]) != 1 {
		t.Errorf("got %+v, %v", csr.Spec, errs)
	}
}
