package registry

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"net/http"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	k8svalidation "k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/kube-openapi/pkg/common"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/apimodel"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/types"
	"github.com/kubevet/kubevet/types/defaults"
	"github.com/kubevet/kubevet/validation"
)

// A Definition describes a kind of your own. T is its struct in the version that
// the rules are written for and that objects are stored in: the hub. Like any API
// type, it embeds metav1.TypeMeta and metav1.ObjectMeta, and has a DeepCopyObject method.
type Definition[T any] struct {
	// Resource is the group, the hub's version and the plural.
	Resource schema.GroupVersionResource
	Strategy *strategy.Strategy[T]
	// Kind is the name of T, unless it is set.
	Kind string
	// Spokes are the further versions.
	Spokes []Spoke

	ShortNames, Categories []string
	// SelectableFields are paths such as "spec.colour", each to a string, an integer
	// or a boolean. A spoke has those that are at the same path in it.
	SelectableFields []string
	// Columns have paths in the hub. A spoke has those that are at the same path in it.
	Columns []Column
	Policy  Policy

	// Gates are those that the strategy asks about and has no Gated line for. List
	// a gate as [featuregates.Gate.At] returns it to fix the version of your component.
	Gates []featuregates.Gate
	// OpenAPI is the function that openapi-gen has written for the types. Without
	// it the schemas come from the types themselves, and from their fields' tags.
	OpenAPI common.GetOpenAPIDefinitions
}

// Define returns the kind of a definition, for kubevet.Config's Kinds and for the
// packages openapi, crd and apiserver. Each of those reports a mistake in the
// definition, which is also the kind's [Kind.Err].
func Define[T any](d Definition[T]) Kind {
	name := schema.GroupKind{Group: d.Resource.Group, Kind: cmp.Or(d.Kind, reflect.TypeFor[T]().Name())}
	kind := &Kind{
		GroupKind: name, StoredAs: name,
		Plural: d.Resource.Resource, Singular: strings.ToLower(name.Kind), ListKind: name.Kind + "List",
		ShortNames: slices.Clone(d.ShortNames), Categories: slices.Clone(d.Categories),
	}
	kind.Serves = kind.servesDefined
	if err := d.build(kind); err != nil {
		kind.mistake = fmt.Errorf("the definition of %s: %w", name, err)
	}
	return *kind
}

func (d *Definition[T]) build(kind *Kind) (err error) {
	hub := newSpoke[T, T](d.Resource.Version, nil, nil)
	if err := d.check(kind, &hub); err != nil {
		return err
	}
	kind.Namespaced = d.Strategy.Namespaced()
	if d.Strategy.Default != nil {
		hub.setDefaults = func(env defaults.Env, obj runtime.Object) { d.Strategy.Default(env, any(obj).(*T)) }
		kind.hubDefaults = hub.setDefaults
	}
	for _, spoke := range append([]Spoke{hub}, d.Spokes...) {
		v := kind.AddVersion(spoke.name)
		t, err := newDefinedType(v, spoke, d.OpenAPI)
		if err != nil {
			return err
		}
		v.Codec, v.Schema, v.newList, v.Policy = t, t, spoke.newList, d.Policy
		v.Storage = kind.Versions[0]
		v.ViaHub, v.Strategy = v != v.Storage, withListKeys{d.Strategy, listKeysOf(v.Storage.Describe())}
		if err := errors.Join(v.setSelectable(d.SelectableFields), v.setColumns(d.Columns), t.checkConversions()); err != nil {
			return err
		}
	}

	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("its strategy's Gates or Scale panics on an object that has every field set: %v", cause)
		}
	}()
	return errors.Join(kind.findGates(d.Gates), kind.findScale())
}

