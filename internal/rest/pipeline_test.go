package rest

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"testing"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv1 "k8s.io/api/autoscaling/v1"
	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	genericregistry "k8s.io/apiserver/pkg/registry/generic/registry"

	"github.com/kubevet/kubevet/admission"
)

// A recorder is a plugin of both kinds and a store, and notes how far an object has come at each step.
type recorder struct {
	steps  []string
	refuse string
}

func (r *recorder) note(step string, obj runtime.Object) error {
	meta := metaOf(obj)
	r.steps = append(r.steps, fmt.Sprintf("%s %T managers=%d uid=%t generation=%d", step, obj, len(meta.ManagedFields), meta.UID != "", meta.Generation))
	if step == r.refuse {
		return errors.New("no")
	}
	return nil
}

func (r *recorder) Mutate(_ context.Context, request *admission.Attributes) error {
	switch obj := request.Object.(type) {
	case *appsv1.ReplicaSet:
		*obj.Spec.Replicas *= 2
	case *autoscalingv1.Scale:
		obj.Spec.Replicas *= 2
	}
	return r.note("mutate", request.Object)
}

func (r *recorder) Validate(_ context.Context, request *admission.Attributes) error {
	return r.note("validate", request.Object)
}

func (r *recorder) Allocate(obj, _ runtime.Object) error { return r.note("allocate", obj) }
func (r *recorder) Commit(obj runtime.Object, _ []runtime.Object, _ bool) error {
	return r.note("commit", obj)
}

func (r *recorder) write(t *testing.T, request Request) (Result, error) {
	t.Helper()
	p := New(Config{Admission: admission.Plugins{{Name: "Recorder", Mutator: r, Validator: r}}})
	request.Version, _ = p.VersionOf(&appsv1.ReplicaSet{})
	request.FieldManager, request.Store = "test", r
	return p.Write(t.Context(), request)
}

func replicaSet(replicas int32) *appsv1.ReplicaSet {
	labels := map[string]string{"app": "web"}
	return &appsv1.ReplicaSet{ObjectMeta: metav1.ObjectMeta{Name: "web"}, Spec: appsv1.ReplicaSetSpec{
		Replicas: &replicas, Selector: &metav1.LabelSelector{MatchLabels: labels},
		Template: corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: labels},
			Spec:       corev1.PodSpec{Containers: []corev1.Container{{Name: "web", Image: "web:1"}}},
		},
	}}
}

func TestStepsRunInTheServersOrder(t *testing.T) {
	var r recorder
	if _, err := r.write(t, Request{Change: Replace(replicaSet(1))}); err != nil {
		t.Fatal(err)
	}
	want := []string{
		"mutate *v1.ReplicaSet managers=1 uid=false generation=0",
		"allocate *v1.ReplicaSet managers=1 uid=true generation=1",
		"validate *v1.ReplicaSet managers=1 uid=true generation=1",
		"commit *v1.ReplicaSet managers=1 uid=true generation=1",
	}
	if !slices.Equal(r.steps, want) {
		t.Errorf("got %q", r.steps)
	}
}

func TestEveryVerbPassesAdmissionOnce(t *testing.T) {
	patch, _ := Patch(types.MergePatchType, []byte(`{"spec": {"replicas": 3}}`))
	for name, request := range map[string]Request{
		"update": {Change: Replace(replicaSet(3))},
		"patch":  {Change: patch},
		"apply":  {Change: Apply(replicaSet(3)), Force: true},
		"scale":  {Change: patch, Subresource: "scale"},
	} {
		request.Old = replicaSet(1)
		result, err := new(recorder).write(t, request)
		if request.Subresource != "" {
			result.Object = result.Parent
		}
		if stored, ok := result.Object.(*appsv1.ReplicaSet); !ok || *stored.Spec.Replicas != 6 {
			t.Errorf("%s: got %v, %v", name, result.Object, err)
		}
	}
}

func TestARefusalEndsTheWrite(t *testing.T) {
	for refuse, steps := range map[string]int{"mutate": 1, "validate": 3} {
		r := recorder{refuse: refuse}
		_, err := r.write(t, Request{Change: Replace(replicaSet(1))})
		if refused, _ := errors.AsType[*Error](err); !apierrors.IsForbidden(err) || refused.Errors[0].Origin != "admission.denied" || len(r.steps) != steps {
			t.Errorf("%s: got %v after %q", refuse, err, r.steps)
		}
	}
	var r recorder
	if _, err := r.write(t, Request{Change: Replace(replicaSet(-1))}); !apierrors.IsInvalid(err) || len(r.steps) != 1 {
		t.Errorf("an invalid object: got %v after %q", err, r.steps)
	}
}

func TestOptimisticLockIsTheLibrarys(t *testing.T) {
	if optimisticLock != genericregistry.OptimisticLockErrorMsg {
		t.Errorf("the library says %q", genericregistry.OptimisticLockErrorMsg)
	}
}
