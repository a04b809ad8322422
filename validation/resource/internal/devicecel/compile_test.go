package devicecel

import (
	"strconv"
	"strings"
	"testing"

	celenvironment "k8s.io/apiserver/pkg/cel/environment"
	dracel "k8s.io/dynamic-resource-allocation/cel"

	"github.com/kubevet/kubevet/featuregates"
)

var samples = []string{
	``, `true`, `1`, `0.5`, `"a"`, `[1]`, `[[1]]`, `dyn(1)`, `int("many") > 1`, `semver("1.2.3")`,
	`device.driver`, `device.colour`, `device.allowMultipleAllocations`,
	`device.attributes["a"].b`, `device.attributes.a.b.contains("c")`, `device.attributes["a"].b.matches("c+")`,
	`device.attributes["a"].b.includes(1)`, `device.attributes["a"].b.all(x, x == 1)`,
	`device.attributes.all(a, device.attributes[a].all(b, a.contains(b)))`,
	`device.capacity["a"].b.isLessThan(quantity("1"))`, `device.capacity["a"].b == device.capacity["a"].c`,
	`cel.bind(a, device.attributes["a"], a.b.contains(a.c))`,
}

// The library speaks for the release that it belongs to.
func TestAgreesWithTheDRALibrary(t *testing.T) {
	for _, features := range []dracel.Features{{}, {EnableConsumableCapacity: true}, {EnableConsumableCapacity: true, EnableListTypeAttributes: true}} {
		dialect := Dialect{Release: featuregates.V1_37, Sharing: features.EnableConsumableCapacity, Lists: features.EnableListTypeAttributes}
		for _, purpose := range []Purpose{Selector, DerivedAttribute} {
			options := dracel.Options{EnvType: new(celenvironment.NewExpressions), DerivedAttribute: purpose == DerivedAttribute}
			for _, expression := range samples {
				want, got := dracel.GetCompiler(features).CompileCELExpression(expression, options), Compile(dialect, purpose, expression, func(int) {})
				if (want.Error == nil) != (got.Problem == "") || want.Error == nil && want.MaxCost != got.Cost {
					t.Errorf("%+v, purpose %d, %s: got %+v, want cost %d and error %v", dialect, purpose, expression, got, want.MaxCost, want.Error)
				}
			}
		}
	}
}

func TestCacheIsBoundedAndKeepsWhatIsInUse(t *testing.T) {
	var c cache
	popular, padding := question{expression: "popular"}, strings.Repeat(" ", 1000)
	c.put(popular, Result{Cost: 7})
	for i := range 10_000 {
		c.put(question{expression: strconv.Itoa(i) + padding}, Result{})
		if result, found := c.get(popular); !found || result.Cost != 7 {
			t.Fatalf("after %d others: got %+v, %v", i, result, found)
		}
	}
	if n, most := len(c.young)+len(c.old), 2*generationSize/len(padding); n > most {
		t.Errorf("got %d entries, want at most %d", n, most)
	}
}