// check looks at all that can be judged before any type is described.
func (d *Definition[T]) check(kind *Kind, hub *Spoke) error {
	var errs []error
	named := func(what, name string, problems []string) {
		if len(problems) > 0 {
			errs = append(errs, fmt.Errorf("its %s %q is not valid: %s", what, name, problems[0]))
		}
	}
	named("Resource.Group", kind.Group, k8svalidation.IsDNS1123Subdomain(kind.Group))
	named("Resource.Resource", kind.Plural, k8svalidation.IsDNS1035Label(kind.Plural))
	named("Kind, in lower case,", kind.Singular, k8svalidation.IsDNS1035Label(kind.Singular))
	for _, name := range slices.Concat(kind.ShortNames, kind.Categories) {
		named("short name or category", name, k8svalidation.IsDNS1035Label(name))
	}
	versions := append([]Spoke{*hub}, d.Spokes...)
	for i, v := range versions {
		if v.goType == nil {
			return errors.New("one of its Spokes is empty; make it with SpokeOf, ConvertibleSpoke or SchemeSpoke")
		}
		named("version", v.name, k8svalidation.IsDNS1035Label(v.name))
		errs = append(errs, v.check(hub.goType))
		for _, earlier := range versions[:i] {
			if earlier.name == v.name {
				errs = append(errs, fmt.Errorf("it has the version %s twice", v.name))
			} else if earlier.goType == v.goType {
				errs = append(errs, fmt.Errorf("its versions %s and %s are both a %s, and each needs a Go type of its own", earlier.name, v.name, v.goType))
			}
		}
	}
	if d.Strategy == nil {
		return errors.Join(append(errs, errors.New("it has no Strategy"))...)
	}
	if status := d.Strategy.Status; status != nil && status.Copy == nil {
		errs = append(errs, errors.New("its strategy has a Status without a Copy"))
	}
	for _, name := range slices.Sorted(maps.Keys(d.Strategy.Subresources)) {
		named("subresource", name, k8svalidation.IsDNS1123Label(name))
		if name == "scale" || name == "status" && d.Strategy.Status != nil {
			errs = append(errs, fmt.Errorf("its subresource %q cannot be among the Subresources, since the strategy has a field for it", name))
		} else if d.Strategy.Subresources[name] == nil {
			errs = append(errs, fmt.Errorf("its subresource %q is nil", name))
		}
	}
	return errors.Join(errs...)
}

func (k *Kind) servesDefined(_ types.API, name, subresource string) (warning string, err error) {
	var names []string
	for _, v := range k.Versions {
		switch names = append(names, v.GVK.Version); {
		case v.GVK.Version != name:
		case subresource == "" || slices.Contains(v.Strategy.SubresourceNames(), subresource) && (subresource != "scale" || v.Scale != nil):
			return "", nil
		default:
			return "", &Error{Code: http.StatusNotFound, Rule: "request.subresource", Field: "apiVersion", Value: v.APIVersion,
				Message: fmt.Sprintf("%s %s has no subresource %q", v.APIVersion, k.Kind, subresource)}
		}
	}
	return "", &Error{Code: http.StatusNotFound, Rule: "request.unknownVersion", Field: "apiVersion", Value: k.Group + "/" + name,
		Message: fmt.Sprintf("%s has no version %q; it has %s", k.GroupKind, name, strings.Join(names, ", "))}
}

// withListKeys tells a strategy the keys of its map lists, so that it ratchets by them.
type withListKeys struct {
	strategy.Kind
	keys func(path []string) []string
}

func listKeysOf(d apimodel.Description) func([]string) []string {
	return func(path []string) []string {
		if list, _, _ := d.Field(path); list != nil {
			return apimodel.ListKeys(list)
		}
		return nil
	}
}

func (s withListKeys) Write(req validation.Request, obj, old runtime.Object) validation.Report {
	req.ListKeys = s.keys
	return s.Kind.Write(req, obj, old)
}

func (s withListKeys) Step(step strategy.Step, req validation.Request, obj, old runtime.Object) validation.Report {
	req.ListKeys = s.keys
	return s.Kind.Step(step, req, obj, old)
}
