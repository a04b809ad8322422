package resource

import (
	"strings"

	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// caselessSubdomain is the format of a driver's name.
var caselessSubdomain = &Format{
	Rule:  "format.driverName",
	Want:  `a domain name such as "gpu.example.com": letters, digits, '-' and '.', with a letter or digit at each end and beside each '.'`,
	Valid: func(s string) bool { return DNSSubdomain.Valid(s) || DNSSubdomain.Valid(strings.ToLower(s)) },
}

var poolSegments = &Format{
	Rule: "format.poolName",
	Want: "one or more lower-case domain names, joined by '/'",
	Valid: func(s string) bool {
		for segment := range strings.SplitSeq(s, "/") {
			if !DNSSubdomain.Valid(segment) {
				return false
			}
		}
		return true
	},
}

func driverName(c Cursor, name string) {
	if Required(c, name) || c.Before(featuregates.V1_35) {
		Is(c, name, caselessSubdomain)
	}
	MaxLength(c, len(name), resourcev1.DriverNameMaxLength)
}

func poolName(c Cursor, name string) {
	RequiredAs(c, name, poolSegments)
	MaxLength(c, len(name), resourcev1.PoolNameMaxLength)
}

const longestQualifiedName = resourcev1.DeviceMaxDomainLength + len("/") + resourcev1.DeviceMaxIDLength

// qualifiedName checks the name of an attribute or capacity: an optional domain
// and '/', then a C identifier. It reports whether the name passed.
func qualifiedName[S ~string](c Cursor, name S) bool {
	start := c.ErrorCount()
	domain, id, qualified := strings.Cut(string(name), "/")
	switch {
	case !qualified:
		id = domain
	case strings.Contains(id, "/"):
		return true // the server has no rule for a name with several slashes
	case namePart(c, domain, "a domain before the '/'"):
		driverName(c, domain)
	}
	if namePart(c, id, "an identifier") {
		identifier(c, id)
	}
	return c.ErrorCount() == start
}

func namePart(c Cursor, part, what string) bool {
	switch {
	case part != "":
	case c.Before(featuregates.V1_35):
		c.Required("device.namePart", `needs %s, as in "example.com/model"`, what)
	default:
		c.Invalid("device.namePart", "", `needs %s, as in "example.com/model"`, what)
	}
	return part != ""
}

func identifier(c Cursor, id string) {
	MaxLength(c, len(id), resourcev1.DeviceMaxIDLength)
	if c.Since(featuregates.V1_34) {
		Is(c, id, CIdentifier)
	} else if !CIdentifier.Valid(id) {
		c.Error(field.ErrorTypeTypeInvalid, CIdentifier.Rule, id, "has to be %s", CIdentifier.Want)
	}
}

// fullName is [qualifiedName] for a name that needs its domain.
func fullName[S ~string](c Cursor, name S) bool {
	const advice = `needs its domain, as in "example.com/model"`
	ok := qualifiedName(c, name)
	switch {
	case strings.Contains(string(name), "/"):
		return ok
	case c.Before(featuregates.V1_32):
		c.Field("domain").Required("device.nameDomain", advice)
	case name != "":
		c.Invalid("device.nameDomain", string(name), advice)
	}
	return false
}

// strictFullName is [fullName] as a marker has it, with the domain in lower case.
func strictFullName[S ~string](c Cursor, name S) {
	fullName(c, name)
	if domain, id, found := strings.Cut(string(name), "/"); found && !strings.Contains(id, "/") && caselessSubdomain.Valid(domain) {
		Is(c, domain, DNSSubdomain)
	}
}

// markedDriverName is [driverName] where markers state it too.
func markedDriverName(c Cursor, name string) {
	if Required(marked(c), name) || c.Before(featuregates.V1_35) {
		Is(marked(c), name, caselessSubdomain)
	}
	MaxLength(c, len(name), resourcev1.DriverNameMaxLength)
}
