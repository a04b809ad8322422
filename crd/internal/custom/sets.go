package custom

import (
	"slices"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/featuregates"
)

// Before 1.37, CEL looked up the typed items of one set among the raw items of
// another. So a set of dates, durations or bytes equalled no other unless both were
// empty, and nor did a set of numbers with a whole one in it: "self == oldSelf"
// refused every update. The library that kubevet links has that mended, but it
// finds no equal for a scalar in a map list, so those sets are declared as map lists.

// unequalSets says which sets equal no other.
type unequalSets int

const (
	noSets unequalSets = iota
	formattedSets
	numberSetsToo
)

func isSet(s *structural.Structural) bool {
	return ptr.Deref(s.XListType, "") == "set" && s.Items != nil
}

func isFormatted(s *structural.Structural) bool {
	return s.Type == "string" && s.ValueValidation != nil && slices.Contains([]string{"date", "date-time", "duration", "byte"}, s.ValueValidation.Format)
}

// declare changes a shape in place, and reports whether it has any such sets.
func (which unequalSets) declare(shape *structural.Structural) (found bool) {
	visitor := structural.Visitor{Structural: func(s *structural.Structural) bool {
		unequal := isSet(s) && (which >= formattedSets && isFormatted(s.Items) || which == numberSetsToo && s.Items.Type == "number")
		if unequal {
			s.XListType, s.XListMapKeys, found = new("map"), []string{"none"}, true
		}
		return unequal
	}}
	visitor.Visit(shape)
	return found
}

// unequalSetsIn returns those of an object in a release.
func unequalSetsIn(value any, shape *structural.Structural, release featuregates.Release) unequalSets {
	switch {
	case release >= featuregates.V1_37:
		return noSets
	case hasWholeNumberInSet(value, shape):
		return numberSetsToo
	}
	return formattedSets
}

func hasWholeNumberInSet(value any, s *structural.Structural) bool {
	switch value := value.(type) {
	case []any:
		return s.Items != nil && slices.ContainsFunc(value, func(item any) bool {
			_, whole := item.(int64)
			return whole && isSet(s) && s.Items.Type == "number" || hasWholeNumberInSet(item, s.Items)
		})
	case map[string]any:
		for name, entry := range value {
			inner, declared := s.Properties[name]
			if !declared && s.AdditionalProperties != nil && s.AdditionalProperties.Structural != nil {
				inner = *s.AdditionalProperties.Structural
			}
			if hasWholeNumberInSet(entry, &inner) {
				return true
			}
		}
	}
	return false
}
