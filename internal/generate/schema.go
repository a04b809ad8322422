package generate

import (
	"math"
	"slices"
	"strings"
	"sync"

	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/apimodel"
)

// A record is a struct of the API, joined with what the vocabulary says of it.
type record struct {
	name   string // such as "PodSpec"
	fields []*field
	union  []*field
	shapes []any
	// rules is set for a record that was made from a schema. It has the kind's CEL rules, by their messages.
	rules map[string]string
}

// A field is a field of a record.
type field struct {
	name     string
	required bool
	value    *value
	inRule   bool // a CEL rule or an alternative of the schema names it
}

// A value describes what may stand in one place: a list, a map, a struct or a scalar.
type value struct {
	items   *value // of a list
	entries *value // of a map
	keys    []any
	record  *record

	scalar    apimodel.Type
	good, odd []any
	closed    bool // it takes nothing but good and odd

	// limits is the schema, if the value was made from one, and lengths are those of a list or a map that its rules suggest.
	limits  *spec.Schema
	lengths []int
	// A scalar that was made from a schema has the test of its limits, and enough good values for a long set.
	fits func(any) bool
	many func() []any
}

const microTime apimodel.Type = "microtime"

// serverOwned are the fields that identify a request, or that only a server writes.
var serverOwned = []string{
	"ObjectMeta.namespace", "ObjectMeta.uid", "ObjectMeta.resourceVersion", "ObjectMeta.selfLink",
	"ObjectMeta.creationTimestamp", "ObjectMeta.managedFields",
}

type recordKey struct {
	release featuregates.Release
	name    string
}

var (
	recordsLock sync.Mutex
	records     = map[recordKey]*record{}
)

// recordNamed returns a definition as a release has it, or nil.
func recordNamed(release featuregates.Release, name string) *record {
	recordsLock.Lock()
	defer recordsLock.Unlock()
	return compile(apimodel.For(release), name)
}

func compile(model *apimodel.Model, name string) *record {
	key, definition := recordKey{model.Release(), name}, model.Definition(name)
	if r := records[key]; r != nil || definition == nil {
		return r
	}
	parts := strings.Split(name, ".")
	r := &record{name: parts[len(parts)-1]}
	records[key] = r
	inGroup := parts[len(parts)-3] + "." + r.name
	r.shapes = words().shapes.first(inGroup, r.name)
	members := words().unions.first(inGroup, r.name)
	declared := apimodel.Declared(name)
	for _, f := range definition.Fields {
		isTypeMeta := definition.Lookup("metadata") != nil && (f.Name == "apiVersion" || f.Name == "kind")
		if isTypeMeta || slices.Contains(serverOwned, r.name+"."+f.Name) {
			continue
		}
		if now := declared.Lookup(f.Name); f.Enum == nil && now != nil { // old releases do not publish every enum
			f.Enum = now.Enum
		}
		names := []string{inGroup + "." + f.Name, r.name + "." + f.Name, f.Name}
		compiled := &field{name: f.Name, required: f.Required, value: compileValue(model, f.Type, f.Enum, names)}
		r.fields = append(r.fields, compiled)
		if slices.Contains(members, any(f.Name)) || members != nil && len(members) == 0 && compiled.value.record != nil {
			r.union = append(r.union, compiled)
		}
	}
	return r
}

func compileValue(model *apimodel.Model, t apimodel.Type, enum, names []string) *value {
	switch {
	case t.IsList():
		return &value{items: compileValue(model, t.Elem(), enum, names)}
	case t.IsMap():
		entries := compileValue(model, t.Elem(), enum, names[:2])
		keys := words().keys.first(slices.Concat(names, []string{"<" + string(entries.scalar) + ">", "<string>"})...)
		return &value{entries: entries, keys: keys}
	case !t.IsReference():
		return compileScalar(t, enum, names)
	case strings.HasSuffix(string(t), ".MicroTime"):
		return compileScalar(microTime, nil, names)
	}
	definition := model.Definition(string(t))
	switch {
	case definition == nil || strings.HasSuffix(string(t), ".RawExtension"):
		return compileScalar(apimodel.Any, nil, nil)
	case definition.Type != apimodel.Object:
		return compileScalar(definition.Type, nil, names)
	}
	return &value{record: compile(model, string(t))}
}

func compileScalar(t apimodel.Type, enum, names []string) *value {
	v, typeName := &value{scalar: t}, "<"+string(t)+">"
	if lists := words().closed.first(names...); lists != nil {
		v.good, v.odd, v.closed = lists[0].([]any), lists[1].([]any), true
		return v
	}
	switch t {
	case apimodel.Int32, apimodel.Int64:
		typeName = "<integer>"
	case apimodel.Any, apimodel.Object:
		names = nil
	}
	for _, member := range enum {
		v.good = append(v.good, member)
	}
	for _, name := range slices.Concat(names, []string{typeName}) {
		if len(v.good) == 0 {
			v.good = v.fitting(words().values[name])
		}
		v.odd = append(v.odd, v.fitting(words().odd[name])...)
	}
	return v
}

// fitting returns those of the candidates that have the scalar's JSON type.
func (v *value) fitting(candidates []any) []any {
	return slices.DeleteFunc(slices.Clone(candidates), func(candidate any) bool {
		n, isInteger := candidate.(int64)
		_, isString := candidate.(string)
		switch v.scalar {
		case apimodel.Int32:
			return !isInteger || n > math.MaxInt32 || n < math.MinInt32
		case apimodel.Int64:
			return !isInteger
		case apimodel.Boolean:
			return candidate != true && candidate != false
		case apimodel.Double:
			_, isFloat := candidate.(float64)
			return !isFloat && !isInteger
		case apimodel.IntOrString:
			return !isInteger && !isString
		case apimodel.Any, apimodel.Object:
			return false
		}
		return !isString
	})
}

func (r *record) field(name string) *field {
	for _, f := range r.fields {
		if f.name == name {
			return f
		}
	}
	return nil
}
