package apiserver_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	certificatesv1 "k8s.io/api/certificates/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/authentication/user"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"

	"github.com/kubevet/kubevet/apiserver"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/autoscaling"
	"github.com/kubevet/kubevet/strategy/batch"
	"github.com/kubevet/kubevet/strategy/certificates"
	"github.com/kubevet/kubevet/strategy/coordination"
	"github.com/kubevet/kubevet/strategy/core"
	"github.com/kubevet/kubevet/strategy/resource"
	"github.com/kubevet/kubevet/types/defaults"
	"github.com/kubevet/kubevet/validation"
)

func adapt[T any](steps *strategy.Strategy[T]) *apiserver.Strategy[T] {
	return must(apiserver.NewStrategy(newScheme(steps), steps, validation.Request{}))
}

func configMap() *corev1.ConfigMap {
	return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "a", Namespace: "default", UID: "1", ResourceVersion: "1"}}
}

func TestErrorThatOnlyTheHostFindsComesOnce(t *testing.T) {
	obj := configMap()
	obj.ManagedFields = []metav1.ManagedFieldsEntry{{Operation: "Paint"}}
	got := throughHost(t, adapt(core.ConfigMap), obj, configMap()).Errors
	if len(got) != 1 || !strings.HasPrefix(got[0], "metadata.managedFields[0].operation") {
		t.Errorf("got %q", got)
	}
}

func TestEveryStepMayWarn(t *testing.T) {
	warn := func(text string) func(validation.Cursor, *corev1.ConfigMap) {
		return func(c validation.Cursor, _ *corev1.ConfigMap) { c.Field("data").Warn("test", "%s", text) }
	}
	got := throughHost(t, adapt(&strategy.Strategy[corev1.ConfigMap]{PrepareCreate: warn("prepared"), Rules: warn("checked")}), configMap(), nil)
	if want := []string{"data: prepared", "data: checked"}; !slices.Equal(got.Warnings, want) {
		t.Errorf("got %q, want %q", got.Warnings, want)
	}
}

func TestStrategySeesTheUser(t *testing.T) {
	ctx := request.WithUser(t.Context(), &user.DefaultInfo{Name: "node", UID: "7", Groups: []string{"nodes"}, Extra: map[string][]string{"zone": {"a"}}})
	csr := &certificatesv1.CertificateSigningRequest{}
	adapt(certificates.CertificateSigningRequest).PrepareForCreate(ctx, csr)
	if got := fmt.Sprintln(csr.Spec.Username, csr.Spec.UID, csr.Spec.Groups, csr.Spec.Extra); got != "node 7 [nodes] map[zone:[a]]\n" {
		t.Errorf("got %s", got)
	}
}

func TestResetFieldsCoverEveryVersion(t *testing.T) {
	claims := adapt(resource.ResourceClaim)
	if fields := claims.GetResetFields(); len(fields) != 3 || fields["resource.k8s.io/v1beta1"].String() != ".status" {
		t.Errorf("got %v", fields)
	}
	if got := must(claims.Subresource("status")).GetResetFields()["resource.k8s.io/v1"].String(); got != ".metadata\n.spec" {
		t.Errorf("status: got %q", got)
	}
}

func TestOtherVersionsAreDefaultedAndConverted(t *testing.T) {
	scheme := newScheme(autoscaling.HorizontalPodAutoscaler)
	list := &autoscalingv1.HorizontalPodAutoscalerList{ListMeta: metav1.ListMeta{Continue: "next"}, Items: make([]autoscalingv1.HorizontalPodAutoscaler, 1)}
	list.Items[0].Spec.TargetCPUUtilizationPercentage = new(int32(40))
	scheme.Default(list)
	got := must(scheme.ConvertToVersion(list, runtime.InternalGroupVersioner)).(*autoscalingv2.HorizontalPodAutoscalerList)
	if spec := got.Items[0].Spec; got.Continue != "next" || *spec.MinReplicas != 1 || *spec.Metrics[0].Resource.Target.AverageUtilization != 40 {
		t.Errorf("got %v", got)
	}
}

