package conformance_test

import (
	"encoding/json"
	"testing"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/conformance"
	"github.com/kubevet/kubevet/internal/conformance/cases"
)

// refusers are the plugins whose refusals each release's sample has to show.
var refusers = []string{
	"CertificateSubjectRestriction", "DenyServiceExternalIPs", "LimitRanger", "NamespaceLifecycle", "PersistentVolumeClaimResize",
	"PodNodeSelector", "PodSecurity", "Priority", "ResourceQuota", "RuntimeClass", "ServiceAccount", "ValidatingAdmissionPolicy",
}

// TestAdmission holds the admission plugins to the real servers' answers in testdata/admission.
func TestAdmission(t *testing.T) {
	for _, release := range featuregates.Releases() {
		t.Run(release.String(), func(t *testing.T) {
			t.Parallel()
			refused := map[string]bool{}
			for i, scene := range must(cases.LoadScenes(testdata, release.String())) {
				for j, w := range scene.Writes {
					refused[w.Want.Plugin] = true
					request := scene.Request(w)
					if found := w.Want.Mismatches(request.Object, must(conformance.Answer(request))); found != nil {
						t.Errorf("cluster %d, write %d: %q\n%s", i+1, j+1, found, must(json.Marshal(w.Request)))
					}
				}
			}
			for _, plugin := range refusers {
				if !refused[plugin] {
					t.Errorf("the sample has no refusal by %s; record a larger one", plugin)
				}
			}
		})
	}
}
