package builtin_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	admissionv1 "k8s.io/api/admissionregistration/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	certificatesv1 "k8s.io/api/certificates/v1"
	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/strategy/builtin"
	"github.com/kubevet/kubevet/types"
	autoscaling "github.com/kubevet/kubevet/types/autoscaling/v1"
	"github.com/kubevet/kubevet/validation"
)

func listOf[T any](n int, item func(i int) T) []T {
	list := make([]T, n)
	for i := range list {
		list[i] = item(i)
	}
	return list
}

func hasRule(errs field.ErrorList, rule string) bool {
	return slices.ContainsFunc(errs, func(err *field.Error) bool { return err.Origin == rule })
}

func amounts(names ...string) corev1.ResourceList {
	list := corev1.ResourceList{}
	for _, name := range names {
		list[corev1.ResourceName(name)] = resource.MustParse("0")
	}
	return list
}

func hugePages(i int) string { return fmt.Sprint("hugepages-", i+1) }

// longObjects are those in which a rule relates the items of two long lists. Each
// is sent as an update of itself, and breaks the rule that is named.
var longObjects = []struct {
	name, subresource, rule string
	object                  func(n int) runtime.Object
}{
	{"drivers of one name", "", "unique", func(n int) runtime.Object {
		return &storagev1.CSINode{Spec: storagev1.CSINodeSpec{Drivers: slices.Repeat([]storagev1.CSINodeDriver{{Name: "a", NodeID: "a"}}, n)}}
	}},
	{"conditions with no time", "status", "", func(n int) runtime.Object {
		return &certificatesv1.CertificateSigningRequest{Status: certificatesv1.CertificateSigningRequestStatus{
			Conditions: listOf(n, func(i int) certificatesv1.CertificateSigningRequestCondition {
				return certificatesv1.CertificateSigningRequestCondition{Type: certificatesv1.RequestConditionType(fmt.Sprint(i)), Status: "True"}
			}),
		}}
	}},
	{"scopes and resources", "", "resourceQuota.scopeResource", func(n int) runtime.Object {
		return &corev1.ResourceQuota{Spec: corev1.ResourceQuotaSpec{
			Scopes: slices.Repeat([]corev1.ResourceQuotaScope{"BestEffort"}, n), Hard: amounts(listOf(n, hugePages)...),
		}}
	}},
	{"cluster IPs", "", "service.clusterIPCount", func(n int) runtime.Object {
		ips := listOf(n, func(i int) string { return fmt.Sprintf("10.0.%d.%d", i/256, i%256) })
		return &corev1.Service{Spec: corev1.ServiceSpec{ClusterIP: ips[0], ClusterIPs: ips}}
	}},
	{"source ranges", "", "", func(n int) runtime.Object {
		ranges := map[string]string{corev1.AnnotationLoadBalancerSourceRangesKey: strings.Repeat("nonsense,", n)}
		return &corev1.Service{ObjectMeta: metav1.ObjectMeta{Annotations: ranges}}
	}},
	{"resources of a pod and its containers", "", "resources.hugePagesAlone", func(n int) runtime.Object {
		return &corev1.Pod{Spec: corev1.PodSpec{
			Resources: &corev1.ResourceRequirements{Limits: amounts(listOf(n, hugePages)...)},
			Containers: listOf(n, func(i int) corev1.Container {
				return corev1.Container{Name: fmt.Sprint("c", i), Image: "i", Resources: corev1.ResourceRequirements{Limits: amounts("cpu", hugePages(i))}}
			}),
		}}
	}},
}

func write(obj runtime.Object, update bool, subresource string) field.ErrorList {
	req := validation.Request{Subresource: subresource}
	obj = obj.DeepCopyObject()
	obj.(metav1.Object).SetName("name")
	types.KindOf(obj).Default(req.Env(), obj)
	var old runtime.Object
	if update {
		old = obj.DeepCopyObject()
	}
	return builtin.For(obj).Write(req, obj, old).Errors
}

func TestLongListsGetTheirOwnErrors(t *testing.T) {
	for _, test := range longObjects {
		errs := write(test.object(20_000), true, test.subresource)
		if hasRule(errs, "limit.errors") || test.rule != "" && !hasRule(errs, test.rule) {
			t.Errorf("%s: want %q, got %d errors: %v", test.name, test.rule, len(errs), errs[:min(len(errs), 3)])
		}
	}
}

