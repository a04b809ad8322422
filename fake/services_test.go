package fake_test

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/fake"
)

func service(name string, kind corev1.ServiceType) *corev1.Service {
	return &corev1.Service{ObjectMeta: named(name), Spec: corev1.ServiceSpec{Type: kind, Ports: []corev1.ServicePort{{Port: 80}}}}
}

func TestRangesRunOut(t *testing.T) {
	for name, c := range map[string]struct {
		config      kubevet.Config
		kind        corev1.ServiceType
		room        int
		first, last string
	}{
		"a /28":      {kubevet.Config{ServiceRanges: []string{"10.0.0.0/28"}}, "ClusterIP", 13, "10.0.0.2 0", "10.0.0.14 0"},
		"a /124":     {kubevet.Config{ServiceRanges: []string{"fd00::/124"}}, "ClusterIP", 14, "fd00::2 0", "fd00::f 0"},
		"a /27":      {kubevet.Config{ServiceRanges: []string{"10.0.0.0/27"}}, "ClusterIP", 29, "10.0.0.17 0", "10.0.0.16 0"},
		"node ports": {kubevet.Config{NodePortRange: "100-119"}, "NodePort", 20, "10.96.1.1 116", "10.96.1.20 115"},
	} {
		services := must(fake.NewClientset(c.config)).CoreV1().Services("shop")
		add := func(name string) (string, error) {
			s, err := services.Create(ctx, service(name, c.kind), create)
			if err != nil {
				return "", err
			}
			return fmt.Sprint(s.Spec.ClusterIP, " ", s.Spec.Ports[0].NodePort), nil
		}
		var got []string
		for i := range c.room {
			got = append(got, must(add(fmt.Sprint("s", i))))
		}
		if got[0] != c.first || got[c.room-1] != c.last {
			t.Errorf("%s: got %q", name, got)
		}
		if _, err := add("more"); !apierrors.IsInternalError(err) {
			t.Errorf("%s: when full: %v", name, err)
		}
		if err := services.Delete(ctx, "s3", metav1.DeleteOptions{}); err != nil || must(add("more")) != got[3] {
			t.Errorf("%s: a delete did not free %s: %v", name, got[3], err)
		}
	}
}

func TestAFinalizerHoldsTheAddress(t *testing.T) {
	first, second := service("first", ""), service("second", "")
	first.Spec.ClusterIP, second.Spec.ClusterIP, first.Finalizers = "10.1.2.3", "10.1.2.3", []string{"shop.example/keep"}
	services := must(fake.NewClientset(kubevet.Config{}, first)).CoreV1().Services("shop")
	if err := services.Delete(ctx, "first", metav1.DeleteOptions{}); err != nil || !apierrors.IsInvalid(errorOf(services.Create(ctx, second, create))) {
		t.Fatalf("the address was freed early: %v", err)
	}
	must(services.Patch(ctx, "first", types.MergePatchType, []byte(`{"metadata":{"finalizers":null}}`), metav1.PatchOptions{}))
	if _, err := services.Create(ctx, second, create); err != nil {
		t.Error(err)
	}
}
