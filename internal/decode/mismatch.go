package decode

import (
	"encoding/json"
	"fmt"
	"math"
	"reflect"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/internal/kube/quantities"
)

// longestShown is the length of the longest string that a finding repeats.
const longestShown = 200

var jsonTypes = map[shape]JSONType{
	text: String, boolean: Boolean, integer: Integer, list: List, dictionary: Object, stringMap: Object, object: Object,
}

// mismatch reports a value that does not fit its field.
func (d *decoder) mismatch(p *plan, in any) {
	finding := Finding{Rule: WrongType, Want: jsonTypes[p.shape], Message: "must be " + wanted(p, in)}
	found := describe(in)
	if !rightKind(p, found) {
		finding.Message += ", not " + found
	}
	if p.shape == text && (found == aNumber || found == aBoolean) {
		finding.Message += "; put it in quotes"
	}
	if n, _ := in.(json.Number); (p.shape == integer || p.shape == intOrString) && strings.ContainsAny(string(n), ".eE") {
		finding.Message += ", written with no point or exponent"
	}
	if s, _ := in.(string); !d.secret && len(s) <= longestShown && (found == aString || found == aNumber || found == aBoolean) {
		finding.Value = in
	}
	d.findings = append(d.findings, finding)
}

const (
	aString  = "a string"
	aNumber  = "a number"
	aBoolean = "a boolean"
	aList    = "a list"
	anObject = "an object"
)

func describe(in any) string {
	switch in := in.(type) {
	case nil:
		return "null"
	case string:
		return aString
	case bool:
		return aBoolean
	case int64, json.Number:
		return aNumber
	case float64:
		if math.IsNaN(in) || math.IsInf(in, 0) {
			return "a number that JSON cannot hold"
		}
		return aNumber
	case []any:
		return aList
	case map[string]any:
		return anObject
	}
	return fmt.Sprintf("a Go %T", in)
}

// rightKind reports whether only the form or the size of a value is wrong.
func rightKind(p *plan, found string) bool {
	switch p.shape {
	case integer, intOrString:
		return found == aNumber
	case binary, timestamp, quantity:
		return found == aString
	}
	return p.shape == custom && found == aString
}

func wanted(p *plan, in any) string {
	switch p.shape {
	case text:
		return aString
	case boolean:
		return "true or false"
	case integer:
		if describe(in) != aNumber {
			return "an integer"
		}
		return integerRange(p.goType.Bits())
	case binary:
		return "a string in base64"
	case quantity:
		if quantities.Oversized(in) {
			return quantities.Limit
		}
		return `a quantity such as "500m", "2" or "1Gi"`
	case intOrString:
		return "a string or " + integerRange(32)
	case timestamp:
		return `a time such as "2024-01-02T03:04:05Z"`
	case list:
		return aList
	case custom:
		return wantedCustom(p.goType)
	}
	return anObject
}

func integerRange(bits int) string {
	return fmt.Sprintf("an integer from %d to %d", int64(-1)<<(bits-1), uint64(1)<<(bits-1)-1)
}

func wantedCustom(t reflect.Type) string {
	switch {
	case t == reflect.TypeFor[metav1.MicroTime]():
		return `a time with microseconds, such as "2024-01-02T03:04:05.000000Z"`
	case t == reflect.TypeFor[metav1.Duration]():
		return `a duration such as "90s" or "1h30m"`
	case t.Kind() == reflect.Float64:
		return aNumber
	case t.Kind() == reflect.Uint8:
		return "an integer from 0 to 255"
	}
	return "valid as " + t.Name()
}