func TestPolicies(t *testing.T) {
	ctx := t.Context()
	if services := adapt(core.Service); !services.AllowCreateOnUpdate(ctx) || !services.AllowUnconditionalUpdate(ctx) || must(services.Subresource("status")).AllowCreateOnUpdate(ctx) {
		t.Errorf("Service: got %+v", services.Policy)
	}
	if leases := adapt(coordination.Lease); leases.AllowUnconditionalUpdate(ctx) || leases.DefaultGarbageCollectionPolicy(ctx) != rest.DeleteDependents {
		t.Errorf("Lease: got %+v", leases.Policy)
	}
	if jobs := adapt(batch.Job); jobs.AllowCreateOnUpdate(ctx) || jobs.DefaultGarbageCollectionPolicy(ctx) != rest.OrphanDependents {
		t.Errorf("Job: got %+v", jobs.Policy)
	}
	older := request.WithRequestInfo(ctx, &request.RequestInfo{APIGroup: "resource.k8s.io", APIVersion: "v1beta2"})
	if rules := adapt(resource.DeviceTaintRule); rules.AllowUnconditionalUpdate(ctx) || !rules.AllowUnconditionalUpdate(older) {
		t.Error("DeviceTaintRule: only v1 is to need a resourceVersion")
	}
}

func TestPodGetsTimeToStop(t *testing.T) {
	pods := adapt(core.Pod)
	for _, c := range []struct {
		node  string
		phase corev1.PodPhase
		asked *int64
		want  int64
	}{
		{"n", corev1.PodRunning, nil, 9},
		{"n", corev1.PodRunning, new(int64(3)), 3},
		{"n", corev1.PodRunning, new(int64(-4)), 1},
		{"n", corev1.PodSucceeded, new(int64(3)), 0},
		{"n", corev1.PodFailed, nil, 0},
		{"", corev1.PodPending, new(int64(3)), 0},
	} {
		pod := &corev1.Pod{Spec: corev1.PodSpec{NodeName: c.node, TerminationGracePeriodSeconds: new(int64(9))}, Status: corev1.PodStatus{Phase: c.phase}}
		if _, _, err := rest.BeforeDelete(pods, t.Context(), pod, &metav1.DeleteOptions{GracePeriodSeconds: c.asked}); err != nil || *pod.DeletionGracePeriodSeconds != c.want {
			t.Errorf("%+v: got %d, %v", c, *pod.DeletionGracePeriodSeconds, err)
		}
	}
	if graceful, _, err := rest.BeforeDelete(adapt(core.ConfigMap), t.Context(), configMap(), &metav1.DeleteOptions{}); graceful || err != nil {
		t.Errorf("ConfigMap: got %t, %v", graceful, err)
	}
}

func TestMistakesInSetUp(t *testing.T) {
	listless := runtime.NewScheme()
	listless.AddKnownTypes(corev1.SchemeGroupVersion, &corev1.Service{})
	services := adapt(core.Service)
	for want, err := range map[string]error{
		"AddToScheme first":   apiserver.Register(runtime.NewScheme(), core.Service, defaults.Env{}),
		"not ServiceList":     apiserver.Register(listless, core.Service, defaults.Env{}),
		"cannot be served":    apiserver.Register(listless, &strategy.Strategy[int]{}, defaults.Env{}),
		"one is nil":          apiserver.Register(nil, core.Service, defaults.Env{}),
		"to Register first":   errorOf(apiserver.NewStrategy(listless, core.Service, validation.Request{})),
		"no subresource":      errorOf(adapt(core.ConfigMap).Subresource("status")),
		"a RESTOptionsGetter": errorOf(services.NewStore("services", nil)),
		"to NewSubresource":   errorOf(must(services.Subresource("status")).NewStore("services", nil)),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func errorOf[T any](_ T, err error) error { return err }
