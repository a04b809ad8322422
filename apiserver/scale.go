package apiserver

import (
	"cmp"
	"context"
	"errors"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/registry/rest"

	pipeline "github.com/kubevet/kubevet/internal/rest"
	"github.com/kubevet/kubevet/registry"
	"github.com/kubevet/kubevet/validation"
)

const scaleName = "scale"

// A scaleStore is the scale subresource of one version of a kind.
type scaleStore struct {
	store   *Store
	version *registry.Version
	base    validation.Request
}

var _ interface {
	rest.Patcher
	rest.GroupVersionKindProvider
} = (*scaleStore)(nil)

func (s *scaleStore) New() runtime.Object { return &autoscalingv1.Scale{} }

// Destroy leaves the connection to etcd to the parent, which owns it.
func (s *scaleStore) Destroy() {}

func (s *scaleStore) GroupVersionKind(schema.GroupVersion) schema.GroupVersionKind {
	return pipeline.ScaleKind
}

func (s *scaleStore) Get(ctx context.Context, name string, options *metav1.GetOptions) (runtime.Object, error) {
	obj, err := s.store.Get(ctx, name, options)
	if err != nil {
		return nil, err
	}
	return forHost(pipeline.ScaleOf(s.version, obj))
}

// Update shows admission the Scale, as kube-apiserver does, and never creates.
func (s *scaleStore) Update(ctx context.Context, name string, change rest.UpdatedObjectInfo, _ rest.ValidateObjectFunc, admit rest.ValidateObjectUpdateFunc, _ bool, options *metav1.UpdateOptions) (runtime.Object, bool, error) {
	admitScales := func(ctx context.Context, obj, old runtime.Object) error {
		scale, err := forHost(pipeline.ScaleOf(s.version, obj))
		oldScale, oldErr := forHost(pipeline.ScaleOf(s.version, old))
		if err := cmp.Or(err, oldErr); err != nil || admit == nil {
			return err
		}
		return admit(ctx, scale, oldScale)
	}
	obj, _, err := s.store.Update(ctx, name, scaling{change, s, name}, rest.ValidateAllObjectFunc, admitScales, false, options)
	if err == nil {
		obj, err = forHost(pipeline.ScaleOf(s.version, obj))
	}
	return obj, false, err
}

// A scaling turns the change of a Scale into that of its object.
type scaling struct {
	rest.UpdatedObjectInfo
	*scaleStore
	name string
}

func (s scaling) UpdatedObject(ctx context.Context, old runtime.Object) (runtime.Object, error) {
	if old.(metav1.Object).GetResourceVersion() == "" {
		return nil, apierrors.NewNotFound(s.store.DefaultQualifiedResource, s.name)
	}
	scale, err := forHost(pipeline.ScaleView(s.version, old))
	if err == nil {
		scale, err = s.UpdatedObjectInfo.UpdatedObject(ctx, scale)
	}
	if err != nil {
		return nil, err
	}
	return forHost(pipeline.Scaled(s.base, s.version, scale, old))
}

// forHost unwraps a refusal, since the host looks for its status only at the top.
func forHost(obj runtime.Object, err error) (runtime.Object, error) {
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok {
		return nil, status
	}
	return obj, err
}
