package store

import (
	"errors"
	"fmt"
	"net/http"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"

	"github.com/kubevet/kubevet/internal/extension"
	"github.com/kubevet/kubevet/types"
)

// A Resource is one served version of a kind.
type Resource struct {
	Kind       schema.GroupVersionKind
	Plural     string
	Namespaced bool

	shelf      schema.GroupKind // where its objects are kept, in whichever version or group they were sent
	custom     bool
	selectable []string // the fields that a selector may name, besides the name and the namespace
}

// The kinds that the store treats in a way of their own.
var (
	definitionKind = schema.GroupKind{Group: "apiextensions.k8s.io", Kind: "CustomResourceDefinition"}
	apiServiceKind = schema.GroupKind{Group: "apiregistration.k8s.io", Kind: "APIService"}
	serviceKind    = schema.GroupKind{Kind: "Service"}
	podKind        = schema.GroupKind{Kind: "Pod"}
	namespaceKind  = schema.GroupKind{Kind: "Namespace"}

	definitionResource = Resource{Kind: definitionKind.WithVersion("v1"), Plural: "customresourcedefinitions", shelf: definitionKind}
)

// GroupVersionResource returns the name of the resource in URLs.
func (r Resource) GroupVersionResource() schema.GroupVersionResource {
	return r.Kind.GroupVersion().WithResource(r.Plural)
}

// GroupResource returns the name of the resource in errors.
func (r Resource) GroupResource() schema.GroupResource {
	return r.GroupVersionResource().GroupResource()
}

func (r Resource) is(kind schema.GroupKind) bool { return r.shelf == kind }

func builtinResources(api types.API) []Resource {
	resources := []Resource{definitionResource, {Kind: apiServiceKind.WithVersion("v1"), Plural: "apiservices", shelf: apiServiceKind}}
	for _, served := range api.Resources() {
		gvk := served.GroupVersionKind()
		if gvk.GroupKind() == definitionKind || gvk.GroupKind() == apiServiceKind {
			continue
		}
		r := Resource{Kind: gvk, Plural: served.GroupVersionResource().Resource, Namespaced: served.Namespaced(), shelf: gvk.GroupKind()}
		r.selectable = selectableFields[r.GroupResource().String()]
		if kind := types.KindNamed(gvk); kind != nil {
			r.shelf = kind.Hub().GroupVersionKind().GroupKind()
		}
		resources = append(resources, r)
	}
	return resources
}

// Resources returns all that is served now, and its API versions with the most stable first.
func (s *Store) Resources() ([]Resource, []schema.GroupVersion) {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.resources()
}

func (s *Store) resources() (all []Resource, versions []schema.GroupVersion) {
	all = slices.Concat(s.builtin, s.custom)
	for _, r := range all {
		if !slices.Contains(versions, r.Kind.GroupVersion()) {
			versions = append(versions, r.Kind.GroupVersion())
		}
	}
	slices.SortStableFunc(versions, func(a, b schema.GroupVersion) int {
		return version.CompareKubeAwareVersionStrings(b.Version, a.Version)
	})
	return all, versions
}

func (s *Store) find(match func(Resource) bool) (Resource, bool) {
	if i := slices.IndexFunc(s.builtin, match); i >= 0 {
		return s.builtin[i], true
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if i := slices.IndexFunc(s.custom, match); i >= 0 {
		return s.custom[i], true
	}
	return Resource{}, false
}

// ResourceNamed returns a served resource, or the 404 of a URL that leads nowhere.
func (s *Store) ResourceNamed(gvr schema.GroupVersionResource) (Resource, error) {
	if r, ok := s.find(func(r Resource) bool { return r.GroupVersionResource() == gvr }); ok {
		return r, nil
	}
	return Resource{}, statusError(http.StatusNotFound, metav1.StatusReasonNotFound,
		"the cluster does not serve %s of %s: a built-in resource needs a release and gates that have it, and a custom one its CustomResourceDefinition",
		gvr.Resource, gvr.GroupVersion())
}

// ResourceOf returns the served resource of a kind, or the error of a RESTMapper that has none.
func (s *Store) ResourceOf(gvk schema.GroupVersionKind) (Resource, error) {
	if r, ok := s.find(func(r Resource) bool { return r.Kind == gvk }); ok {
		return r, nil
	}
	_, why := s.Cluster().API().Resource(gvk)
	noMatch := &meta.NoKindMatchError{GroupKind: gvk.GroupKind(), SearchedVersions: []string{gvk.Version}}
	if notServed, ok := errors.AsType[*types.NotServedError](why); ok && notServed.Reason == types.UnknownGroup {
		why = errors.New("the cluster has no CustomResourceDefinition that serves it")
	}
	return Resource{}, fmt.Errorf("%w: %w", noMatch, why)
}

// inVersion returns a kept object as a resource shows it. The caller must not change it.
func (s *Store) inVersion(r Resource, obj *Object) (*Object, error) {
	if r.custom {
		return s.customInVersion(r, obj)
	}
	if obj.GroupVersionKind() == r.Kind {
		return obj, nil
	}
	result, err := s.cluster.Convert(obj, r.Kind.GroupVersion().String())
	if err != nil {
		return nil, err
	}
	return result.Object.(*Object), nil
}

// customInVersion also prunes and defaults by the definition as it is now.
func (s *Store) customInVersion(r Resource, obj *Object) (*Object, error) {
	kind, err := s.definitions.Find(extension.Query{Env: s.env, Object: blank(r.Kind)})
	if kind == nil {
		return nil, statusError(http.StatusNotFound, metav1.StatusReasonNotFound, "%s of %s are served no longer", r.Plural, r.Kind.GroupVersion())
	}
	var read runtime.Object
	if err == nil {
		read, err = kind.ReadStored(obj)
	}
	if err != nil {
		return nil, apierrors.NewInternalError(fmt.Errorf("reading %s %q: %w", r.Kind.Kind, obj.GetName(), err))
	}
	return kind.Export(read).(*Object), nil
}

// checkSubresource fails unless the request's subresource, if it has one, is served.
func (s *Store) checkSubresource(r Request) (err error) {
	switch {
	case r.Subresource == "":
	case r.Resource.custom || r.Resource.is(definitionKind) || r.Resource.is(apiServiceKind):
		_, err = s.definitions.Find(extension.Query{Env: s.env, Object: blank(r.Resource.Kind), Subresource: r.Subresource})
	default:
		err = s.cluster.API().Subresource(r.Resource.Kind, r.Subresource)
	}
	if err != nil {
		return statusError(http.StatusNotFound, metav1.StatusReasonNotFound, "%v", err)
	}
	return nil
}

func statusError(code int32, reason metav1.StatusReason, format string, args ...any) *apierrors.StatusError {
	return &apierrors.StatusError{ErrStatus: metav1.Status{Status: metav1.StatusFailure, Code: code, Reason: reason, Message: fmt.Sprintf(format, args...)}}
}
