package kubevet_test

import (
	"errors"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	apitypes "k8s.io/apimachinery/pkg/types"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/featuregates"
)

func webService(edit func(*corev1.ServiceSpec)) *corev1.Service {
	service := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{Name: "web"},
		Spec:       corev1.ServiceSpec{Selector: map[string]string{"app": "web"}, Ports: []corev1.ServicePort{{Port: 80}}},
	}
	if edit != nil {
		edit(&service.Spec)
	}
	return service
}

// causes returns the path and rule of each cause of a refusal.
func causes(err error) string {
	var list []string
	if refusal, ok := errors.AsType[*kubevet.Error](err); ok {
		for _, cause := range refusal.Errors {
			list = append(list, cause.Field+" "+cause.Origin)
		}
	} else if err != nil {
		return err.Error()
	}
	return strings.Join(list, ", ")
}

// Run this with -race: clusters that disagree answer for one object at the same time.
func TestClustersSideBySide(t *testing.T) {
	service := webService(func(spec *corev1.ServiceSpec) { spec.TrafficDistribution = new("PreferSameNode") })
	var wg sync.WaitGroup
	for _, release := range featuregates.Releases() {
		for _, gates := range []map[string]bool{nil, {"AllAlpha": true, "AllBeta": true}} {
			cluster := must(kubevet.New(kubevet.Config{Release: release.String(), FeatureGates: gates}))
			want := release >= featuregates.V1_34 || release == featuregates.V1_33 && gates != nil
			for range 2 {
				wg.Go(func() {
					for range 50 {
						_, created := cluster.Create(service)
						_, updated := cluster.Update(service, service)
						if (created == nil) != want || (updated == nil) != want {
							t.Errorf("%s %v: create: %v; update: %v; want accepted: %t", release, gates, created, updated, want)
							return
						}
					}
				})
			}
		}
	}
	wg.Wait()
}

func TestCreateUsesTheSourcesInConfig(t *testing.T) {
	now := time.Date(2030, 1, 2, 3, 4, 5, 678, time.UTC)
	cluster := must(kubevet.New(kubevet.Config{
		Clock:      func() time.Time { return now },
		NewUID:     func() apitypes.UID { return "uid-1" },
		NameSuffix: func() string { return "abcde" },
	}))
	service := webService(nil)
	service.ObjectMeta = metav1.ObjectMeta{GenerateName: "web-"}
	want := metav1.ObjectMeta{
		Name: "web-abcde", GenerateName: "web-", Namespace: "default", UID: "uid-1",
		CreationTimestamp: metav1.NewTime(now.Truncate(time.Second)),
	}
	if diff := cmp.Diff(want, must(cluster.Create(service)).Object.(*corev1.Service).ObjectMeta); diff != "" {
		t.Error(diff)
	}
}

func TestArgumentsStayApartFromTheResult(t *testing.T) {
	cluster := must(kubevet.New(kubevet.Config{}))
	service, old := webService(nil), webService(func(spec *corev1.ServiceSpec) { spec.ClusterIP = "10.0.0.9" })
	wantService, wantOld := service.DeepCopy(), old.DeepCopy()
	for _, result := range []kubevet.Result{
		must(cluster.Create(service)), must(cluster.Update(service, old)), must(cluster.UpdateStatus(service, old)),
	} {
		spec := result.Object.(*corev1.Service).Spec
		spec.Ports[0].Port, spec.Selector["app"] = 1, "changed"
	}
	if diff := cmp.Diff(wantService, service) + cmp.Diff(wantOld, old); diff != "" {
		t.Error(diff)
	}
}

func TestUnknownFields(t *testing.T) {
	cluster := must(kubevet.New(kubevet.Config{}))
	content := must(runtime.DefaultUnstructuredConverter.ToUnstructured(webService(nil)))
	content["apiVersion"], content["kind"], content["colour"] = "v1", "Service", "red"
	obj := &unstructured.Unstructured{Object: content}

	result := must(cluster.Create(obj))
	if _, kept := result.Object.(*unstructured.Unstructured).Object["colour"]; kept || len(result.Warnings) != 1 {
		t.Errorf("by default: kept is %t, with warnings %v", kept, result.Warnings)
	}
	if result := must(cluster.Create(obj, kubevet.UnknownFields(kubevet.Ignore))); len(result.Warnings) > 0 {
		t.Errorf("ignored: got warnings %v", result.Warnings)
	}
	if _, err := cluster.Create(obj, kubevet.UnknownFields(kubevet.Strict)); !apierrors.IsBadRequest(err) {
		t.Errorf("strict: got %v", err)
	}
}

