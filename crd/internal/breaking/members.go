package breaking

import (
	"encoding/json"
	"slices"

	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"
)

// accepts returns the test of whether a scalar passes a schema, apart from its CEL rules.
func accepts(s *schema) func(value any) bool {
	var converted spec.Schema
	data, _ := json.Marshal(s) // it is a part of a definition
	if json.Unmarshal(data, &converted) != nil || converted.Ref.String() != "" {
		converted = spec.Schema{}
	}
	if converted.AllOf, converted.AnyOf, converted.OneOf, converted.Not = nil, nil, nil, nil; s.Type == "string" && !strfmt.Default.ContainsName(s.Format) {
		converted.Format = ""
	}
	validator := validate.NewSchemaValidator(&converted, nil, "", strfmt.Default)
	return func(value any) bool { return validator.Validate(value).IsValid() }
}

// membersOf returns all the values of a scalar that has few, or nil.
func membersOf(s *schema) (members []any) {
	const few = 1000
	switch low, high := -boundsOf(s)[0].highest(true), boundsOf(s)[1].highest(true); {
	case s.Type == "object" || s.Type == "array":
	case s.Enum != nil && len(s.Enum) <= few:
		members = plain(s.Enum).([]any)
	case s.Type == "boolean":
		members = []any{false, true}
	case s.Type == "integer" && high-low < few && max(-low, high) < 1<<53:
		for n := low; n <= high; n++ {
			members = append(members, int64(n))
		}
	}
	return members
}

// withoutHarmless returns the new schema without the limits that all values of the old one meet.
func withoutHarmless(old, next *schema) *schema {
	members := membersOf(old)
	if members == nil || old.Type == "" || old.Type != next.Type || text(old) == text(next) {
		return next
	}
	valid, left := accepts(old), *next
	members = slices.DeleteFunc(members, func(member any) bool { return !valid(member) })
	for _, limit := range []struct {
		alone  schema
		remove func()
	}{
		{schema{Minimum: next.Minimum, ExclusiveMinimum: next.ExclusiveMinimum}, func() { left.Minimum = nil }},
		{schema{Maximum: next.Maximum, ExclusiveMaximum: next.ExclusiveMaximum}, func() { left.Maximum = nil }},
		{schema{MultipleOf: next.MultipleOf}, func() { left.MultipleOf = nil }},
		{schema{MinLength: next.MinLength}, func() { left.MinLength = nil }},
		{schema{MaxLength: next.MaxLength}, func() { left.MaxLength = nil }},
		{schema{Format: next.Format}, func() { left.Format = "" }},
		{schema{Enum: next.Enum}, func() { left.Enum = nil }},
	} {
		limit.alone.Type = next.Type
		if meets := accepts(&limit.alone); !slices.ContainsFunc(members, func(member any) bool { return !meets(member) }) {
			limit.remove()
		}
	}
	return &left
}
