package store

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"reflect"
	"slices"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet"
)

const scale = "scale"

var scaleKind = autoscalingv1.SchemeGroupVersion.WithKind("Scale")

// writeOptions is what the options of a create, an update and a patch have in common.
type writeOptions struct {
	dryRun, force       bool
	manager, validation string
}

// forCluster always names a manager, as the server takes one from the user agent.
func (w writeOptions) forCluster(r Request) []kubevet.Option {
	opts := []kubevet.Option{kubevet.FieldManager(cmp.Or(w.manager, "kubevet")), kubevet.Subresource(r.Subresource)}
	if w.force {
		opts = append(opts, kubevet.Force())
	}
	switch w.validation {
	case metav1.FieldValidationStrict:
		opts = append(opts, kubevet.UnknownFields(kubevet.Strict))
	case metav1.FieldValidationIgnore:
		opts = append(opts, kubevet.UnknownFields(kubevet.Ignore))
	}
	return opts
}

func invalidOptions(kind string, errs field.ErrorList) error {
	if len(errs) == 0 {
		return nil
	}
	return apierrors.NewInvalid(schema.GroupKind{Group: metav1.GroupName, Kind: kind}, "", errs)
}

// body returns a copy of the object that was sent, if it is what the request is aimed at.
func (r Request) body(sent runtime.Object) (*Object, error) {
	kind := r.Resource.Kind
	if r.Subresource == scale {
		kind = scaleKind
	}
	return r.bodyOf(sent, kind)
}

// bodyOf is body for a request that takes this kind.
func (r Request) bodyOf(sent runtime.Object, kind schema.GroupVersionKind) (*Object, error) {
	obj, err := Encode(sent, kind)
	if err != nil {
		return nil, err
	}
	_, untyped := sent.(runtime.Unstructured)
	switch namespace := obj.GetNamespace(); {
	case !untyped && kind != r.Resource.Kind && reflect.Indirect(reflect.ValueOf(sent)).Type().Name() != kind.Kind:
		return nil, apierrors.NewBadRequest(fmt.Sprintf("%s/%s takes an object of the kind %s, and got a %T", r.Resource.Plural, r.Subresource, kind.Kind, sent))
	case untyped && r.Resource.custom && sent.GetObjectKind().GroupVersionKind().Empty():
		return nil, apierrors.NewBadRequest(fmt.Sprintf("the object has to state its apiVersion, %s, and its kind, %s", kind.GroupVersion(), kind.Kind))
	case obj.GroupVersionKind() != kind:
		return nil, apierrors.NewBadRequest(fmt.Sprintf("the request takes a %s of %s, and got a %s of %s", kind.Kind, kind.GroupVersion(), obj.GetKind(), obj.GetAPIVersion()))
	case r.Resource.Namespaced && namespace != "" && namespace != r.Namespace:
		return nil, apierrors.NewBadRequest(fmt.Sprintf("the object is in namespace %q, but the request goes to %q", namespace, r.Namespace))
	case r.Name != "" && obj.GetName() != r.Name:
		return nil, apierrors.NewBadRequest(fmt.Sprintf("the object is named %q, but the request goes to %q", obj.GetName(), r.Name))
	}
	obj.SetNamespace(r.Namespace)
	return obj, nil
}

// actions are the subresources that do something, and are no view of their object.
var actions = []string{"attach", "binding", "eviction", "exec", "log", "portforward", "proxy", "token"}

// checkView fails unless the request is for an object, or a served view of it.
func (s *Store) checkView(r Request) error {
	if err := s.checkSubresource(r); err != nil || !slices.Contains(actions, r.Subresource) {
		return err
	}
	return r.unanswered()
}

func (r Request) unanswered() error {
	return notAllowed("the fake has no answer to this request for %s/%s; give it one with a reactor or an interceptor", r.Resource.Plural, r.Subresource)
}

func notAllowed(format string, args ...any) error {
	return statusError(http.StatusMethodNotAllowed, metav1.StatusReasonMethodNotAllowed, format, args...)
}

// view returns an object as the request's subresource shows it.
func (s *Store) view(r Request, obj *Object) (*Object, error) {
	if r.Subresource != scale {
		return obj, nil
	}
	shown, err := s.cluster.Scale(obj)
	if err != nil {
		return nil, err
	}
	return Encode(shown, scaleKind)
}

// withDetails names the object in a conflict over its version or uid, as the server does.
func withDetails(err error, r Request) error {
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok && apierrors.IsConflict(status) && status.ErrStatus.Details == nil {
		return apierrors.NewConflict(r.Resource.GroupResource(), r.Name, err)
	}
	return err
}
