package certificates

import (
	"crypto"
	"crypto/ecdsa"
	"crypto/ed25519"
	"crypto/elliptic"
	"crypto/rsa"
	"crypto/sha256"
	"crypto/x509"
	"strings"

	certificatesv1beta1 "k8s.io/api/certificates/v1beta1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

const maxKeyBytes = 10 * 1024

// PodCertificateRequest checks a new request. It takes v1beta1, which can hold all that v1 can.
func PodCertificateRequest(c Cursor, request *certificatesv1beta1.PodCertificateRequest) {
	if !c.Creating() {
		return
	}
	ObjectName(c, &request.ObjectMeta, DNSSubdomain)
	c, spec := c.Field("spec"), &request.Spec
	common.SignerName(c.Field("signerName"), spec.SignerName)
	party(c, "pod", spec.PodName, spec.PodUID)
	party(c, "serviceAccount", spec.ServiceAccountName, spec.ServiceAccountUID)
	party(c, "node", string(spec.NodeName), spec.NodeUID)
	common.SignerAnnotations(c.Field("unverifiedUserAnnotations"), spec.UnverifiedUserAnnotations)
	if c := c.Field("maxExpirationSeconds"); Required(c, spec.MaxExpirationSeconds) {
		const hour = 60 * 60
		longest := int32(91 * 24 * hour)
		if domain, _, _ := strings.Cut(spec.SignerName, "/"); strings.HasSuffix("."+domain, ".kubernetes.io") {
			longest = 24 * hour
		}
		Between(c, *spec.MaxExpirationSeconds, hour, longest)
	}
	switch stub, key, proof := len(spec.StubPKCS10Request) > 0, len(spec.PKIXPublicKey) > 0, len(spec.ProofOfPossession) > 0; {
	case stub && !key && !proof:
		stubRequest(c.Field("stubPKCS10Request"), spec.StubPKCS10Request)
	case !stub && key && proof, c.Before(featuregates.V1_36):
		provenKey(c, spec)
	default:
		c.Invalid("podCertificateRequest.key", Omitted, "give the key as a stubPKCS10Request or, in v1beta1, as a pkixPublicKey with its proofOfPossession")
	}
}

// PodCertificateRequestTransition keeps a request as it was made.
func PodCertificateRequestTransition(c Cursor, request, old *certificatesv1beta1.PodCertificateRequest) {
	Immutable(c.Field("spec"), &request.Spec, &old.Spec)
}

func party(c Cursor, role, name string, uid types.UID) {
	Is(c.Field(role+"Name"), name, DNSSubdomain)
	if MaxLength(c.Field(role+"UID"), len(uid), 128); uid == "" {
		c.Field(role+"UID").Invalid("podCertificateRequest.uid", "", "give the uid of the %s", role)
	}
}

func stubRequest(c Cursor, der []byte) {
	if !MaxLength(c, len(der), maxKeyBytes) {
		return
	}
	if request, err := parseRequest(der); err != nil {
		c.Invalid("podCertificateRequest.stub", Omitted, "is no PKCS #10 request in DER form, signed by its own key: %v", err)
	} else {
		keyStrength(c, request.PublicKey)
	}
}

func provenKey(c Cursor, spec *certificatesv1beta1.PodCertificateRequestSpec) {
	atKey, atProof := c.Field("pkixPublicKey"), c.Field("proofOfPossession")
	if !MaxLength(atKey, len(spec.PKIXPublicKey), maxKeyBytes) || !MaxLength(atProof, len(spec.ProofOfPossession), maxKeyBytes) {
		return
	}
	key, err := x509.ParsePKIXPublicKey(spec.PKIXPublicKey)
	if err != nil {
		atKey.Invalid("podCertificateRequest.publicKey", Omitted, "is no public key in PKIX form: %v", err)
	} else if keyStrength(atKey, key) && !signed(key, []byte(spec.PodUID), spec.ProofOfPossession) {
		atProof.Invalid("podCertificateRequest.proof", Omitted, "has to be the key's signature of the pod's uid")
	}
}

func keyStrength(c Cursor, key crypto.PublicKey) bool {
	var ok bool
	switch key := key.(type) {
	case ed25519.PublicKey:
		ok = true
	case *ecdsa.PublicKey:
		ok = key.Curve == elliptic.P256() || key.Curve == elliptic.P384() || key.Curve == elliptic.P521()
	case *rsa.PublicKey:
		ok = key.Size()*8 == 3072 || key.Size()*8 == 4096
	}
	if !ok {
		c.Invalid("podCertificateRequest.keyType", Omitted, "the key has to be Ed25519, ECDSA on P-256, P-384 or P-521, or RSA of 3072 or 4096 bits")
	}
	return ok
}

func signed(key crypto.PublicKey, message, signature []byte) bool {
	digest := sha256.Sum256(message)
	switch key := key.(type) {
	case ed25519.PublicKey:
		return ed25519.Verify(key, message, signature)
	case *ecdsa.PublicKey:
		return ecdsa.VerifyASN1(key, digest[:], signature)
	case *rsa.PublicKey:
		return rsa.VerifyPSS(key, crypto.SHA256, digest[:], signature, nil) == nil
	}
	return false
}
