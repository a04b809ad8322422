package builtin

import (
	"context"
	"crypto/x509"
	"encoding/pem"
	"maps"
	"slices"
	"strings"

	certificatesv1 "k8s.io/api/certificates/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/apiserver/pkg/authorization/authorizer"

	"github.com/kubevet/kubevet/admission"
)

// CertificateApproval lets only those approve or deny a request who may for its signer.
func CertificateApproval(a Authorizer) admission.Plugin {
	return admission.Plugin{Validator: onUpdate("approval", func(ctx context.Context, r *admission.Attributes, _, old *certificatesv1.CertificateSigningRequest) error {
		return checkSigner(ctx, r, a, "approve", old.Spec.SignerName)
	})}
}

// CertificateSigning lets only those issue a certificate or fail a request who may for its signer.
func CertificateSigning(a Authorizer) admission.Plugin {
	return admission.Plugin{Validator: onUpdate("status", func(ctx context.Context, r *admission.Attributes, request, old *certificatesv1.CertificateSigningRequest) error {
		if equality.Semantic.DeepEqual(request.Status, old.Status) {
			return nil
		}
		return checkSigner(ctx, r, a, "sign", old.Spec.SignerName)
	})}
}

// ClusterTrustBundleAttest lets only those write a signer's bundle who may attest for it.
func ClusterTrustBundleAttest(a Authorizer) admission.Plugin {
	return admission.Plugin{Validator: onWrite(func(ctx context.Context, r *admission.Attributes, bundle, old *certificatesv1.ClusterTrustBundle) error {
		if bundle.Spec.SignerName == "" || old != nil && old.Spec == bundle.Spec && maps.Equal(old.Labels, bundle.Labels) && maps.Equal(old.Annotations, bundle.Annotations) {
			return nil // what is left to change is the garbage collector's business
		}
		return checkSigner(ctx, r, a, "attest", bundle.Spec.SignerName)
	})}
}

// checkSigner takes a permission for the signer, or for all of its domain.
func checkSigner(ctx context.Context, r *admission.Attributes, a Authorizer, verb, signer string) error {
	domain, _, _ := strings.Cut(signer, "/")
	for _, name := range [...]string{signer, domain + "/*"} {
		if allows(ctx, r, a, authorizer.AttributesRecord{Verb: verb, APIGroup: certificatesv1.GroupName, APIVersion: "*", Resource: "signers", Name: name}) {
			return nil
		}
	}
	return r.Forbid(cause("certificates.signer", "spec.signerName", "the user needs the verb %s on the signers %q or %q of certificates.k8s.io", verb, signer, domain+"/*"))
}

// CertificateSubjectRestriction refuses a request for a client certificate that no authorizer could restrain.
var CertificateSubjectRestriction = admission.Plugin{Validator: onCreate(checkSubject)}

func checkSubject(_ context.Context, r *admission.Attributes, request *certificatesv1.CertificateSigningRequest) error {
	block, _ := pem.Decode(request.Spec.Request)
	if block == nil || request.Spec.SignerName != certificatesv1.KubeAPIServerClientSignerName {
		return nil
	}
	// The strategy has refused one that cannot be parsed.
	if parsed, err := x509.ParseCertificateRequest(block.Bytes); err == nil && slices.Contains(parsed.Subject.Organization, user.SystemPrivilegedGroup) {
		return r.Forbid(cause("certificates.subject", "spec.request", "this signer issues no certificate for the organization %s; name another group", user.SystemPrivilegedGroup))
	}
	return nil
}
