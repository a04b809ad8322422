package registry

import (
	"fmt"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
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
