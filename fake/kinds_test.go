package fake_test

import (
	"fmt"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	apitypes "k8s.io/apimachinery/pkg/types"
	"k8s.io/client-go/dynamic"

	"github.com/kubevet/kubevet/fake"
	"github.com/kubevet/kubevet/internal/conformance/gadgets"
)

func TestOwnKind(t *testing.T) {
	seeded := &gadgets.Gadget{ObjectMeta: named("a"), Spec: gadgets.Spec{Serial: "x"}, Status: gadgets.Status{Replicas: 2}}
	cluster, err := fake.NewCluster(gadgets.Config("2.1"), seeded)
	if err != nil {
		t.Fatal(err)
	}
	in := func(version int) dynamic.ResourceInterface {
		return cluster.Dynamic().Resource(gadgets.Kind.Versions[version].Resource()).Namespace("shop")
	}
	// The older version has no serial, and a write to its status must not lose it.
	if _, err := in(1).Patch(t.Context(), "a", apitypes.MergePatchType, []byte(`{"status": {"phase": "Up"}}`), metav1.PatchOptions{}, "status"); err != nil {
		t.Fatal(err)
	}
	list, err := in(0).List(t.Context(), metav1.ListOptions{FieldSelector: "spec.serial=x"})
	if err != nil || len(list.Items) != 1 || fmt.Sprint(list.Items[0].Object["spec"], list.Items[0].Object["status"]) != "map[serial:x size:1] map[phase:Up]" {
		t.Errorf("got %v, %v", list, err)
	}
	served, err := cluster.Clientset().Discovery().ServerResourcesForGroupVersion("example.com/v2")
	if err != nil || len(served.APIResources) != 3 || served.APIResources[0].ShortNames[0] != "gd" {
		t.Errorf("discovery has %v, %v", served, err)
	}
}
