package crd_test

import (
	"errors"
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/crd"
)

const widgets = `
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: {name: widgets.example.com}
spec:
  group: example.com
  scope: Namespaced
  names: {kind: Widget, plural: widgets}
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              min: {type: integer, default: 1}
              max: {type: integer}
            x-kubernetes-validations:
            - {rule: self.min <= self.max, message: min is above max}
`

func Example() {
	definitions := must(crd.New(object(widgets)))
	cluster := must(kubevet.New(kubevet.Config{Extension: definitions}))

	result := must(cluster.Create(object("{apiVersion: example.com/v1, kind: Widget, metadata: {name: a}, spec: {max: 3}}")))
	fmt.Println(result.Object.(*unstructured.Unstructured).Object["spec"])

	_, err := cluster.Create(object("{apiVersion: example.com/v1, kind: Widget, metadata: {name: b}, spec: {max: 0}}"))
	if refusal, ok := errors.AsType[*kubevet.Error](err); ok {
		fmt.Println(refusal.Errors[0].Field, refusal.Errors[0].Detail, refusal.Errors[0].Origin)
	}

	_, err = cluster.Create(object("{apiVersion: example.com/v1, kind: Gadget, metadata: {name: c}}"))
	fmt.Println(kubevet.IsUnknownKind(err))
	// Output:
	// map[max:3 min:1]
	// spec min is above max customResource.rule
	// true
}

func object(text string) *unstructured.Unstructured {
	obj := &unstructured.Unstructured{}
	if err := obj.UnmarshalJSON(must(yaml.YAMLToJSON([]byte(text)))); err != nil {
		panic(err)
	}
	return obj
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