// Ten times the items should take about ten times as long.
func BenchmarkLongLists(b *testing.B) {
	for _, test := range longObjects {
		for _, n := range []int{2000, 20_000} {
			obj := test.object(n)
			b.Run(fmt.Sprint(test.name, "/", n), func(b *testing.B) {
				for b.Loop() {
					write(obj, true, test.subresource)
				}
			})
		}
	}
}

func TestQuantitiesInsideOfTextAreBounded(t *testing.T) {
	const tiny = "1e-999999999"
	pod := &corev1.Pod{Spec: corev1.PodSpec{Overhead: amounts("hugepages-" + tiny)}}
	if errs := write(pod, false, ""); !hasRule(errs, "resources.wholePages") {
		t.Errorf("got %v", errs)
	}
	for fields, wantRead := range map[string]bool{
		`"metricName": "` + tiny + `", "targetAverageValue": "1"`:         true,
		`"targetAverageValue": "` + tiny + `", "targetAverageValue": "1"`: false,
		`"TARGETAVERAGEVALUE": ` + tiny:                                   false,
	} {
		var scaler autoscalingv1.HorizontalPodAutoscaler
		scaler.Annotations = map[string]string{"autoscaling.alpha.kubernetes.io/metrics": `[{"type": "Pods", "pods": {` + fields + `}}]`}
		metrics := autoscaling.HorizontalPodAutoscalerToHub(&scaler).Spec.Metrics
		if read := len(metrics) > 0 && metrics[0].Pods != nil; read != wantRead {
			t.Errorf("%s: got %v", fields, metrics)
		}
	}
}

func TestTheWorkOfCompilingIsLimited(t *testing.T) {
	policy := func(variables []string, checks ...string) runtime.Object {
		return &admissionv1.ValidatingAdmissionPolicy{Spec: admissionv1.ValidatingAdmissionPolicySpec{
			Variables: listOf(len(variables), func(i int) admissionv1.Variable {
				return admissionv1.Variable{Name: fmt.Sprint("v", i), Expression: variables[i]}
			}),
			Validations: listOf(len(checks), func(i int) admissionv1.Validation { return admissionv1.Validation{Expression: checks[i]} }),
		}}
	}
	class := func(expression string) runtime.Object {
		return &resourcev1.DeviceClass{Spec: resourcev1.DeviceClassSpec{
			Selectors: []resourcev1.DeviceSelector{{CEL: &resourcev1.CELDeviceSelector{Expression: expression}}},
		}}
	}
	const usual = `object.spec.containers.all(c, has(c.resources.limits) && ['cpu', 'memory'].all(r, r in c.resources.limits) && c.image.matches('^[a-z.]{1,63}/'))`
	doubling := "[1]" + strings.Repeat(".map(a, {a: a})", 60) + " == []"
	chain := listOf(60, func(i int) string { return fmt.Sprintf("{variables.v%d: variables.v%[1]d}", i) })
	for name, test := range map[string]struct {
		obj     runtime.Object
		refused bool
	}{
		"a large policy":                {policy(nil, slices.Repeat([]string{usual}, 300)...), false},
		"a long check":                  {policy(nil, strings.Repeat(usual+" && ", 30)+"true"), false},
		"many operators":                {policy(nil, strings.Repeat("object.a == 1 && ", 5000)+"true"), true},
		"a type that doubles":           {policy(nil, doubling), true},
		"the same in a selector":        {class(doubling), true},
		"the same through variables":    {policy(slices.Insert(chain, 0, "1"), "true"), true},
		"the same through transformMap": {policy(nil, "{1: 1}"+strings.Repeat(".transformMapEntry(k, v, {{k: v}: {k: v}})", 60)+" == {}"), true},
		"a deep type":                   {policy(nil, "[1]"+strings.Repeat(".map(a, [[[[[a]]]]])", 60)+" == []"), true},
		"a long pattern":                {policy(nil, "''.matches('"+strings.Repeat("a{1000}", 3000)+"')"), true},
	} {
		if errs := write(test.obj, false, ""); hasRule(errs, "limit.cel") != test.refused || hasRule(errs, "admission.expression") {
			t.Errorf("%s: got %.300v", name, errs)
		}
	}
}
