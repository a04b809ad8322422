package store

import (
	"slices"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/crd"
)

// adoptDefinitions starts the store with a set, whose compiled schemas it shares.
func (s *Store) adoptDefinitions(set *crd.Set) error {
	for _, kind := range set.Kinds() {
		obj, err := s.established(set.Definition(kind))
		if err != nil {
			return err
		}
		s.keep(definitionResource, obj, nil)
	}
	s.define(set)
	return nil
}

// putDefinition serves a definition's kind at once, where a server takes a moment.
func (s *Store) putDefinition(resource Resource, obj, old *Object) (*Object, error) {
	set, err := s.definitions.With(obj)
	if err != nil {
		return nil, apierrors.NewConflict(resource.GroupResource(), obj.GetName(), err)
	}
	definition := set.Definition(definedBy(obj))
	if obj, err = s.established(definition); err != nil {
		return nil, err
	}
	s.define(set)
	s.migrate(definedBy(obj), definition)
	return s.keep(resource, obj, old), nil
}

// migrate moves the objects of a version that a definition has dropped to its
// storage version, where a server has had them all along.
func (s *Store) migrate(shelf schema.GroupKind, definition *apiextensionsv1.CustomResourceDefinition) {
	storage, err := apihelpers.GetCRDStorageVersion(definition)
	if err != nil || definition.Spec.Conversion.Strategy != apiextensionsv1.NoneConverter {
		return
	}
	for key, obj := range s.objects[shelf] {
		holds := func(v apiextensionsv1.CustomResourceDefinitionVersion) bool {
			return v.Name == obj.GroupVersionKind().Version
		}
		if !slices.ContainsFunc(definition.Spec.Versions, holds) {
			moved := obj.DeepCopy()
			moved.SetGroupVersionKind(shelf.WithVersion(storage))
			s.objects[shelf][key] = moved
		}
	}
}

// established takes over a definition, and returns it with the status that clients wait for.
func (s *Store) established(definition *apiextensionsv1.CustomResourceDefinition) (*Object, error) {
	definition.Status.AcceptedNames = definition.Spec.Names
	for _, condition := range []apiextensionsv1.CustomResourceDefinitionCondition{
		{Type: apiextensionsv1.NamesAccepted, Reason: "NoConflicts", Message: "no conflicts found"},
		{Type: apiextensionsv1.Established, Reason: "InitialNamesAccepted", Message: "the initial names have been accepted"},
	} {
		if apihelpers.FindCRDCondition(definition, condition.Type) == nil {
			condition.Status, condition.LastTransitionTime = apiextensionsv1.ConditionTrue, s.env.Now()
			definition.Status.Conditions = append(definition.Status.Conditions, condition)
		}
	}
	return Encode(definition, definitionResource.Kind)
}

// undefine stops serving a definition's kind, and removes its objects.
func (s *Store) undefine(definition *Object) {
	resource := Resource{shelf: definedBy(definition)}
	for _, obj := range s.sorted(resource) {
		s.remove(resource, obj)
	}
	s.endWatches(resource.shelf)
	s.define(s.definitions.Without(definition.GetName()))
}

func definedBy(definition *Object) schema.GroupKind {
	group, _, _ := unstructured.NestedString(definition.Object, "spec", "group")
	kind, _, _ := unstructured.NestedString(definition.Object, "spec", "names", "kind")
	return schema.GroupKind{Group: group, Kind: kind}
}

func (s *Store) define(set *crd.Set) {
	s.definitions, s.cluster, s.custom = set, s.cluster.WithExtension(set), nil
	for _, kind := range set.Kinds() {
		spec := set.Definition(kind).Spec
		for _, version := range slices.DeleteFunc(spec.Versions, func(v apiextensionsv1.CustomResourceDefinitionVersion) bool { return !v.Served }) {
			r := Resource{
				Kind: kind.WithVersion(version.Name), Plural: spec.Names.Plural, Namespaced: spec.Scope != apiextensionsv1.ClusterScoped,
				shelf: kind, custom: true,
			}
			for _, field := range version.SelectableFields {
				r.selectable = append(r.selectable, strings.TrimPrefix(field.JSONPath, "."))
			}
			s.custom = append(s.custom, r)
		}
	}
}
