package widgets

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/kube-openapi/pkg/common"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/kubevet/kubevet/openapi"
)

// OpenAPIModelName returns the name of the type's definition.
func (Widget) OpenAPIModelName() string { return "com.example.widgets.v1.Widget" }

// OpenAPIModelName returns the name of the type's definition.
func (WidgetList) OpenAPIModelName() string { return "com.example.widgets.v1.WidgetList" }

// Definitions returns the OpenAPI definitions of the types. A larger API would have openapi-gen write them.
func Definitions(ref common.ReferenceCallback) map[string]common.OpenAPIDefinition {
	object := func(description string, properties map[string]spec.Schema) spec.Schema {
		return spec.Schema{SchemaProps: spec.SchemaProps{Type: []string{"object"}, Description: description, Properties: properties}}
	}
	to := func(name string) *spec.Schema { return &spec.Schema{SchemaProps: spec.SchemaProps{Ref: ref(name)}} }
	widget, objectMeta, listMeta := Widget{}.OpenAPIModelName(), metav1.ObjectMeta{}.OpenAPIModelName(), metav1.ListMeta{}.OpenAPIModelName()

	colour := spec.StringProperty().WithDescription("The colour: blue, green or red.")
	colour.AddExtension(openapi.GatesExtension, []any{WidgetColours.String()})
	return map[string]common.OpenAPIDefinition{
		widget: {
			Dependencies: []string{objectMeta},
			Schema: object("A Widget is a thing with a size.", map[string]spec.Schema{
				"apiVersion": *spec.StringProperty(),
				"kind":       *spec.StringProperty(),
				"metadata":   *to(objectMeta),
				"spec": object("What the widget should be like.", map[string]spec.Schema{
					"size":   *spec.Int32Property().WithDescription("The size, from 1 to 10. The default is 1."),
					"colour": *colour,
				}),
				"status": object("What the widget is like.", map[string]spec.Schema{
					"size": *spec.Int32Property().WithDescription("The size that was last measured."),
				}),
			}),
		},
		WidgetList{}.OpenAPIModelName(): {
			Dependencies: []string{widget, listMeta},
			Schema: object("A list of Widgets.", map[string]spec.Schema{
				"apiVersion": *spec.StringProperty(),
				"kind":       *spec.StringProperty(),
				"metadata":   *to(listMeta),
				"items":      *spec.ArrayProperty(to(widget)),
			}),
		},
	}
}
