package openapi

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"

	"k8s.io/apimachinery/pkg/util/yaml"
	"k8s.io/kube-openapi/pkg/validation/spec"
)

// ErrNoSchema is the error for a file that holds nothing to lint.
var ErrNoSchema = errors.New("found no schema: expected an OpenAPI v2 or v3 document, or a CustomResourceDefinition")

// LintDocument is [Lint] for a JSON or YAML file that holds OpenAPI v2 or v3
// documents, or CustomResourceDefinitions. Other Kubernetes objects beside them
// are passed over, but a file with no schema at all is [ErrNoSchema].
func LintDocument(data []byte) ([]Finding, error) {
	var findings []Finding
	found := false
	decoder := yaml.NewYAMLOrJSONDecoder(bytes.NewReader(data), len(data))
	for n := 1; ; n++ {
		var text json.RawMessage
		err := decoder.Decode(&text)
		if errors.Is(err, io.EOF) {
			break
		}
		var schemas map[string]*spec.Schema
		if err == nil && len(text) > 0 {
			schemas, err = schemasIn(text)
		}
		if err != nil {
			return nil, fmt.Errorf("document %d: %w", n, err)
		}
		found = found || len(schemas) > 0
		findings = append(findings, Lint(schemas)...)
	}
	if !found {
		return nil, ErrNoSchema
	}
	return findings, nil
}

func schemasIn(text []byte) (map[string]*spec.Schema, error) {
	if !bytes.HasPrefix(text, []byte("{")) && string(text) != "null" {
		return nil, errors.New("not an OpenAPI document or a Kubernetes object, but a list or a single value")
	}
	var document struct {
		Definitions map[string]*spec.Schema
		Components  struct{ Schemas map[string]*spec.Schema }

		Kind     string
		Metadata struct{ Name string }
		Spec     json.RawMessage
		Items    json.RawMessage
	}
	if err := json.Unmarshal(text, &document); err != nil {
		return nil, fmt.Errorf("not an OpenAPI document or a Kubernetes object: %w", err)
	}
	switch document.Kind {
	case "CustomResourceDefinition":
		return customSchemas(document.Metadata.Name, document.Spec)
	case "CustomResourceDefinitionList", "List":
		return listedSchemas(document.Items)
	}
	if document.Definitions != nil {
		return document.Definitions, nil
	}
	return document.Components.Schemas, nil
}

func customSchemas(name string, text []byte) (map[string]*spec.Schema, error) {
	var crd struct {
		Versions []struct {
			Name   string
			Schema struct{ OpenAPIV3Schema *spec.Schema }
		}
	}
	if err := json.Unmarshal(text, &crd); err != nil {
		return nil, fmt.Errorf("the spec of CustomResourceDefinition %s: %w", name, err)
	}
	schemas := map[string]*spec.Schema{}
	for _, version := range crd.Versions {
		if version.Schema.OpenAPIV3Schema == nil {
			return nil, fmt.Errorf("version %s of CustomResourceDefinition %s has no schema.openAPIV3Schema", version.Name, name)
		}
		schemas[name+"/"+version.Name] = version.Schema.OpenAPIV3Schema
	}
	return schemas, nil
}

func listedSchemas(text []byte) (map[string]*spec.Schema, error) {
	var items []json.RawMessage
	if err := json.Unmarshal(text, &items); err != nil {
		return nil, fmt.Errorf("the items of the list: %w", err)
	}
	all := map[string]*spec.Schema{}
	for i, item := range items {
		schemas, err := schemasIn(item)
		if err != nil {
			return nil, fmt.Errorf("items[%d]: %w", i, err)
		}
		maps.Copy(all, schemas)
	}
	return all, nil
}
