package decode

import (
	"encoding/json"
	"strconv"
	"strings"
)

// QuantityLimit describes the quantities that are read. The server has no such
// limit, and works out "1e-999999999" digit by digit.
const QuantityLimit = "a quantity within the limit of 1000 digits, with an exponent from -1000 to 1000"

const maxQuantityDigits = 1000

// OversizedQuantity reports whether a JSON value, taken as a quantity, is past [QuantityLimit].
func OversizedQuantity(value any) bool {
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
	if len(text)-len(suffix) > maxQuantityDigits {
		return true
	}
	if suffix == "" || suffix[0] != 'e' && suffix[0] != 'E' {
		return false
	}
	exponent, err := strconv.ParseInt(suffix[1:], 10, 64)
	return err == nil && (exponent > maxQuantityDigits || exponent < -maxQuantityDigits)
}

// HasOversizedQuantity reports whether any value in JSON content would be past
// [QuantityLimit] if it were a quantity. It may as well be a hash, such as "12e45678".
func HasOversizedQuantity(content any) bool {
	switch content := content.(type) {
	case map[string]any:
		for _, value := range content {
			if HasOversizedQuantity(value) {
				return true
			}
		}
	case []any:
		for _, item := range content {
			if HasOversizedQuantity(item) {
				return true
			}
		}
	}
	return OversizedQuantity(content)
}
