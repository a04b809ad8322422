package crd_test

import (
	"errors"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"sigs.k8s.io/yaml"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/crd"
)

func TestSkippedRulesComeAfterTheirCauses(t *testing.T) {
	read := func(text string) *unstructured.Unstructured {
		obj := &unstructured.Unstructured{}
		if err := yaml.Unmarshal([]byte(text), obj); err != nil {
			t.Fatal(err)
		}
		return obj
	}
	set, err := crd.New(read(`{apiVersion: apiextensions.k8s.io/v1, kind: CustomResourceDefinition, metadata: {name: dials.example.com},
  spec: {group: example.com, scope: Cluster, names: {kind: Dial, plural: dials}, versions: [{name: v1, served: true, storage: true,
    schema: {openAPIV3Schema: {type: object, properties: {size: {type: integer}}, x-kubernetes-validations: [{rule: "true"}]}}}]}}`))
	if err != nil {
		t.Fatal(err)
	}
	cluster, err := kubevet.New(kubevet.Config{Extension: set})
	if err != nil {
		t.Fatal(err)
	}
	for _, rest := range []string{"metadata: {name: a}, size: large", "metadata: {}", "metadata: {name: a, ownerReferences: [{}]}, size: large"} {
		_, err := cluster.Create(read("{apiVersion: example.com/v1, kind: Dial, " + rest + "}"))
		refusal, _ := errors.AsType[*kubevet.Error](err)
		if refusal == nil || len(refusal.Errors) < 2 || refusal.Errors[len(refusal.Errors)-1].Origin != "customResource.rulesSkipped" {
			t.Errorf("%s: got %v", rest, err)
		}
	}
}
