package certificates

import (
	"strings"

	certificatesv1 "k8s.io/api/certificates/v1"

	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

// ClusterTrustBundle checks a ClusterTrustBundle. The anchors of an update are
// checked by [ClusterTrustBundleTransition].
func ClusterTrustBundle(c Cursor, bundle *certificatesv1.ClusterTrustBundle) {
	signer := bundle.Spec.SignerName
	ObjectName(c, &bundle.ObjectMeta, bundleName(signer))
	if signer != "" {
		common.SignerName(c.Field("spec").Field("signerName"), signer)
	}
	if c.Creating() {
		trustAnchors(c.Field("spec").Field("trustBundle"), bundle.Spec.TrustBundle)
	}
}

// ClusterTrustBundleTransition keeps a bundle with its signer, and checks its anchors if they change.
func ClusterTrustBundleTransition(c Cursor, bundle, old *certificatesv1.ClusterTrustBundle) {
	Immutable(c.Field("spec").Field("signerName"), &bundle.Spec.SignerName, &old.Spec.SignerName)
	if bundle.Spec.TrustBundle != old.Spec.TrustBundle {
		trustAnchors(c.Field("spec").Field("trustBundle"), bundle.Spec.TrustBundle)
	}
}

// bundleName is the format of the names of a signer's bundles.
func bundleName(signer string) *Format {
	if signer == "" {
		return DNSSubdomain
	}
	prefix := strings.ReplaceAll(signer, "/", ":") + ":"
	return &Format{Rule: "trustBundle.name", Want: Choices(prefix) + " and then " + DNSSubdomain.Want, Valid: func(name string) bool {
		rest, ok := strings.CutPrefix(name, prefix)
		return ok && DNSSubdomain.Valid(rest)
	}}
}

func trustAnchors(c Cursor, bundle string) {
	if !MaxLength(c, len(bundle), 1<<20) {
		return
	}
	anchors, err := parseChain([]byte(bundle))
	if err != nil {
		c.Invalid("trustBundle.anchors", Omitted, "%v", err)
	}
	var seen Seen[string]
	for i, anchor := range anchors {
		if !anchor.IsCA || !anchor.BasicConstraintsValid {
			c.Invalid("trustBundle.anchors", Omitted, "certificate %d is not that of a certificate authority", i+1)
		}
		if !seen.Add(string(anchor.Raw)) {
			c.Invalid("trustBundle.anchors", Omitted, "certificate %d repeats an earlier one", i+1)
		}
	}
}
