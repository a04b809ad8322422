// Package definition is the strategy of CustomResourceDefinition, around the
// rules of k8s.io/apiextensions-apiserver.
package definition

import (
	"slices"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/equality"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/types/defaults"
	. "github.com/kubevet/kubevet/validation"
)

type crd = v1.CustomResourceDefinition

// Strategy is the strategy of CustomResourceDefinition.
var Strategy = &strategy.Strategy[crd]{
	ClusterScoped: true,
	AnyFinalizer:  true,
	Default:       func(_ defaults.Env, obj *crd) { v1.SetObjectDefaults_CustomResourceDefinition(obj) },
	Status: &strategy.Status[crd]{
		Copy:       func(to, from *crd) { to.Status = from.Status },
		Transition: statusTransition,
	},
	Gates:         gates,
	PrepareCreate: func(_ Cursor, obj *crd) { recordStorageVersion(obj) },
	PrepareUpdate: func(_ Cursor, obj, _ *crd) { recordStorageVersion(obj) },
	Generation:    specChanged,
	Rules:         rules,
	Transition:    transition,
	Warnings:      warnings,
	Canonicalize:  canonicalize,
}

// gates leaves out status.observedGeneration: only a status update can set it,
// and that drops nothing.
func gates(c Cursor, obj *crd) {
	for i := range obj.Spec.Versions {
		c := c.Field("spec").Field("versions").Index(i)
		Gated(c.Field("selectableFields"), featuregates.CustomResourceFieldSelectors, &obj.Spec.Versions[i].SelectableFields)
	}
	if c.Enabled(featuregates.CRDValidationRatcheting) {
		return
	}
	eachSchema(c, obj, func(c Cursor, schema *v1.JSONSchemaProps) {
		for i := range schema.XValidations {
			c := c.Field("x-kubernetes-validations").Index(i)
			Gated(c.Field("optionalOldSelf"), featuregates.CRDValidationRatcheting, &schema.XValidations[i].OptionalOldSelf)
		}
	})
}

// recordStorageVersion keeps the list of the versions that objects may be stored in.
func recordStorageVersion(obj *crd) {
	i := slices.IndexFunc(obj.Spec.Versions, func(version v1.CustomResourceDefinitionVersion) bool { return version.Storage })
	if stored := obj.Status.StoredVersions; i >= 0 && !slices.Contains(stored, obj.Spec.Versions[i].Name) {
		obj.Status.StoredVersions = append(slices.Clip(stored), obj.Spec.Versions[i].Name)
	}
}

// specChanged compares in the library's form, where the spelling of JSON values does not count.
func specChanged(obj, old *crd) bool {
	now, _ := internal(obj)
	before, _ := internal(old)
	return !equality.Semantic.DeepEqual(now.Spec, before.Spec)
}

// canonicalize gives obj what a trip through the library's form does to it.
func canonicalize(obj *crd) {
	var stored crd
	if in, err := internal(obj); err == nil && v1.Convert_apiextensions_CustomResourceDefinition_To_v1_CustomResourceDefinition(in, &stored, nil) == nil {
		obj.Spec = stored.Spec
	}
}

// internal returns obj in the library's form, sharing memory. With an error, that is incomplete.
func internal(obj *crd) (*apiextensions.CustomResourceDefinition, error) {
	var out apiextensions.CustomResourceDefinition
	return &out, v1.Convert_v1_CustomResourceDefinition_To_apiextensions_CustomResourceDefinition(obj, &out, nil)
}
