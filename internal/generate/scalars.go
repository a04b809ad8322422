package generate

import (
	"cmp"
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
	"sync"

	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/internal/kube/apimodel"
	"github.com/kubevet/kubevet/internal/patterns"
)

// The most that is made to reach a bound of a schema.
const (
	longestList   = 300
	longestString = 5000
)

// setScalars gives a value that was made from a schema its good and its odd values.
func (v *value) setScalars(name string, own []clue) {
	s, typeName := v.limits, ""
	switch {
	case apimodel.Has(s, apimodel.IntOrStringExtension), s.Format == string(apimodel.IntOrString):
		v.scalar = apimodel.IntOrString
	case s.Type.Contains("string"):
		v.scalar = apimodel.String
	case s.Type.Contains("boolean"):
		v.scalar = apimodel.Boolean
	case s.Type.Contains("number"):
		v.scalar = apimodel.Double
	case s.Type.Contains("integer") && s.Format == "int32":
		v.scalar, typeName = apimodel.Int32, "<integer>"
	case s.Type.Contains("integer"):
		v.scalar, typeName = apimodel.Int64, "<integer>"
	case s.Type.Contains("object"):
		v.scalar, v.good, v.odd = apimodel.Object, []any{Object{}}, []any{Object{}, Object{"size": int64(1)}}
		if apimodel.Has(s, apimodel.PreserveExtension) {
			v.good = words().values["<object>"]
		}
		return
	default:
		v.scalar = apimodel.Any
	}
	typeName = cmp.Or(typeName, "<"+string(v.scalar)+">")

	stated := statedBy(s)
	for _, clue := range own {
		if n, ok := clue.value.(int64); ok && clue.sized {
			stated = append(stated, textOf(n))
		} else if clue.value != nil {
			stated = append(stated, clue.value)
		}
	}
	usual := slices.Concat(words().values[name], words().values[typeName])
	if v.scalar == apimodel.IntOrString {
		usual = append(usual, words().values["<quantity>"]...)
	}
	v.fits = fitter(s)
	for _, candidate := range v.fitting(slices.Concat(stated, usual)) {
		if v.fits(candidate) {
			v.good = append(v.good, candidate)
		} else {
			v.odd = append(v.odd, candidate)
		}
	}
	v.many = sync.OnceValue(func() []any {
		return slices.DeleteFunc(v.fitting(seriesOf(s)), func(candidate any) bool { return !v.fits(candidate) })
	})
	if v.odd = append(v.odd, v.fitting(words().odd[typeName])...); len(v.good) == 0 {
		v.good = v.odd // so that the cluster names the rule
	}
}

// seriesOf returns as many different values as a list can need, if a schema limits them.
func seriesOf(s *spec.Schema) (values []any) {
	switch step := ptr.Deref(s.MultipleOf, 1); {
	case s.Enum != nil:
		return plainNumbers(s.Enum).([]any)
	case s.Pattern != "":
		return anys(patterns.Samples(s.Pattern, longestList, int(min(ptr.Deref(s.MinLength, 0), longestString))))
	case s.MaxLength != nil:
		for n := range int64(longestList) {
			digits := strconv.FormatInt(n+10, 36)
			values = append(values, textOf(ptr.Deref(s.MinLength, 0)-int64(len(digits)))+digits)
		}
	case s.Minimum != nil || s.Maximum != nil || s.MultipleOf != nil:
		first := ptr.Deref(s.Minimum, min(ptr.Deref(s.Maximum, math.Inf(1))-longestList*step, 0))
		for n := range longestList + 1 {
			values = append(values, plainNumbers((math.Ceil(first/step)+float64(n))*step))
		}
	}
	return values
}

// statedBy returns the values that a schema names or describes, and those at both sides of its bounds.
func statedBy(top *spec.Schema) (values []any) {
	shortest := min(ptr.Deref(top.MinLength, 0), longestString)
	for _, s := range append(branchesOf(top), *top) {
		values = slices.Concat(values, s.Enum, words().formats[s.Format])
		if s.Default != nil {
			values = append(values, s.Default)
		}
		if s.Pattern != "" {
			values = append(values, anys(patterns.Samples(s.Pattern, 12, int(max(shortest, 1))))...)
		}
		for _, length := range []*int64{s.MinLength, s.MaxLength} {
			if length != nil && *length <= longestString {
				values = append(values, textOf(*length-1), textOf(*length), textOf(*length+1))
			}
		}
		step, bounds := ptr.Deref(s.MultipleOf, 1), []float64{}
		for _, bound := range []*float64{s.Minimum, s.Maximum, s.MultipleOf} {
			if bound != nil && step > 0 {
				bounds = append(bounds, *bound)
				near := math.Round(*bound/step) * step
				values = append(values, *bound-1, *bound, *bound+1, near-step, near, near+step)
			}
		}
		if s.Minimum != nil && s.Maximum != nil && len(bounds) > 1 {
			values = append(values, (bounds[0]+bounds[1])/2)
		}
	}
	for i := range values {
		values[i] = plainNumbers(values[i])
	}
	return values
}

func textOf(length int64) string {
	return strings.Repeat("a", int(min(max(length, 0), longestString+1)))
}

// plainNumbers returns a value as decoding its JSON would, with whole numbers as int64.
func plainNumbers(value any) (plain any) {
	text, _ := json.Marshal(value) // it is from a schema
	_ = utiljson.Unmarshal(text, &plain)
	return plain
}

// fitter returns the test of whether a scalar passes a schema, apart from its CEL rules.
func fitter(s *spec.Schema) func(any) bool {
	own := *s
	if !own.Type.Contains("string") || !strfmt.Default.ContainsName(own.Format) {
		own.Format = ""
	}
	validator := validate.NewSchemaValidator(&own, nil, "", strfmt.Default)
	return func(value any) bool { return validator.Validate(value).IsValid() }
}
