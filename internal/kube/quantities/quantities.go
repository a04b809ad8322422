// Package quantities finds the quantities that would take too long to parse.
package quantities

import (
	"encoding/json"
	"strconv"
	"strings"
)

// Limit describes the quantities that are read. The server has no such
// limit, and works out "1e-999999999" digit by digit.
const Limit = "a quantity within the limit of 1000 digits, with an exponent from -1000 to 1000"

const maxDigits = 1000

// Oversized reports whether a JSON value, taken as a quantity, is past [Limit].
func Oversized(value any) bool {
	text, ok := value.(string)
	if !ok {
		number, _ := value.(json.Number)
		text = string(number)
	}
	if len(text) < len("e1001") {
		return false
	}
	text = strings.TrimSpace(text) // as Quantity.UnmarshalJSON does
	suffix := strings.TrimLeft(text, "+-.0123456789")
	if len(text)-len(suffix) > maxDigits {
		return true
	}
	if suffix == "" || suffix[0] != 'e' && suffix[0] != 'E' {
		return false
	}
	exponent, err := strconv.ParseInt(suffix[1:], 10, 64)
	return err == nil && (exponent > maxDigits || exponent < -maxDigits)
}

// AnyOversized reports whether any value in JSON content would be past
// [Limit] if it were a quantity. It may as well be a hash, such as "12e45678".
func AnyOversized(content any) bool {
	switch content := content.(type) {
	case map[string]any:
		for _, value := range content {
			if AnyOversized(value) {
				return true
			}
		}
	case []any:
		for _, item := range content {
			if AnyOversized(item) {
				return true
			}
		}
	}
	return Oversized(content)
}
