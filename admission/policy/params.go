package policy

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	v1 "k8s.io/api/admissionregistration/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/registry"
)

// A param is an object that a binding hands its policy. The zero value is CEL's null.
type param struct {
	admission.Reference
	kind   schema.GroupVersionKind
	object runtime.Object
}

// paramKindOf returns the version that a policy's params are read in, or nil if it takes none.
func paramKindOf(request *admission.Attributes, kind *v1.ParamKind) (*registry.Version, error) {
	if kind == nil {
		return nil, nil
	}
	version, err := request.Registry.Version(request.API, schema.FromAPIVersionAndKind(kind.APIVersion, kind.Kind))
	if err == nil {
		_, err = version.Kind.Serves(request.API, version.GVK.Version, "")
	}
	if err != nil {
		// It is text here, since the kind that is unknown is not the request's.
		return nil, fmt.Errorf("its paramKind has to be a kind that the cluster serves: %s", err.Error())
	}
	return version, nil
}

// collectParams returns one param for each run of a policy.
func collectParams(ctx context.Context, request *admission.Attributes, version *registry.Version, ref *v1.ParamRef) (params []param, _ error) {
	if version == nil || ref == nil {
		return []param{{}}, nil
	}
	kind, namespace := version.GVK, ref.Namespace
	if version.Kind.Namespaced {
		if namespace = cmp.Or(namespace, request.Namespace); namespace == "" {
			return nil, fmt.Errorf("paramRef needs a namespace, since a %s is in one and a %s is not", kind.Kind, request.Kind.Kind)
		}
	} else if namespace != "" {
		return nil, fmt.Errorf("paramRef cannot have a namespace, since a %s is in none", kind.Kind)
	}
	objects, selector, err := candidates(ctx, request.Reader, kind, namespace, ref)
	if err != nil {
		return nil, err
	}
	for _, obj := range objects {
		if meta, ok := obj.(metav1.Object); ok && selector.Matches(labels.Set(meta.GetLabels())) {
			params = append(params, param{admission.Reference{Kind: kind.Kind, Namespace: namespace, Name: meta.GetName()}, kind, obj})
		}
	}
	if len(params) > 0 || ptr.Deref(ref.ParameterNotFoundAction, v1.AllowAction) != v1.DenyAction {
		return params, nil
	}
	wanted := admission.Reference{Kind: kind.Kind, Namespace: namespace, Name: ref.Name}.String()
	if ref.Name == "" {
		wanted = fmt.Sprintf("%s with the labels %q", kind.Kind, selector)
		if namespace != "" {
			wanted += fmt.Sprintf(" in namespace %q", namespace)
		}
	}
	return nil, fmt.Errorf("there is no %s, and parameterNotFoundAction is Deny", wanted)
}

// candidates returns the objects that are params if they match the selector.
func candidates(ctx context.Context, reader admission.Reader, kind schema.GroupVersionKind, namespace string, ref *v1.ParamRef) ([]runtime.Object, labels.Selector, error) {
	if (ref.Name == "") == (ref.Selector == nil) {
		return nil, nil, errors.New("paramRef needs either a name or a selector")
	}
	if ref.Name != "" {
		obj, err := reader.Get(ctx, kind, namespace, ref.Name)
		if apierrors.IsNotFound(err) {
			return nil, labels.Everything(), nil
		}
		return []runtime.Object{obj}, labels.Everything(), err
	}
	selector, err := metav1.LabelSelectorAsSelector(ref.Selector)
	if err != nil {
		return nil, nil, fmt.Errorf("paramRef.selector: %w", err)
	}
	objects, err := reader.List(ctx, kind, namespace)
	return objects, selector, err
}
