package kubevet_test

import (
	"fmt"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubevet/kubevet"
)

func deploymentToScale() *appsv1.Deployment {
	labels := map[string]string{"app": "shop"}
	return &appsv1.Deployment{
		TypeMeta:   metav1.TypeMeta{APIVersion: "apps/v1", Kind: "Deployment"},
		ObjectMeta: metav1.ObjectMeta{Name: "shop"},
		Spec: appsv1.DeploymentSpec{
			Replicas: new(int32(2)),
			Selector: &metav1.LabelSelector{MatchLabels: labels},
			Template: corev1.PodTemplateSpec{
				ObjectMeta: metav1.ObjectMeta{Labels: labels},
				Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "shop", Image: "shop:1"}}},
			},
		},
	}
}

func ExampleCluster_Scale() {
	cluster := must(kubevet.New(kubevet.Config{}))
	stored := must(cluster.Create(deploymentToScale())).Object

	scale := must(cluster.Scale(stored))
	fmt.Println(scale.Spec.Replicas, scale.Status.Selector)

	scale.Spec.Replicas = 5
	result := must(cluster.Update(scale, stored, kubevet.Subresource("scale")))
	scaled := result.Parent.(*appsv1.Deployment)
	fmt.Println(*scaled.Spec.Replicas, scaled.Generation)
	// Output:
	// 2 app=shop
	// 5 2
}

func TestScaleByPatch(t *testing.T) {
	cluster := must(kubevet.New(kubevet.Config{}))
	stored := &unstructured.Unstructured{Object: must(runtime.DefaultUnstructuredConverter.ToUnstructured(deploymentToScale()))}
	for patchType, patch := range map[types.PatchType]string{
		types.MergePatchType:          `{"spec":{"replicas":7}}`,
		types.StrategicMergePatchType: `{"spec":{"replicas":7}}`,
		types.JSONPatchType:           `[{"op":"test","path":"/spec/replicas","value":2},{"op":"replace","path":"/spec/replicas","value":7}]`,
	} {
		result, err := cluster.Patch(stored, patchType, []byte(patch), kubevet.Subresource("scale"))
		if err != nil {
			t.Fatalf("%s: %v", patchType, err)
		}
		for kind, obj := range map[string]runtime.Object{"Scale": result.Object, "Deployment": result.Parent} {
			content := obj.(*unstructured.Unstructured)
			if replicas, _, _ := unstructured.NestedInt64(content.Object, "spec", "replicas"); replicas != 7 || content.GetKind() != kind {
				t.Errorf("%s: want a %s of 7 replicas, got %v", patchType, kind, content)
			}
		}
	}
}

func TestScaleMovesOwnership(t *testing.T) {
	cluster := must(kubevet.New(kubevet.Config{}))
	stored := must(cluster.Apply(deploymentToScale(), nil, kubevet.FieldManager("deployer"))).Object
	scale := &autoscalingv1.Scale{
		TypeMeta:   metav1.TypeMeta{APIVersion: "autoscaling/v1", Kind: "Scale"},
		ObjectMeta: metav1.ObjectMeta{Name: "shop"},
		Spec:       autoscalingv1.ScaleSpec{Replicas: 5},
	}
	asScaler := []kubevet.Option{kubevet.Subresource("scale"), kubevet.FieldManager("scaler")}
	if _, err := cluster.Apply(scale, stored, asScaler...); !apierrors.IsConflict(err) {
		t.Errorf("applying replicas that another owns: want a conflict, got %v", err)
	}

	scaled := must(cluster.Update(scale, stored, asScaler...)).Parent.(*appsv1.Deployment)
	owners := map[string]string{}
	for _, entry := range scaled.ManagedFields {
		owners[entry.Manager+"/"+entry.Subresource] = entry.FieldsV1.GetRawString()
	}
	if got := owners["scaler/scale"]; got != `{"f:spec":{"f:replicas":{}}}` || len(owners) != 2 {
		t.Errorf("want the scaler to own just the replicas, got %v", owners)
	}
	if _, err := cluster.Apply(deploymentToScale(), scaled, kubevet.FieldManager("deployer")); !apierrors.IsConflict(err) {
		t.Errorf("applying the old replicas again: want a conflict, got %v", err)
	}
}

func TestScaleOfOtherKinds(t *testing.T) {
	cluster := must(kubevet.New(kubevet.Config{}))
	if _, err := cluster.Scale(&appsv1.DaemonSet{}); !apierrors.IsNotFound(err) {
		t.Errorf("a DaemonSet: want not found, got %v", err)
	}
	if _, err := cluster.Scale(nil); err == nil {
		t.Error("nil: want an error")
	}
}
