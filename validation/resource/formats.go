package resource

import (
	"bytes"
	"encoding/json"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

var semanticVersion = &Format{
	Rule:  "format.semver",
	Want:  `a semantic version, such as "1.2.3" or "1.2.3-rc.1+build.5"`,
	Valid: isSemanticVersion,
}

func isSemanticVersion(s string) bool {
	s, build, hasBuild := strings.Cut(s, "+")
	numbers, preRelease, hasPreRelease := strings.Cut(s, "-")
	return strings.Count(numbers, ".") == 2 && everyDotted(numbers, isVersionNumber) &&
		(!hasPreRelease || everyDotted(preRelease, isPreReleaseWord)) &&
		(!hasBuild || everyDotted(build, isVersionWord))
}

func everyDotted(s string, valid func(string) bool) bool {
	for part := range strings.SplitSeq(s, ".") {
		if !valid(part) {
			return false
		}
	}
	return true
}

const (
	digits    = "0123456789"
	lowerHex  = digits + "abcdef"
	wordChars = digits + "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ-"
)

func madeOf(s, chars string) bool { return s != "" && strings.TrimLeft(s, chars) == "" }

func isVersionNumber(s string) bool { return madeOf(s, digits) && (s == "0" || s[0] != '0') }

func isVersionWord(s string) bool { return madeOf(s, wordChars) }

func isPreReleaseWord(s string) bool {
	return isVersionNumber(s) || isVersionWord(s) && !madeOf(s, digits)
}

var uuid = &Format{
	Rule: "format.uuid",
	Want: "a UUID: groups of 8, 4, 4, 4 and 12 lower-case hex digits, joined by '-'",
	Valid: func(s string) bool {
		for _, n := range [...]int{8, 4, 4, 4} {
			group, rest, _ := strings.Cut(s, "-")
			if len(group) != n || !madeOf(group, lowerHex) {
				return false
			}
			s = rest
		}
		return len(s) == 12 && madeOf(s, lowerHex)
	},
}

// jsonObject checks data that only a driver understands. A limit of 0 means none.
func jsonObject(c Cursor, data *runtime.RawExtension, limit int) {
	text := bytes.TrimSpace(data.Raw)
	switch {
	case len(text) == 0 && data.Object != nil: // a client would send its encoding
	case len(text) == 0, string(text) == "null":
		c.Required("required", "set it to a JSON object")
	case limit > 0 && !MaxLength(c, len(data.Raw), limit):
	case text[0] != '{' || !json.Valid(text):
		c.Invalid("format.jsonObject", Omitted, "has to be a JSON object")
	}
}

// interfaceAddress checks an address with its prefix length. Since 1.33 it has
// to be in its canonical spelling.
func interfaceAddress(c Cursor, s string) bool {
	var room [64]byte
	switch prefix := ParseCIDR(s); {
	case !prefix.IsValid():
		c.Invalid("format.interfaceAddress", s, "has to be an address with its prefix length, such as 192.0.2.5/24 or 2001:db8::5/64")
	case c.Since(featuregates.V1_33) && string(prefix.AppendTo(room[:0])) != s:
		c.Invalid("format.ipSpelling", s, "write it as %q", prefix)
	default:
		return true
	}
	return false
}
