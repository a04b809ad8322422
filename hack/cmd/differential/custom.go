package main

import (
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/crd"
	"github.com/kubevet/kubevet/internal/generate"
)

// definitionsPerServer is how many random definitions each server gets.
const definitionsPerServer = 40

// useDefinitions makes the source send custom resources, of random definitions or of those at some paths.
func (s *source) useDefinitions(paths string) error {
	var definitions []object
	if paths == "" {
		for i := range definitionsPerServer {
			definition := schemaMaker{s.random}.definition(i)
			s.first = append(s.first, []write{{obj: definition}, {obj: s.own.mutate(definition, generate.Body)}, {obj: s.own.mutate(definition, generate.Body)}})
			if _, err := s.own.cluster.Create(&unstructured.Unstructured{Object: definition}); err == nil {
				definitions = append(definitions, definition)
			}
		}
	} else {
		set, err := crd.Load(strings.Split(paths, ",")...)
		if err != nil {
			return err
		}
		for _, kind := range set.Kinds() {
			definition := set.Definition(kind)
			definition.Spec.Conversion, definition.Status = nil, apiextensionsv1.CustomResourceDefinitionStatus{} // the server is to call no webhook
			definitions = append(definitions, withoutDescriptions(must(runtime.DefaultUnstructuredConverter.ToUnstructured(definition))).(object))
			s.first = append(s.first, []write{{obj: definitions[len(definitions)-1]}})
		}
	}
	set := new(crd.Set)
	s.definitions = map[schema.GroupKind]object{}
	for _, definition := range definitions {
		one := must(crd.New(&unstructured.Unstructured{Object: definition}))
		set, s.definitions[one.Kinds()[0]] = must(set.With(&unstructured.Unstructured{Object: definition})), definition
	}
	s.own.cluster = s.own.cluster.WithExtension(set)
	s.own.Generator = generate.New(s.own.cluster, s.random)
	s.everything = s.own
	s.kinds = slices.DeleteFunc(s.own.Kinds(), func(kind schema.GroupVersionKind) bool { return s.definitions[kind.GroupKind()] == nil })
	return nil
}

// withoutDescriptions leaves out most of a public definition's text, which goes with every request.
func withoutDescriptions(node any) any {
	switch node := node.(type) {
	case []any:
		for _, item := range node {
			withoutDescriptions(item)
		}
	case object:
		if _, isText := node["description"].(string); isText && node["type"] != nil {
			delete(node, "description")
		}
		for _, value := range node {
			withoutDescriptions(value)
		}
	}
	return node
}

// garbled returns a copy of an object with a value of another type, a null or an unknown field, outside its metadata.
func (s *source) garbled(obj object) object {
	obj = runtime.DeepCopyJSON(obj)
	odd := []any{nil, nil, "text", int64(1), 1.5, true, object{}, []any{}, []any{nil}, object{"unknown": nil}}[s.random.Intn(10)]
	var node any = obj
	steps := []any{"spec", "spec", "status"}
	for {
		step := steps[s.random.Intn(len(steps))]
		child := at(node, []any{step})
		if steps = children(child, nil); len(steps) > 0 && s.random.Intn(5) > 0 {
			node = child
			continue
		}
		if list, ok := node.([]any); ok {
			list[step.(int)] = odd
		} else if s.random.Intn(8) == 0 {
			node.(object)["unknown"] = odd
		} else {
			node.(object)[step.(string)] = odd
		}
		return obj
	}
}
