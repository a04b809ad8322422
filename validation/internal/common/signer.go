package common

import (
	"strings"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"

	. "github.com/kubevet/kubevet/validation"
)

// SignerName checks the name of a certificate signer, such as "example.com/serving".
func SignerName(c Cursor, name string) {
	if !Required(c, name) {
		return
	}
	domain, path, found := strings.Cut(name, "/")
	if !found || strings.Contains(path, "/") {
		c.Invalid("signer.name", name, `has to be a domain, one '/' and a name, as in "example.com/serving"`)
		return
	}
	MaxLength(c, len(domain), 253)
	MaxLength(c, len(name), 571)
	if !strings.Contains(domain, ".") || !everyDotted(domain, DNSLabel) {
		c.Invalid("signer.domain", name, "needs a domain of two or more labels, each %s", DNSLabel.Want)
	}
	if !everyDotted(path, DNSSubdomain) {
		c.Invalid("signer.path", name, "what follows the '/' has to be lower-case letters, digits, '-' and '.', with a letter or digit at each end and beside each '.'")
	}
}

// SignerAnnotations checks what a pod tells the signer of its certificate:
// annotations whose keys all have a domain.
func SignerAnnotations(c Cursor, annotations map[string]string) {
	size := 0
	for key, value := range annotations {
		RequiredAs(c, strings.ToLower(key), PrefixedLabelKey)
		size += len(key) + len(value)
	}
	MaxLength(c, size, apivalidation.TotalAnnotationSizeLimitB)
}

// everyDotted reports whether each part of s between dots has a format.
func everyDotted(s string, format *Format) bool {
	for part := range strings.SplitSeq(s, ".") {
		if !format.Valid(part) {
			return false
		}
	}
	return true
}
