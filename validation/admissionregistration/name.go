package admissionregistration

import (
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apiserver/pkg/admission/plugin/manifest"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

func objectName(c Cursor, meta *metav1.ObjectMeta) {
	ObjectName(c, meta, DNSSubdomain)
	if c.Creating() && c.Enabled(featuregates.ManifestBasedAdmissionControlConfig) && strings.HasSuffix(meta.Name, manifest.StaticConfigSuffix) {
		c.Field("metadata").Field("name").Invalid("admission.reservedName", meta.Name, "the ending %q is only for what the server loads from files", manifest.StaticConfigSuffix)
	}
}
