package registry

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/util/jsonpath"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/kubevet/kubevet/internal/kube/apimodel"
)

// A fieldAlias says where a selectable field is, if its name is not its path,
// and what it counts as if JSON leaves it out.
type fieldAlias struct {
	paths []string // the first that is set counts
	zero  string
}

var builtinFieldAliases = map[string]fieldAlias{
	"source":             {paths: []string{"source.component", "reportingComponent"}},
	"spec.hostNetwork":   {paths: []string{"spec.hostNetwork"}, zero: "false"},
	"spec.unschedulable": {paths: []string{"spec.unschedulable"}, zero: "false"},
	"status.successful":  {paths: []string{"status.succeeded"}, zero: "0"},
}

// Selectable reports whether a field selector may name a field.
func (v *Version) Selectable(field string) bool {
	return field == "metadata.name" || field == "metadata.namespace" || slices.Contains(v.SelectableFields, field)
}

// FieldValue returns a selectable field of an encoded object, as a field selector sees it.
func (v *Version) FieldValue(content map[string]any, field string) string {
	alias, ok := v.fieldAliases[field]
	if !ok {
		alias.paths = []string{field}
	}
	for _, path := range alias.paths {
		if value, _, _ := unstructured.NestedFieldNoCopy(content, strings.Split(path, ".")...); value != nil && value != "" {
			return fmt.Sprint(value)
		}
	}
	return alias.zero
}

// setSelectable gives a version of a defined kind those of the fields that it has. The hub has to have all.
func (v *Version) setSelectable(fields []string) error {
	for _, name := range fields {
		name = strings.TrimPrefix(name, ".")
		switch field := v.scalarAt(strings.Split(name, ".")); {
		case field != nil && slices.ContainsFunc([]string{"string", "integer", "boolean"}, field.Type.Contains) && !strings.HasPrefix(name, "metadata."):
			v.SelectableFields = append(v.SelectableFields, name)
		case !v.ViaHub:
			return fmt.Errorf("its selectable field %q is no string, integer or boolean outside its metadata and its lists", name)
		}
	}
	return nil
}

// scalarAt returns the field at a path that leads through no list or map, or nil.
func (v *Version) scalarAt(path []string) (field *spec.Schema) {
	for i := range path {
		if field, _, _ = v.Describe().Field(path[:i+1]); field == nil || apimodel.Innermost(field) != field {
			return nil
		}
	}
	return field
}

// setColumns is [Version.setSelectable] for columns.
func (v *Version) setColumns(columns []Column) error {
	for _, column := range columns {
		_, malformed := jsonpath.Parse(column.Name, "{"+column.JSONPath+"}")
		switch {
		case column.Name == "":
			return fmt.Errorf("its column for %q has no Name", column.JSONPath)
		case !slices.Contains([]string{"string", "integer", "number", "boolean", "date"}, column.Type):
			return fmt.Errorf("its column %s has the Type %q; use string, integer, number, boolean or date", column.Name, column.Type)
		case malformed != nil || !strings.HasPrefix(column.JSONPath, "."):
			return fmt.Errorf("its column %s has the JSONPath %q, which is no path such as .spec.size", column.Name, column.JSONPath)
		case v.Describe().Reaches(column.JSONPath):
			v.Columns = append(v.Columns, column)
		case !v.ViaHub:
			return fmt.Errorf("its column %s shows %s, which is no field of it", column.Name, column.JSONPath)
		}
	}
	return nil
}
