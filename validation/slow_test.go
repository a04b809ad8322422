package validation

import (
	"math/rand/v2"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/api/validate/content"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	slow "k8s.io/apimachinery/pkg/util/validation"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/featuregates"
)

// A twin is a fast check, and apimachinery's own check of the same thing.
type twin struct{ fast, slow func(string) bool }

func withoutMessages(check func(string) []string) func(string) bool {
	return func(s string) bool { return len(check(s)) == 0 }
}

func withoutErrors(check func(*field.Path, string) field.ErrorList) func(string) bool {
	return func(s string) bool { return len(check(nil, s)) == 0 }
}

func onRelease(release featuregates.Release, check func(Cursor, string) bool) func(string) bool {
	gates, _ := featuregates.New(release, nil)
	return func(s string) bool {
		report := Run(Request{Gates: gates}, func(c Cursor, s, _ *string) { check(c, *s) }, &s, nil)
		return len(report.Errors)+len(report.Warnings) == 0
	}
}

func twins() map[string]twin {
	const lenient, strict = featuregates.V1_33, featuregates.V1_37
	legacy := func(check func(*field.Path, string, bool, []string) field.ErrorList, strictly bool) func(string) bool {
		return func(s string) bool { return len(check(nil, s, strictly, nil)) == 0 }
	}
	return map[string]twin{
		"DNSLabel":             {DNSLabel.Valid, withoutMessages(slow.IsDNS1123Label)},
		"DNS1035Label":         {DNS1035Label.Valid, withoutMessages(slow.IsDNS1035Label)},
		"DNSSubdomain":         {DNSSubdomain.Valid, withoutMessages(slow.IsDNS1123Subdomain)},
		"FullyQualifiedDomain": {FullyQualifiedDomain.Valid, withoutErrors(slow.IsFullyQualifiedDomainName)},
		"DomainPrefixedPath":   {DomainPrefixedPath.Valid, withoutErrors(slow.IsDomainPrefixedPath)},
		"LabelKey":             {LabelKey.Valid, withoutMessages(content.IsLabelKey)},
		"PrefixedLabelKey":     {PrefixedLabelKey.Valid, withoutMessages(content.IsPrefixedLabelKey)},
		"LabelValue":           {LabelValue.Valid, withoutMessages(content.IsLabelValue)},
		"PortName":             {PortName.Valid, withoutMessages(slow.IsValidPortName)},
		"PathSegment":          {PathSegment.Valid, withoutMessages(content.IsPathSegmentName)},
		"ConfigKey":            {ConfigKey.Valid, withoutMessages(slow.IsConfigMapKey)},
		"CIdentifier":          {CIdentifier.Valid, withoutMessages(content.IsCIdentifier)},
		"ConditionReason":      {ConditionReason.Valid, withoutMessages(metavalidation.IsValidConditionReason)},
		"IP":                   {onRelease(strict, IP), withoutErrors(slow.IsValidIP)},
		"CIDR":                 {onRelease(strict, CIDR), withoutErrors(slow.IsValidCIDR)},
		"lenient LegacyIP":     {onRelease(lenient, LegacyIP), legacy(slow.IsValidIPForLegacyField, false)},
		"strict LegacyIP":      {onRelease(strict, LegacyIP), legacy(slow.IsValidIPForLegacyField, true)},
		"lenient LegacyCIDR":   {onRelease(lenient, LegacyCIDR), legacy(slow.IsValidCIDRForLegacyField, false)},
		"strict LegacyCIDR":    {onRelease(strict, LegacyCIDR), legacy(slow.IsValidCIDRForLegacyField, true)},
	}
}

// FuzzFormats holds the checks of names and addresses equal to apimachinery's.
func FuzzFormats(f *testing.F) {
	pieces := []string{
		"a", "Z", "7", "-", ".", "_", "/", "%", ":", ",", " ", "é", "\n", "a.b", "..", strings.Repeat("a", 31), strings.Repeat("a.", 63),
		"10.0.0.0", "010.0.0.1", "::ffff:", "::", "fd00::", "FD00:0::1", "/8", "/08", "/104", "/128",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		var s string
		for range random.IntN(5) {
			s += pieces[random.IntN(len(pieces))]
		}
		f.Add(s)
	}
	for _, s := range []string{"::ffff:10.0.0.0/104", "::ffff:10.0.0.0/8", "fd00::/8", "10.0.0.0/8", "10.0.0.1/8", "fd00::1%a"} {
		f.Add(s)
	}
	twins := twins()
	f.Fuzz(func(t *testing.T, s string) {
		for name, twin := range twins {
			if fast, slow := twin.fast(s), twin.slow(s); fast != slow {
				t.Errorf("%s(%q) is %t; apimachinery says %t", name, s, fast, slow)
			}
		}
	})
}

func TestEveryShortNameAgainstApimachinery(t *testing.T) {
	var try func(s string)
	try = func(s string) {
		if DNSSubdomain.Valid(s) != (len(slow.IsDNS1123Subdomain(s)) == 0) || LabelKey.Valid(s) != (len(slow.IsQualifiedName(s)) == 0) {
			t.Errorf("the verdicts on %q differ", s)
		}
		if len(s) < 6 {
			for _, next := range "aZ-./" {
				try(s + string(next))
			}
		}
	}
	try("")
}

func BenchmarkLabelKey(b *testing.B) {
	twin := twins()["LabelKey"]
	for name, valid := range map[string]func(string) bool{"kubevet": twin.fast, "apimachinery": twin.slow} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				valid("app.kubernetes.io/component")
			}
		})
	}
}
