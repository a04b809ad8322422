package openapi

import (
	"slices"
	"strings"

	"k8s.io/kube-openapi/pkg/common"
)

// parametersOf returns the parameters that every operation on a path has.
func parametersOf(path string) []common.Parameter {
	all := []common.Parameter{parameter{name: "pretty", description: "Set to true to have the response indented.", dataType: "string", kind: common.QueryParameterKind}}
	for _, p := range [...]parameter{
		{name: "name", description: "The name of the object."},
		{name: "namespace", description: "The namespace of the objects."},
		{name: "path", description: "The path to ask the target for."},
	} {
		if strings.Contains(path, "{"+p.name+"}") {
			p.dataType, p.kind, p.required = "string", common.PathParameterKind, true
			all = append(all, p)
		}
	}
	return all
}

// query returns the plain fields of a type of options as query parameters.
func (w *pathWriter) query(options string, except ...string) (all []common.Parameter) {
	for _, f := range w.model.Definition(options).Fields {
		if f.Type.IsReference() || f.Name == "kind" || f.Name == "apiVersion" || slices.Contains(except, f.Name) {
			continue
		}
		dataType, _ := f.Type.Leaf().Primitive()
		all = append(all, parameter{name: f.Name, description: descriptions()[fieldName{options, f.Name}], dataType: dataType, kind: common.QueryParameterKind})
	}
	return all
}

// reads gives a route a body, and the codes besides 200 that it may succeed with.
func (r *route) reads(body modelName, required bool, codes ...int) {
	r.request, r.codes = body, codes
	r.parameters = append(r.parameters, parameter{name: "body", kind: common.BodyParameterKind, required: required})
}
