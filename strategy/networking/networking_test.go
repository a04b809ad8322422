package networking_test

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/strategy/networking"
	v1 "github.com/kubevet/kubevet/types/networking/v1"
	"github.com/kubevet/kubevet/validation"
)

func TestValidServiceCIDRAllocatesNothing(t *testing.T) {
	meta := metav1.ObjectMeta{Name: "more"}
	single := &v1.ServiceCIDR{ObjectMeta: meta, Spec: v1.ServiceCIDRSpec{CIDRs: []string{"10.200.0.0/24"}}}
	dual := &v1.ServiceCIDR{ObjectMeta: meta, Spec: v1.ServiceCIDRSpec{CIDRs: []string{"10.200.0.0/24", "fd00::/112"}}}
	for name, old := range map[string]*v1.ServiceCIDR{"create": nil, "update": single} {
		if n := testing.AllocsPerRun(100, func() {
			if errs := networking.ServiceCIDR.Validate(validation.Request{}, dual, old); errs != nil {
				t.Fatal(errs)
			}
		}); n != 0 {
			t.Errorf("%s: %v allocations", name, n)
		}
	}
}
