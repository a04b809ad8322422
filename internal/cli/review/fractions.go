package review

import (
	"encoding/json"
	"math"
	"strconv"
)

// keepFractions turns each whole number that was written like 3.0 into a json.Number.
// The server refuses 3.0 where it wants an integer, but a float64 would pass for 3.
func keepFractions(value any) any {
	switch value := value.(type) {
	case map[string]any:
		for key, child := range value {
			value[key] = keepFractions(child)
		}
	case []any:
		for i, child := range value {
			value[i] = keepFractions(child)
		}
	case float64:
		if value == math.Trunc(value) && math.Abs(value) < math.MaxInt64 {
			return json.Number(strconv.FormatFloat(value, 'f', 1, 64))
		}
	}
	return value
}
