package admissionregistration

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/admissionregistration"
)

// warnOfReservedName covers the writes in which such a name is not refused.
func warnOfReservedName[T metav1.Object](c Cursor, obj, _ T) {
	if c.Since(featuregates.V1_36) && strings.HasSuffix(obj.GetName(), rules.ReservedSuffix) {
		c.Field("metadata").Field("name").Warn("admission.reservedName", "the ending %q is meant for what the server loads from files; choose another name", rules.ReservedSuffix)
	}
}
