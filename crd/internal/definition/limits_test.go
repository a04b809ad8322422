package definition

import (
	"slices"
	"strings"
	"testing"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
)

func TestCheckLimits(t *testing.T) {
	rules := func(n int, text string) apiextensions.JSONSchemaProps {
		return apiextensions.JSONSchemaProps{XValidations: slices.Repeat(apiextensions.ValidationRules{{Rule: text}}, n)}
	}
	for _, c := range []struct {
		schema apiextensions.JSONSchemaProps
		want   string
	}{
		{rules(1000, "self.items.all(item, has(item.name) && item.name.size() < 64)"), ""},
		{rules(20_000, "true"), "work of compiling"},
		{rules(1, "self == 1"+strings.Repeat(" || self == 1", 5000)), "work of compiling"},
		{rules(1, "[1]"+strings.Repeat(".map(a, {a: a})", 30)), "work of compiling"},
		{apiextensions.JSONSchemaProps{Default: new(apiextensions.JSON(make([]any, maxDefaultValues)))}, "2000 values"},
	} {
		err := CheckLimits(&apiextensions.JSONSchemaProps{Properties: map[string]apiextensions.JSONSchemaProps{"spec": c.schema}})
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
