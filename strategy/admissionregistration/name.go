package admissionregistration

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/admission/plugin/manifest"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// warnOfReservedName covers the writes in which such a name is not refused.
func warnOfReservedName[T metav1.Object](c Cursor, obj, _ T) {
	if c.Since(featuregates.V1_36) && strings.HasSuffix(obj.GetName(), manifest.StaticConfigSuffix) {
		c.Field("metadata").Field("name").Warn("admission.reservedName", "the ending %q is meant for what the server loads from files; choose another name", manifest.StaticConfigSuffix)
	}
}
