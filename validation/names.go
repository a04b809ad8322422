package validation

import "strings"

// The formats of names. Each accepts just what apimachinery's check of the same
// name does, without a regular expression.
var (
	// DNSLabel is an RFC 1123 label.
	DNSLabel = &Format{"format.dnsLabel", "1 to 63 lower-case letters, digits and '-', with no '-' at either end", isDNSLabel}
	// DNS1035Label is a [DNSLabel] that starts with a letter.
	DNS1035Label = &Format{"format.dns1035Label", "1 to 63 lower-case letters, digits and '-', with a letter first and no '-' last", isDNS1035Label}
	// DNSSubdomain is an RFC 1123 name, whose labels may be of any length.
	DNSSubdomain = &Format{"format.dnsSubdomain", "1 to 253 lower-case letters, digits, '-' and '.', with a letter or digit at each end and beside each '.'", isDNSSubdomain}
	// FullyQualifiedDomain is a name of two or more [DNSLabel]s, which may end in a dot.
	FullyQualifiedDomain = &Format{"format.fullyQualifiedDomain", `a lower-case domain of two or more labels, such as "example.com"`, isFullyQualifiedDomain}
	// DomainPrefixedPath is a [DNSSubdomain], a slash and the path of a URL.
	DomainPrefixedPath = &Format{"format.domainPrefixedPath", `a lower-case domain, '/' and a path, such as "example.com/controller"`, isDomainPrefixedPath}
	// LabelKey is a qualified name, such as "app" or "example.com/tier".
	LabelKey = &Format{"format.labelKey", "an optional lower-case domain and '/', then 1 to 63 letters, digits, '-', '_' and '.', with a letter or digit at each end", isLabelKey}
	// PrefixedLabelKey is a [LabelKey] that has its domain.
	PrefixedLabelKey = &Format{"format.prefixedLabelKey", "a lower-case domain and '/', then 1 to 63 letters, digits, '-', '_' and '.', with a letter or digit at each end", isPrefixedLabelKey}
	// LabelValue is the value of a label, which may be empty.
	LabelValue = &Format{"format.labelValue", "at most 63 letters, digits, '-', '_' and '.', with a letter or digit at each end", isLabelValue}
	// PortName is an IANA service name.
	PortName = &Format{"format.portName", "1 to 15 lower-case letters, digits and single '-' between them, with at least one letter", isPortName}
	// PathSegment is a name that can stand between two slashes of a URL.
	PathSegment = &Format{"format.pathSegment", "any text without '/' and '%', other than '.' and '..'", isPathSegment}
	// ConfigKey is a key of a ConfigMap or Secret, which can be a file's name.
	ConfigKey = &Format{"format.configKey", "1 to 253 letters, digits, '-', '_' and '.', not '.' alone and not starting with '..'", isConfigKey}
	// CIdentifier is an identifier of the C language.
	CIdentifier = &Format{"format.cIdentifier", "letters, digits and '_', with no digit first", isCIdentifier}
)

// A class is a set of sorts of character.
type class uint8

const (
	lower class = 1 << iota
	upper
	digit
	dash
	dot
	underscore
	colonOrComma
	urlPunctuation

	letter       = lower | upper
	alphanumeric = letter | digit
)

var classes = func() (table [256]class) {
	for sort, members := range map[class]string{
		lower: "abcdefghijklmnopqrstuvwxyz", upper: "ABCDEFGHIJKLMNOPQRSTUVWXYZ", digit: "0123456789",
		dash: "-", dot: ".", underscore: "_", colonOrComma: ":,", urlPunctuation: "/~%!$&'()*+;=",
	} {
		for i := range len(members) {
			table[members[i]] = sort
		}
	}
	return table
}()

// spelled reports whether s is not empty, and its first, every and last character are of the given classes.
func spelled(s string, first, every, last class) bool {
	if s == "" || classes[s[0]]&first == 0 || classes[s[len(s)-1]]&last == 0 {
		return false
	}
	for i := range len(s) {
		if classes[s[i]]&every == 0 {
			return false
		}
	}
	return true
}

func isDNSLabel(s string) bool {
	return len(s) <= 63 && spelled(s, lower|digit, lower|digit|dash, lower|digit)
}

func isDNS1035Label(s string) bool { return isDNSLabel(s) && classes[s[0]] == lower }

func isDNSSubdomain(s string) bool {
	previous := dot
	for i := range len(s) {
		this := classes[s[i]]
		if this&(lower|digit) == 0 {
			// A dash follows anything but a dot, and a dot only a letter or digit.
			if follows := this == dash && previous != dot || this == dot && previous&(lower|digit) != 0; !follows {
				return false
			}
		}
		previous = this
	}
	return len(s) <= 253 && previous&(lower|digit) != 0
}

func isFullyQualifiedDomain(s string) bool {
	s = strings.TrimSuffix(s, ".")
	for label := range strings.SplitSeq(s, ".") {
		if !isDNSLabel(label) {
			return false
		}
	}
	return len(s) <= 253 && strings.Contains(s, ".")
}

func isDomainPrefixedPath(s string) bool {
	const allowed = alphanumeric | dash | dot | underscore | colonOrComma | urlPunctuation
	domain, path, _ := strings.Cut(s, "/")
	return isDNSSubdomain(domain) && spelled(path, allowed, allowed, allowed)
}

func isLabelKey(s string) bool {
	if name, ok := strings.CutPrefix(s, "app.kubernetes.io/"); ok { // the recommended labels, which most objects have
		return name != "" && isLabelValue(name)
	}
	slash := strings.IndexByte(s, '/')
	name := s[slash+1:]
	return name != "" && isLabelValue(name) && (slash < 0 || isDNSSubdomain(s[:slash]))
}

func isPrefixedLabelKey(s string) bool { return strings.Contains(s, "/") && isLabelKey(s) }

func isLabelValue(s string) bool {
	return s == "" || len(s) <= 63 && spelled(s, alphanumeric, alphanumeric|dash|dot|underscore, alphanumeric)
}

func isPortName(s string) bool {
	const noLetter = digit | dash
	return len(s) <= 15 && isDNSLabel(s) && !spelled(s, noLetter, noLetter, noLetter) && !strings.Contains(s, "--")
}

func isPathSegment(s string) bool {
	return s != "." && s != ".." && strings.IndexByte(s, '/') < 0 && strings.IndexByte(s, '%') < 0
}

func isConfigKey(s string) bool {
	const allowed = alphanumeric | dash | dot | underscore
	return len(s) <= 253 && spelled(s, allowed, allowed, allowed) && s != "." && !strings.HasPrefix(s, "..")
}

func isCIdentifier(s string) bool {
	return spelled(s, letter|underscore, alphanumeric|underscore, alphanumeric|underscore)
}
