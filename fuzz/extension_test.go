package fuzz_test

import (
	"testing"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/crd"
	"github.com/kubevet/kubevet/fuzz"
)

func TestValidDefinitionAsItsGoType(t *testing.T) {
	cluster, err := kubevet.New(kubevet.Config{Extension: new(crd.Set)})
	if err != nil {
		t.Fatal(err)
	}
	definition, err := fuzz.Valid[apiextensionsv1.CustomResourceDefinition](fuzz.NewGenerator(cluster, 1))
	if err == nil {
		_, err = cluster.Create(definition)
	}
	if err != nil {
		t.Error(err)
	}
}
