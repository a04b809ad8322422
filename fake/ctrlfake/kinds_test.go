package ctrlfake_test

import (
	"errors"
	"testing"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"
	clientfake "sigs.k8s.io/controller-runtime/pkg/client/fake"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/crd"
	"github.com/kubevet/kubevet/fake/ctrlfake"
	"github.com/kubevet/kubevet/internal/conformance/gadgets"
	"github.com/kubevet/kubevet/registry"
)

// The two ways to have a kind with two versions: as one's own, and as a definition whose webhook runs in process.
func TestTwoVersions(t *testing.T) {
	scheme := runtime.NewScheme()
	cluster, err := kubevet.New(gadgets.Config("2.1"))
	if err := errors.Join(err, gadgets.Kind.AddToScheme(scheme), autoscalingv1.AddToScheme(scheme)); err != nil {
		t.Fatal(err)
	}
	definition, err := crd.Generate(gadgets.Kind, crd.Options{Gates: cluster.Gates(), Webhook: &apiextensionsv1.WebhookClientConfig{URL: new("https://127.0.0.1:9")}})
	if err != nil {
		t.Fatal(err)
	}
	definitions, _ := crd.New(definition)
	for name, config := range map[string]kubevet.Config{"own": gadgets.Config("2.1"), "custom": {Extension: definitions.WithScheme(scheme)}} {
		t.Run(name, func(t *testing.T) {
			seeded := &gadgets.GadgetV1{ObjectMeta: named("seeded")}
			seeded.Spec.Look.Paint, seeded.Status.Phase = "blue", "Up"
			c, err := ctrlfake.Build(config, clientfake.NewClientBuilder().WithScheme(scheme).WithObjects(seeded))
			if err != nil {
				t.Fatal(err)
			}
			ctx, hub, older := t.Context(), &gadgets.Gadget{ObjectMeta: named("a"), Spec: gadgets.Spec{Colour: "red", Replicas: new(int32(2))}}, &gadgets.GadgetV1{}
			hub.Finalizers = []string{"example.com/keep"}
			key := client.ObjectKeyFromObject(hub)
			if err := errors.Join(c.Create(ctx, hub), c.Get(ctx, key, older)); err != nil || older.Spec.Look.Paint != "red" {
				t.Fatalf("in the older version: %+v, %v", older, err)
			}
			scale := &autoscalingv1.Scale{Spec: autoscalingv1.ScaleSpec{Replicas: 3}}
			if err := c.SubResource("scale").Update(ctx, hub, client.WithSubResourceBody(scale)); err != nil {
				t.Error(err)
			}
			// What the older version cannot hold outlives a delete through it.
			if err := errors.Join(c.Delete(ctx, older), c.Get(ctx, key, hub)); err != nil || hub.DeletionTimestamp == nil || ptr.Deref(hub.Spec.Replicas, 0) != 3 {
				t.Errorf("deleted: %+v, %v", hub, err)
			}
			var list registry.List[gadgets.Gadget]
			if err := c.List(ctx, &list, client.MatchingFields{"spec.size": "1", "metadata.name": "seeded"}); err != nil || len(list.Items) != 1 || list.Items[0].Spec.Colour != "blue" || list.Items[0].Status.Phase != "Up" {
				t.Errorf("listed: %+v, %v", list.Items, err)
			}
			unlucky := &gadgets.GadgetV1{ObjectMeta: named("b")}
			if unlucky.Spec.Size = 13; c.Create(ctx, unlucky) == nil {
				t.Error("the size 13 is accepted")
			}
		})
	}
}
