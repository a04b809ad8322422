package types_test

import (
	"testing"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/serializer"

	"github.com/kubevet/kubevet/types"
	"github.com/kubevet/kubevet/types/defaults"
)

func TestSchemeHasEveryKindAndItsList(t *testing.T) {
	scheme := types.NewScheme(defaults.Env{})
	for _, kind := range append(types.Kinds(), types.Scale()) {
		gvk := kind.GroupVersionKind()
		if !scheme.Recognizes(gvk) || kind != types.Scale() && !scheme.Recognizes(gvk.GroupVersion().WithKind(gvk.Kind+"List")) {
			t.Errorf("%s or its list is missing", gvk)
		}
	}
}

func TestSchemeDefaultsAndConvertsAList(t *testing.T) {
	codecs := serializer.NewCodecFactory(types.NewScheme(defaults.Env{}))
	obj, err := runtime.Decode(codecs.UniversalDecoder(autoscalingv2.SchemeGroupVersion), []byte(`{
		"apiVersion": "`+autoscalingv1.SchemeGroupVersion.String()+`", "kind": "HorizontalPodAutoscalerList",
		"metadata": {"resourceVersion": "7"}, "items": [{"spec": {"targetCPUUtilizationPercentage": 60}}]}`))
	if err != nil {
		t.Fatal(err)
	}
	list := obj.(*autoscalingv2.HorizontalPodAutoscalerList)
	if spec := list.Items[0].Spec; list.ResourceVersion != "7" || *spec.MinReplicas != 1 || *spec.Metrics[0].Resource.Target.AverageUtilization != 60 {
		t.Errorf("got %v", list)
	}
}

func TestSchemeHasTheKindsThatAreNotStored(t *testing.T) {
	scheme := types.NewScheme(defaults.Env{})
	for _, resource := range (types.API{}).Resources() {
		if gvk := resource.GroupVersionKind(); !resource.Stored() && !scheme.Recognizes(gvk) {
			t.Errorf("%s is missing", gvk)
		}
	}
}

func TestSchemePrefersStableVersions(t *testing.T) {
	scheme := types.NewScheme(defaults.Env{})
	for group, want := range map[string]string{"autoscaling": "v2", "coordination.k8s.io": "v1", "resource.k8s.io": "v1"} {
		if got := scheme.PrioritizedVersionsForGroup(group)[0].Version; got != want {
			t.Errorf("%s prefers %s, want %s", group, got, want)
		}
	}
}
