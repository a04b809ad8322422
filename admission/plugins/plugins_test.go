package plugins_test

import (
	"context"
	"strings"
	"testing"

	podsecurityv1 "k8s.io/pod-security-admission/admission/api/v1"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/admission/plugins"
	"github.com/kubevet/kubevet/featuregates"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func namesOf(set plugins.Set, release featuregates.Release) (names []string) {
	for _, plugin := range must(set.For(must(featuregates.New(release, nil)))) {
		names = append(names, plugin.Name)
	}
	return names
}

// The lists are what kube-apiserver --help prints, without the one plugin of 1.36 that no request can reach.
func TestDefaultsAreTheServers(t *testing.T) {
	const (
		first  = "NamespaceLifecycle LimitRanger ServiceAccount TaintNodesByCondition PodSecurity Priority DefaultTolerationSeconds DefaultStorageClass StorageObjectInUseProtection "
		middle = "PersistentVolumeClaimResize RuntimeClass CertificateApproval CertificateSigning ClusterTrustBundleAttest CertificateSubjectRestriction DefaultIngressClass "
		last   = "MutatingAdmissionWebhook ValidatingAdmissionPolicy ValidatingAdmissionWebhook ResourceQuota"
	)
	for release, want := range map[featuregates.Release]string{
		featuregates.V1_31: first + middle + last,
		featuregates.V1_32: first + middle + "MutatingAdmissionPolicy " + last,
		featuregates.V1_33: first + middle + "PodTopologyLabels MutatingAdmissionPolicy " + last,
		featuregates.V1_34: first + middle + "PodTopologyLabels MutatingAdmissionPolicy " + last,
		featuregates.V1_35: first + middle + "PodTopologyLabels NodeDeclaredFeatureValidator MutatingAdmissionPolicy " + last,
		featuregates.V1_36: first + "PodGroupProtection " + middle + "PodTopologyLabels NodeDeclaredFeatureValidator JobValidation PodResizeValidator MutatingAdmissionPolicy " + last,
		featuregates.V1_37: first + "PodGroupProtection " + middle + "PodTopologyLabels NodeDeclaredFeatureValidator PodResizeValidator MutatingAdmissionPolicy " + last,
	} {
		if got := strings.Join(namesOf(plugins.Default(), release), " "); got != want {
			t.Errorf("%s: got %s", release, got)
		}
	}
}

func accept(context.Context, *admission.Attributes) error { return nil }

func TestASetIsImmutable(t *testing.T) {
	base := plugins.Default().Disable("Priority", "NodeRestriction")
	one, other := base.Disable("ServiceAccount").With(admission.Validating("Own", accept)), base.Enable("AlwaysPullImages")
	for _, c := range []struct {
		set        plugins.Set
		has, lacks string
	}{{base, "ServiceAccount", "AlwaysPullImages"}, {one, "DefaultIngressClass Own MutatingAdmissionWebhook", "ServiceAccount"}, {other, "AlwaysPullImages PodSecurity", "Priority"}} {
		if got := strings.Join(namesOf(c.set, featuregates.V1_31), " "); !strings.Contains(got, c.has) || strings.Contains(got, c.lacks) {
			t.Errorf("want %s and no %s, got %s", c.has, c.lacks, got)
		}
	}
}

func TestMistakesAreErrorsOfNew(t *testing.T) {
	set := plugins.Default()
	for want, chain := range map[string]admission.Chain{
		"did you mean LimitRanger?":           set.Disable("LimitRange"),
		"those of 1.34 are AlwaysAdmit, ":     set.Enable("Frobnicate"),
		"NodeRestriction, but kubevet lacks":  set.Enable("NodeRestriction"),
		"PodResizeValidator is new in 1.36":   set.Disable("PodResizeValidator"),
		"both enabled and disabled":           set.Enable("Priority").Disable("Priority"),
		"two admission plugins are named":     set.With(admission.Validating("Priority", accept)),
		"has no name":                         admission.Plugins{admission.Validating("", accept)},
		"neither a Mutator nor a Validator":   admission.Plugins{admission.Mutating("Nil", nil)},
		"is invalid: enforce":                 set.WithPodSecurity(podsecurityv1.PodSecurityConfiguration{Defaults: podsecurityv1.PodSecurityDefaults{Enforce: "strict"}}),
		"the node selector for shop is not a": set.Enable("PodNodeSelector").WithNodeSelectors(map[string]string{"shop": "disk"}),
		"which is not enabled":                set.WithNodeSelectors(map[string]string{"shop": "disk=ssd"}),
	} {
		if _, err := kubevet.New(kubevet.Config{Release: "1.34", Admission: chain}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
}
