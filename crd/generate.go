package crd

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/crd/internal/breaking"
	"github.com/kubevet/kubevet/crd/internal/structural"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/apimodel"
	"github.com/kubevet/kubevet/registry"
)

// Options say which definition [Generate] is to make of a kind.
type Options struct {
	// Gates has the kind's own gates, and the release that has to accept the
	// definition. A field whose gate is off is left out.
	Gates featuregates.Set
	// Webhook is where a server has the versions converted. A kind needs one unless all its versions have the same fields.
	Webhook *apiextensionsv1.WebhookClientConfig
	// Annotations are the definition's. A group under k8s.io needs api-approved.kubernetes.io.
	Annotations map[string]string
}

// Generate returns the CustomResourceDefinition of a kind from registry.Define, or
// says why a server would refuse it.
//
// It has what the kind's schemas say. What the strategy checks in Go reaches it only
// as far as the fields' tags state the same, which crdtest.CheckStrategy tests.
func Generate(kind registry.Kind, options Options) (*apiextensionsv1.CustomResourceDefinition, error) {
	if err := kind.Err(); err != nil {
		return nil, fmt.Errorf("crd: %w", err)
	}
	definition := &apiextensionsv1.CustomResourceDefinition{
		ObjectMeta: metav1.ObjectMeta{Name: kind.Plural + "." + kind.Group, Annotations: maps.Clone(options.Annotations)},
		Spec: apiextensionsv1.CustomResourceDefinitionSpec{
			Group: kind.Group, Scope: apiextensionsv1.ClusterScoped,
			Names: apiextensionsv1.CustomResourceDefinitionNames{
				Kind: kind.Kind, ListKind: kind.ListKind, Plural: kind.Plural, Singular: kind.Singular,
				ShortNames: slices.Clone(kind.ShortNames), Categories: slices.Clone(kind.Categories),
			},
		},
	}
	if definition.SetGroupVersionKind(definitionKind); kind.Namespaced {
		definition.Spec.Scope = apiextensionsv1.NamespaceScoped
	}
	for _, v := range kind.Versions {
		version, err := versionOf(v, options.Gates)
		if err != nil {
			return nil, fmt.Errorf("crd: version %s of %s: %w", v.GVK.Version, kind.Kind, err)
		}
		if definition.Spec.Versions = append(definition.Spec.Versions, version); options.Webhook == nil && !sameFields(version, definition.Spec.Versions[0]) {
			return nil, fmt.Errorf("crd: the versions %s and %s of %s differ, so the Options need a Webhook to convert them", kind.Versions[0].GVK.Version, version.Name, kind.Kind)
		}
	}
	separateSelectableFields(definition.Spec.Versions)
	if options.Webhook != nil {
		definition.Spec.Conversion = &apiextensionsv1.CustomResourceConversion{
			Strategy: apiextensionsv1.WebhookConverter,
			Webhook:  &apiextensionsv1.WebhookConversion{ClientConfig: options.Webhook.DeepCopy(), ConversionReviewVersions: []string{"v1"}},
		}
	}
	cluster, err := kubevet.New(kubevet.Config{Release: options.Gates.Release().String(), Extension: new(Set)})
	if err == nil {
		_, err = cluster.Create(definition)
	}
	if err != nil {
		return nil, fmt.Errorf("crd: a server would refuse the definition of %s: %w", kind.Kind, err)
	}
	return definition, nil
}

func versionOf(v *registry.Version, gates featuregates.Set) (version apiextensionsv1.CustomResourceDefinitionVersion, err error) {
	if v.Schema == nil || v.Storage == nil {
		return version, errors.New("the kind was not made by registry.Define")
	}
	top := structural.Inline(v.Describe())
	for _, gated := range v.GatedFields(gates) {
		if !gates.Enabled(gated.Gate) {
			apimodel.EditField(top, gated.Path, apimodel.RemoveField)
		}
	}
	version = apiextensionsv1.CustomResourceDefinitionVersion{Name: v.GVK.Version, Served: true, Storage: v == v.Storage, Schema: &apiextensionsv1.CustomResourceValidation{}}
	text, err := json.Marshal(top)
	if err == nil {
		err = json.Unmarshal(text, &version.Schema.OpenAPIV3Schema)
	}

	left := apimodel.Description{Name: "top", Own: map[string]*spec.Schema{"top": top}}
	for _, column := range v.Columns {
		if left.Reaches(column.JSONPath) {
			version.AdditionalPrinterColumns = append(version.AdditionalPrinterColumns, apiextensionsv1.CustomResourceColumnDefinition(column))
		}
	}
	for _, name := range v.SelectableFields {
		if left.Reaches(name) {
			version.SelectableFields = append(version.SelectableFields, apiextensionsv1.SelectableField{JSONPath: "." + name})
		}
	}
	var subresources apiextensionsv1.CustomResourceSubresources
	if slices.Contains(v.Strategy.SubresourceNames(), "status") {
		subresources.Status, version.Subresources = &apiextensionsv1.CustomResourceSubresourceStatus{}, &subresources
	}
	if scale := v.ScaleFields; scale.Wanted != "" && left.Reaches(scale.Wanted) {
		if scale.Observed == "" {
			return version, errors.New("the Observed of its Scale has to be the value of one field of the status")
		}
		subresources.Scale, version.Subresources = &apiextensionsv1.CustomResourceSubresourceScale{SpecReplicasPath: "." + scale.Wanted, StatusReplicasPath: "." + scale.Observed}, &subresources
		if scale.Selector != "" {
			subresources.Scale.LabelSelectorPath = new("." + scale.Selector)
		}
	}
	return version, err
}

// separateSelectableFields gets round a fault of the server, which refuses versions that all have the
// same list of selectable fields unless they also have the same schema. Another order will do.
// A single field has none, and is then left out of the last version.
func separateSelectableFields(versions []apiextensionsv1.CustomResourceDefinitionVersion) {
	hub, last := versions[0], &versions[len(versions)-1]
	type version = apiextensionsv1.CustomResourceDefinitionVersion
	if slices.ContainsFunc(versions, func(v version) bool { return !slices.Equal(v.SelectableFields, hub.SelectableFields) }) ||
		!slices.ContainsFunc(versions, func(v version) bool { return !reflect.DeepEqual(v.Schema, hub.Schema) }) {
		return
	}
	if slices.Reverse(last.SelectableFields); len(last.SelectableFields) == 1 {
		last.SelectableFields = nil
	}
}

// sameFields reports whether an object of one version is one of the other as it stands.
func sameFields(a, b apiextensionsv1.CustomResourceDefinitionVersion) bool {
	var same func(a, b *apiextensionsv1.JSONSchemaProps) bool
	same = func(a, b *apiextensionsv1.JSONSchemaProps) bool {
		return a == b || a != nil && b != nil && a.Type == b.Type && same(breaking.Inner(a), breaking.Inner(b)) &&
			maps.EqualFunc(a.Properties, b.Properties, func(a, b apiextensionsv1.JSONSchemaProps) bool { return same(&a, &b) })
	}
	return same(a.Schema.OpenAPIV3Schema, b.Schema.OpenAPIV3Schema)
}