func TestServiceSettings(t *testing.T) {
	ipv4, ipv6 := kubevet.Config{ServiceRanges: []string{"10.0.0.0/24"}}, kubevet.Config{ServiceRanges: []string{"fd00::/112"}}
	for _, test := range []struct {
		name     string
		config   kubevet.Config
		edit     func(*corev1.ServiceSpec)
		want     string
		families []corev1.IPFamily
	}{
		{"no ranges", kubevet.Config{}, func(s *corev1.ServiceSpec) { s.ClusterIP = "172.20.0.9" }, "", []corev1.IPFamily{"IPv4"}},
		{"out of range", ipv4, func(s *corev1.ServiceSpec) { s.ClusterIP = "10.0.1.9" }, "spec.clusterIPs service.clusterIPRange", nil},
		{"other family", ipv4, func(s *corev1.ServiceSpec) { s.ClusterIP = "fd00::9" }, "spec.clusterIPs[0] service.familyUnavailable", nil},
		{"named family", ipv6, func(s *corev1.ServiceSpec) { s.IPFamilies = []corev1.IPFamily{"IPv4"} }, "spec.ipFamilies[0] service.familyUnavailable", nil},
		{"prefers two", ipv6, func(s *corev1.ServiceSpec) { s.IPFamilyPolicy = new(corev1.IPFamilyPolicyPreferDualStack) }, "", []corev1.IPFamily{"IPv6"}},
		{"requires two", ipv6, func(s *corev1.ServiceSpec) { s.IPFamilyPolicy = new(corev1.IPFamilyPolicyRequireDualStack) }, "spec.ipFamilyPolicy service.familyUnavailable", nil},
		{"self-managed", ipv6, func(s *corev1.ServiceSpec) { s.ClusterIP, s.Selector = "None", nil }, "", []corev1.IPFamily{"IPv6", "IPv4"}},
		{"low node port", kubevet.Config{NodePortRange: "80-90"}, func(s *corev1.ServiceSpec) { s.Type, s.Ports[0].NodePort = "NodePort", 90 }, "", []corev1.IPFamily{"IPv4"}},
		{"usual node port", kubevet.Config{NodePortRange: "80-90"}, func(s *corev1.ServiceSpec) { s.Type, s.Ports[0].NodePort = "NodePort", 30000 }, "spec.ports[0].nodePort service.nodePortUnavailable", nil},
	} {
		result, err := must(kubevet.New(test.config)).Create(webService(test.edit))
		if got := causes(err); got != test.want {
			t.Errorf("%s: got %q, want %q", test.name, got, test.want)
		} else if stored, ok := result.Object.(*corev1.Service); ok && !cmp.Equal(stored.Spec.IPFamilies, test.families) {
			t.Errorf("%s: got families %v, want %v", test.name, stored.Spec.IPFamilies, test.families)
		}
	}
}

func TestBadConfig(t *testing.T) {
	for want, config := range map[string]kubevet.Config{
		"1.30":        {Release: "1.30"},
		"NoSuchGate":  {FeatureGates: map[string]bool{"NoSuchGate": true}},
		"10.0.0.0":    {ServiceRanges: []string{"10.0.0.0"}},
		"at most one": {ServiceRanges: []string{"10.0.0.0/24", "10.0.1.0/24"}},
		"90-80":       {NodePortRange: "90-80"},
	} {
		if _, err := kubevet.New(config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error that says %q", err, want)
		}
	}
}

func TestWrongCallsAreNoRefusals(t *testing.T) {
	cluster := must(kubevet.New(kubevet.Config{}))
	_, noObject := cluster.Create((*corev1.Service)(nil))
	_, noOld := cluster.Update(webService(nil), nil)
	_, otherKind := cluster.Update(webService(nil), &corev1.Node{})
	_, forced := cluster.Create(webService(nil), kubevet.Force())
	misspelt := &unstructured.Unstructured{Object: map[string]any{"apiVersion": "v1", "kind": "Secret", "date": nil}}
	_, noSuchWay := cluster.Create(misspelt, kubevet.UnknownFields(7))
	for _, err := range []error{forced, noSuchWay, noObject, noOld, otherKind} {
		if _, refused := errors.AsType[*kubevet.Error](err); err == nil || refused {
			t.Errorf("got %#v, want a plain error", err)
		}
	}
}

func TestStaleUpdateIsAConflict(t *testing.T) {
	service, old := webService(nil), webService(nil)
	service.ResourceVersion, old.ResourceVersion = "1", "2"
	if _, err := must(kubevet.New(kubevet.Config{})).Update(service, old); !apierrors.IsConflict(err) {
		t.Errorf("got %v", err)
	}
}

func TestStatusKeepsEveryCause(t *testing.T) {
	const n = 250
	_, err := must(kubevet.New(kubevet.Config{})).Create(webService(func(spec *corev1.ServiceSpec) { spec.ExternalIPs = make([]string, n) }))
	if status, ok := errors.AsType[*apierrors.StatusError](err); !ok || len(status.Status().Details.Causes) != n {
		t.Errorf("got %v, want %d causes", err, n)
	}
}
