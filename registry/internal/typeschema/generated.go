package typeschema

import (
	"cmp"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"k8s.io/kube-openapi/pkg/common"
	"k8s.io/kube-openapi/pkg/util"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/kubevet/kubevet/internal/kube/apimodel"
)

// adopt puts the generated definitions in the place of the reflected ones, but for those of built-in types.
func (d *describer) adopt(t reflect.Type, generated common.GetOpenAPIDefinitions) {
	given := map[string]*spec.Schema{}
	for name, definition := range generated(func(name string) spec.Ref { return apimodel.Ref(dotted(name)) }) {
		given[dotted(name)] = &definition.Schema
	}
	if given[d.Name] == nil {
		d.errs = append(d.errs, fmt.Errorf("its OpenAPI has no definition of %s, under the name %s", t, util.GetCanonicalTypeName(reflect.New(t).Interface())))
		return
	}
	reflected := d.Own
	d.Own = map[string]*spec.Schema{}
	for queue := []string{d.Name}; len(queue) > 0; queue = queue[1:] {
		switch name, s := queue[0], cmp.Or(given[queue[0]], reflected[queue[0]]); {
		case d.Definition(name) != nil:
		case s == nil:
			d.errs = append(d.errs, fmt.Errorf("its OpenAPI refers to %s, and has no such definition", name))
		default:
			if reflected[name] != nil {
				d.compare(name, reflected[name], s)
			}
			d.Own[name], queue = s, append(queue, apimodel.References(s)...)
		}
	}
}

// compare reports where a generated schema is not that of the Go type as it is now. No manager could own such a field.
func (d *describer) compare(path string, reflected, given *spec.Schema) {
	stale := func(format string, args ...any) {
		d.errs = append(d.errs, fmt.Errorf("its OpenAPI %s; run openapi-gen again", fmt.Sprintf(format, args...)))
	}
	switch {
	case len(reflected.Type) == 0 || len(given.Type) == 0 || apimodel.Has(given, apimodel.PreserveExtension) || apimodel.Has(reflected, apimodel.PreserveExtension):
	case !given.Type.Contains(reflected.Type[0]):
		stale("gives %s the type %s, and in Go it has the type %s", path, given.Type[0], reflected.Type[0])
	case apimodel.Innermost(reflected) != reflected:
		d.compare(path, apimodel.Innermost(reflected), apimodel.Innermost(given))
	default:
		for _, name := range slices.Sorted(maps.Keys(reflected.Properties)) {
			if field, ok := given.Properties[name]; ok {
				d.compare(path+"."+name, new(reflected.Properties[name]), &field)
			} else {
				stale("lacks the field %s.%s", path, name)
			}
		}
		for _, name := range slices.Sorted(maps.Keys(given.Properties)) {
			if _, ok := reflected.Properties[name]; !ok {
				stale("has the field %s.%s, which the Go type lacks", path, name)
			}
		}
	}
}
