package openapi

import (
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/kubevet/kubevet/internal/kube/apimodel"
)

// A Finding is a list whose markers do not work as they are meant to.
type Finding struct {
	// Schema names the definition, or a version of a custom resource as in "widgets.example.com/v1".
	Schema string `json:"schema"`
	// Field is the path to the list within the schema, as in "spec.ports[*].names".
	Field string `json:"field"`
	// Rule is a stable id, such as "list.setOfNonScalars".
	Rule    string `json:"rule"`
	Message string `json:"message"`
}

// String returns the finding as one line.
func (f Finding) String() string {
	return fmt.Sprintf("%s: %s (%s)", strings.TrimSpace(f.Schema+" "+f.Field), f.Message, f.Rule)
}

// Lint checks the list and patch markers of some schemas, which refer to each
// other by the last segment of a $ref. The findings are in order of schema and field.
func Lint(schemas map[string]*spec.Schema) []Finding {
	l := linter{schemas: schemas}
	for _, name := range slices.Sorted(maps.Keys(schemas)) {
		l.schema = name
		l.walk("", schemas[name])
	}
	return l.findings
}

type linter struct {
	schemas  map[string]*spec.Schema
	schema   string
	findings []Finding
}

func (l *linter) report(field, rule, format string, args ...any) {
	l.findings = append(l.findings, Finding{l.schema, field, rule, fmt.Sprintf(format, args...)})
}

func (l *linter) walk(at string, s *spec.Schema) {
	if s == nil {
		return
	}
	if list := l.resolve(s); list != nil && list.Items != nil {
		l.list(at, markersOf(s), l.resolve(list.Items.Schema))
	}
	for _, name := range slices.Sorted(maps.Keys(s.Properties)) {
		l.walk(strings.TrimPrefix(at+"."+name, "."), new(s.Properties[name]))
	}
	if s.Items != nil {
		l.walk(at+"[*]", s.Items.Schema)
	}
	if s.AdditionalProperties != nil {
		l.walk(at+"[*]", s.AdditionalProperties.Schema)
	}
	for _, part := range slices.Concat(s.AllOf, s.AnyOf, s.OneOf) {
		l.walk(at, &part)
	}
}

// resolve follows references. It returns nil where they lead nowhere.
func (l *linter) resolve(s *spec.Schema) *spec.Schema {
	for hops := 0; s != nil && hops <= 2*len(l.schemas); hops++ {
		switch ref := s.Ref.String(); {
		case ref != "":
			s = l.schemas[path.Base(ref)]
		case len(s.AllOf) == 1 && s.Properties == nil && s.Items == nil:
			s = &s.AllOf[0]
		default:
			return s
		}
	}
	return nil
}

type listMarkers struct {
	listType, strategy, mergeKey string
	keys                         []string
}

func markersOf(s *spec.Schema) (m listMarkers) {
	m.listType, _ = s.Extensions.GetString(apimodel.ListTypeExtension)
	m.strategy, _ = s.Extensions.GetString(apimodel.PatchStrategyExtension)
	m.mergeKey, _ = s.Extensions.GetString(apimodel.PatchMergeKeyExtension)
	m.keys = apimodel.ListKeys(s)
	return m
}

func (l *linter) list(at string, m listMarkers, items *spec.Schema) {
	merges := slices.Contains(strings.Split(m.strategy, ","), "merge")
	if items == nil {
		if m.listType == "set" || m.listType == "map" || merges {
			l.report(at, "list.unknownItems", "the schema of the items is missing, or their $ref leads nowhere")
		}
		return
	}
	switch m.listType {
	case "", "atomic":
	case "set":
		if !isScalar(items) {
			l.report(at, "list.setOfNonScalars", "a set holds scalars only, and ownership of these items cannot be tracked; use list type map with keys, or atomic")
		}
	case "map":
		l.mapList(at, m.keys, items)
	default:
		l.report(at, "list.unknownType", "the list type is %q; use atomic, set or map", m.listType)
	}
	if len(m.keys) > 0 && m.listType != "map" {
		l.report(at, "list.keysWithoutMap", "the keys have no effect unless the list type is map")
	}
	l.patchMarkers(at, m, merges, items)
}

func (l *linter) mapList(at string, keys []string, items *spec.Schema) {
	if len(keys) == 0 {
		l.report(at, "list.mapWithoutKeys", "a map list needs %s to tell its items apart", apimodel.ListMapKeysExtension)
	}
	for _, name := range keys {
		key, declared := items.Properties[name]
		resolved := l.resolve(&key)
		switch {
		case !declared:
			l.report(at, "list.keyUnknown", "the key %q is not a field of the items", name)
		case resolved != nil && !isScalar(resolved):
			l.report(at, "list.keyNotScalar", "the key %q is a list or an object; a key is a scalar", name)
		case key.Default == nil && (resolved == nil || resolved.Default == nil) && !slices.Contains(items.Required, name):
			l.report(at, "list.keyOptional", "the key %q is neither required nor defaulted, so an item can lack it", name)
		}
	}
}

func (l *linter) patchMarkers(at string, m listMarkers, merges bool, items *spec.Schema) {
	_, declared := items.Properties[m.mergeKey]
	switch {
	case !merges && m.mergeKey != "":
		l.report(at, "patch.keyWithoutMerge", "the merge key %q has no effect unless the patch strategy is merge, so a strategic merge patch replaces the list", m.mergeKey)
	case !merges:
	case m.listType == "atomic":
		l.report(at, "patch.disagrees", "a strategic merge patch merges this list, but apply replaces it; use list type map or set, or no patch strategy")
	case m.mergeKey == "" && !isScalar(items):
		l.report(at, "patch.mergeWithoutKey", "a strategic merge patch cannot merge these items without %s", apimodel.PatchMergeKeyExtension)
	case m.mergeKey == "":
	case !declared:
		l.report(at, "patch.keyUnknown", "the merge key %q is not a field of the items", m.mergeKey)
	case m.listType == "set":
		l.report(at, "patch.disagrees", "a strategic merge patch matches items by %q, but a set has no keys; use list type map", m.mergeKey)
	case len(m.keys) > 0 && !slices.Contains(m.keys, m.mergeKey):
		l.report(at, "patch.disagrees", "a strategic merge patch matches items by %q, but apply matches them by %s", m.mergeKey, strings.Join(m.keys, " and "))
	}
}

func isScalar(s *spec.Schema) bool {
	return !s.Type.Contains("object") && !s.Type.Contains("array") && s.Properties == nil && s.Items == nil
}
