package typeschema

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"slices"
	"strconv"
	"strings"

	apivalidation "k8s.io/apimachinery/pkg/api/validation"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	apiservercel "k8s.io/apiserver/pkg/cel"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"

	"github.com/kubevet/kubevet/internal/kube/apimodel"
	"github.com/kubevet/kubevet/internal/kube/jsonfields"
)

// applyTags adds what a field's tags say to its schema and to that of its struct. Most
// have the name of the OpenAPI keyword or the Kubernetes marker that they stand for.
func applyTags(s, owner *spec.Schema, f *jsonfields.Field) error {
	if f.Quoted {
		return errors.New("a Kubernetes object cannot have the JSON option string")
	}
	t := &tags{StructTag: f.Tag}
	t.checkNames()
	t.markers(s, jsonfields.Indirect(f.Type))
	t.count("minItems", &s.MinItems, s, "array")
	t.count("maxItems", &s.MaxItems, s, "array")
	t.count("minProperties", &s.MinProperties, s, "object")
	t.count("maxProperties", &s.MaxProperties, s, "object")
	t.scalar(apimodel.Innermost(s))
	if text, ok := t.Lookup("default"); ok {
		s.Default = t.value("default", text, s)
	}
	if rule := t.Get("rule"); rule != "" {
		entry := map[string]any{"rule": rule}
		if message := t.Get("ruleMessage"); message != "" {
			entry["message"] = message
		}
		addRule(s, entry)
	} else if t.Get("ruleMessage") != "" {
		t.fail("it has the tag ruleMessage, and no rule")
	}
	if text, ok := t.Lookup("immutable"); ok && text != "true" {
		t.fail(`the tag immutable takes only "true"`)
	} else if ok {
		// A rule on the field itself would not run where the field is added or removed.
		name, _ := apiservercel.Escape(f.JSONName)
		addRule(owner, map[string]any{
			"rule":      strings.ReplaceAll("has(self.@) == has(oldSelf.@) && (!has(self.@) || self.@ == oldSelf.@)", "@", name),
			"fieldPath": "." + f.JSONName, "message": apivalidation.FieldImmutableErrorMsg,
		})
	}
	s.Description = cmp.Or(t.Get("description"), s.Description)
	return t.err
}

func addRule(s *spec.Schema, rule map[string]any) {
	rules, _ := s.Extensions[apimodel.RulesExtension].([]any)
	s.AddExtension(apimodel.RulesExtension, append(rules, rule))
}

// tags reads the tags of one field, and keeps the first mistake.
type tags struct {
	reflect.StructTag
	err error
}

func (t *tags) fail(format string, args ...any) { t.err = cmp.Or(t.err, fmt.Errorf(format, args...)) }

func (t *tags) list(name string) (items []any) {
	if text := t.Get(name); text != "" {
		for item := range strings.SplitSeq(text, ",") {
			items = append(items, strings.TrimSpace(item))
		}
	}
	return items
}

func (t *tags) markers(s *spec.Schema, goType reflect.Type) {
	listType, mapType, keys := t.Get("listType"), t.Get("mapType"), t.list("listMapKeys")
	switch {
	case listType != "" && !s.Type.Contains("array"):
		t.fail("it has the tag listType, and is no list")
	case !slices.Contains([]string{"", "atomic", "set", "map"}, listType):
		t.fail("its listType is %q; use atomic, set or map", listType)
	case !slices.Contains([]string{"", "atomic", "granular"}, mapType):
		t.fail("its mapType is %q; use atomic or granular", mapType)
	case mapType != "" && goType.Kind() != reflect.Map && goType.Kind() != reflect.Struct:
		t.fail("it has the tag mapType, and is neither a map nor a struct")
	case (listType == "map") != (keys != nil):
		t.fail(`the tags listType:"map" and listMapKeys go together`)
	case listType == "set" && !isScalar(goType.Elem()):
		t.fail("a set holds scalars; make it a map list, or atomic")
	case listType == "map":
		t.keys(jsonfields.Indirect(goType.Elem()), keys)
		s.AddExtension(apimodel.ListMapKeysExtension, keys)
	}
	for tag, extension := range map[string]string{
		"listType": apimodel.ListTypeExtension, "mapType": apimodel.MapTypeExtension,
		"patchStrategy": apimodel.PatchStrategyExtension, "patchMergeKey": apimodel.PatchMergeKeyExtension,
	} {
		if value := t.Get(tag); value != "" {
			s.AddExtension(extension, value)
		}
	}
}

func (t *tags) keys(item reflect.Type, keys []any) {
	for _, key := range keys {
		if item.Kind() != reflect.Struct {
			t.fail("the items of a map list are structs, and these are of the type %s", item)
		} else if f := jsonfields.Named(item, key.(string)); f == nil {
			t.fail("its key %q is no JSON field of %s", key, item)
		} else if !isScalar(f.Type) {
			t.fail("its key %q is no scalar", key)
		}
	}
}

func isScalar(t reflect.Type) bool {
	t = jsonfields.Indirect(t)
	_, encodesItself := ownEncoding(t)
	return encodesItself || !slices.Contains([]reflect.Kind{reflect.Struct, reflect.Map, reflect.Slice, reflect.Array}, t.Kind())
}

// scalar reads the tags about a single value. On a list or a map they hold for each item.
func (t *tags) scalar(s *spec.Schema) {
	t.count("minLength", &s.MinLength, s, "string")
	t.count("maxLength", &s.MaxLength, s, "string")
	for name, bound := range map[string]**float64{"minimum": &s.Minimum, "maximum": &s.Maximum} {
		if text, ok := t.on(name, s, "integer", "number"); ok {
			n, err := strconv.ParseFloat(text, 64)
			if *bound = &n; err != nil || math.IsNaN(n) || math.IsInf(n, 0) {
				t.fail("its %s is %q, which is no number", name, text)
			}
		}
	}
	if pattern, ok := t.on("pattern", s, "string"); ok {
		if _, err := regexp.Compile(pattern); err != nil {
			t.fail("its pattern: %w", err)
		}
		s.Pattern = pattern
	}
	if format, ok := t.on("format", s, "string"); ok {
		s.Format = format
	}
	if _, ok := t.on("enum", s, "string", "integer", "number"); ok {
		for _, member := range t.list("enum") {
			s.Enum = append(s.Enum, t.value("enum", member.(string), s))
		}
	}
}

// on returns a tag that only some types can have.
func (t *tags) on(name string, s *spec.Schema, types ...string) (string, bool) {
	text, ok := t.Lookup(name)
	if ok && !slices.ContainsFunc(types, s.Type.Contains) {
		t.fail("the tag %s is for the type %s", name, strings.Join(types, " or "))
		return "", false
	}
	return text, ok
}

func (t *tags) count(name string, to **int64, s *spec.Schema, onType string) {
	if text, ok := t.on(name, s, onType); ok {
		n, err := strconv.ParseInt(text, 10, 64)
		if *to = &n; err != nil || n < 0 {
			t.fail("its %s is %q, which is no count", name, text)
		}
	}
}

// value reads JSON, but a string needs no quotes.
func (t *tags) value(name, text string, s *spec.Schema) (value any) {
	if s.Type.Contains("string") {
		return text
	}
	err := utiljson.Unmarshal([]byte(text), &value)
	switch {
	case err != nil && len(s.Type) == 0: // such as a quantity
		return text
	case err != nil || len(s.Type) > 0 && validate.AgainstSchema(new(typed(s.Type[0], "")), value, strfmt.Default) != nil:
		t.fail("its %s %q is no JSON of the type %s", name, text, s.Type[0])
	}
	return value
}
