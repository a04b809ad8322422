package core_test

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/kubevet/kubevet/strategy/core"
	"github.com/kubevet/kubevet/validation"
)

func TestValidServiceAllocatesNothing(t *testing.T) {
	service := &corev1.Service{
		ObjectMeta: metav1.ObjectMeta{
			Name: "web", Namespace: "shop", Finalizers: []string{"example.com/balancer"},
			Labels: map[string]string{"app.kubernetes.io/name": "web"}, Annotations: map[string]string{"example.com/Owner": "shop"},
		},
		Spec: corev1.ServiceSpec{
			Type: corev1.ServiceTypeLoadBalancer, Selector: map[string]string{"app": "web"}, SessionAffinity: corev1.ServiceAffinityClientIP,
			Ports:     []corev1.ServicePort{{Name: "http", Port: 80, TargetPort: intstr.FromString("http")}, {Name: "https", Port: 443, NodePort: 30443}},
			ClusterIP: "10.0.0.9", ClusterIPs: []string{"10.0.0.9", "fd00::9"}, IPFamilyPolicy: new(corev1.IPFamilyPolicyRequireDualStack),
			ExternalIPs: []string{"192.0.2.1"}, LoadBalancerSourceRanges: []string{"198.51.100.0/24"},
		},
	}
	if errs := core.Service.Create(validation.Request{}, service).Errors; errs != nil {
		t.Fatal(errs)
	}
	for name, old := range map[string]*corev1.Service{"create": nil, "update": service.DeepCopy()} {
		if n := testing.AllocsPerRun(100, func() { core.Service.Validate(validation.Request{}, service, old) }); n != 0 {
			t.Errorf("%s: %v allocations", name, n)
		}
	}
}
