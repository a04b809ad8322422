package podsecurity

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/pod-security-admission/policy"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/featuregates"
)

// checksFor returns the library's checks as a release has them. The library knows the
// versions of the standards, but not what has changed in all of those at once.
func checksFor(gates featuregates.Set) []policy.Check {
	checks := policy.DefaultChecks()
	for _, check := range checks {
		for i := range check.Versions {
			judge := &check.Versions[i].CheckPod
			switch check.ID {
			case "runAsNonRoot", "runAsUser", "procMount":
				if gates.Enabled(featuregates.UserNamespacesPodSecurityStandards) {
					*judge = exemptUserNamespaces(*judge)
				}
			case "restrictedVolumes":
				if gates.Release() < featuregates.V1_33 {
					*judge = forgetImageVolumes(*judge)
				}
			}
		}
	}
	return checks
}

func exemptUserNamespaces(judge policy.CheckPodFn) policy.CheckPodFn {
	return func(meta *metav1.ObjectMeta, spec *corev1.PodSpec) policy.CheckResult {
		if !ptr.Deref(spec.HostUsers, true) {
			return policy.CheckResult{Allowed: true}
		}
		return judge(meta, spec)
	}
}

// forgetImageVolumes shows such a volume as one of an unknown type, which is restricted.
func forgetImageVolumes(judge policy.CheckPodFn) policy.CheckPodFn {
	return func(meta *metav1.ObjectMeta, spec *corev1.PodSpec) policy.CheckResult {
		volumes := slices.Clone(spec.Volumes)
		for i := range volumes {
			volumes[i].Image = nil
		}
		return judge(meta, &corev1.PodSpec{Volumes: volumes})
	}
}
