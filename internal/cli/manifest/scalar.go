package manifest

import (
	"math"
	"strconv"
	"strings"
)

// resolve gives a plain scalar the type that YAML 1.1 gives it in kubectl:
// nil, bool, int64, uint64 or float64. It reports false for a string.
func resolve(text string) (any, bool) {
	if text == "" {
		return nil, true
	}
	if c := text[0]; '0' <= c && c <= '9' || c == '-' || c == '+' || c == '.' {
		return resolveNumber(text)
	}
	switch text {
	case "~", "null", "Null", "NULL":
		return nil, true
	case "true", "True", "TRUE", "yes", "Yes", "YES", "y", "Y", "on", "On", "ON":
		return true, true
	case "false", "False", "FALSE", "no", "No", "NO", "n", "N", "off", "Off", "OFF":
		return false, true
	}
	return nil, false
}

func resolveNumber(text string) (any, bool) {
	switch text {
	case ".nan", ".NaN", ".NAN":
		return math.NaN(), true
	case ".inf", ".Inf", ".INF", "+.inf", "+.Inf", "+.INF":
		return math.Inf(1), true
	case "-.inf", "-.Inf", "-.INF":
		return math.Inf(-1), true
	}
	// strconv allocates its errors, so it is not given text such as 100m or --flag.
	if strings.Trim(text, "0123456789+-._abcdefABCDEFxXoO") != "" || strings.Count(text, ".") > 1 {
		return nil, false
	}
	if text[0] != '.' {
		text = strings.ReplaceAll(text, "_", "")
		if i, err := strconv.ParseInt(text, 0, 64); err == nil {
			return i, true
		}
		if u, err := strconv.ParseUint(text, 0, 64); err == nil {
			return u, true
		}
		if digits, ok := strings.CutPrefix(text, "0b"); ok { // the sign may follow the prefix
			i, err := strconv.ParseInt(digits, 2, 64)
			return i, err == nil
		}
	}
	f, err := strconv.ParseFloat(text, 64)
	return f, err == nil
}

// isTyped reports whether a plain scalar is anything but a string.
func (n *Node) isTyped() bool {
	_, ok := resolve(n.Text)
	return ok
}

// Scalar returns a scalar's value as the server receives it: nil, a bool, an
// int64, a float64 or a string. On the way through JSON, 1.0 becomes 1.
func (n *Node) Scalar() any {
	if n.Kind != Plain {
		return n.Text
	}
	value, ok := resolve(n.Text)
	if !ok {
		return n.Text
	}
	switch number := value.(type) {
	case uint64:
		return float64(number)
	case float64:
		if number != math.Trunc(number) || math.Abs(number) >= 1e19 {
			break
		}
		if i, err := strconv.ParseInt(strconv.FormatFloat(number, 'f', -1, 64), 10, 64); err == nil {
			return i
		}
	}
	return value
}

// keyName returns the string that a key becomes in JSON: "on" becomes "true",
// and 010 becomes "8". It reports false for a key that JSON cannot hold.
func (n *Node) keyName() (string, bool) {
	if n.Kind != Plain {
		return n.Text, n.Kind == String
	}
	value, ok := resolve(n.Text)
	if !ok {
		return n.Text, true
	}
	switch value := value.(type) {
	case bool:
		return strconv.FormatBool(value), true
	case int64:
		return strconv.FormatInt(value, 10), true
	case float64:
		return floatText(value, 'g', 32), true
	}
	return "", false
}

// floatText spells a float as YAML does.
func floatText(f float64, format byte, bits int) string {
	switch text := strconv.FormatFloat(f, format, -1, bits); text {
	case "+Inf":
		return ".inf"
	case "-Inf":
		return "-.inf"
	case "NaN":
		return ".nan"
	default:
		return text
	}
}
