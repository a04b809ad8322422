package definition

import (
	"slices"
	"strings"
	"testing"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
)

func TestCheckLimits(t *testing.T) {
	rules := func(n, length int) apiextensions.JSONSchemaProps {
		return apiextensions.JSONSchemaProps{XValidations: slices.Repeat(apiextensions.ValidationRules{{Rule: strings.Repeat("a", length)}}, n)}
	}
	for _, c := range []struct {
		schema apiextensions.JSONSchemaProps
		want   string
	}{
		{rules(maxRules, 100), ""},
		{rules(maxRules+1, 1), "limit of 2000"},
		{rules(100, 10_000), "512 KiB"},
		{rules(1, maxRuleLength+1), "16 KiB"},
		{apiextensions.JSONSchemaProps{Default: new(apiextensions.JSON(make([]any, maxDefaultValues)))}, "2000 values"},
	} {
		err := CheckLimits(&apiextensions.JSONSchemaProps{Properties: map[string]apiextensions.JSONSchemaProps{"spec": c.schema}})
		if (err == nil) != (c.want == "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want %q", err, c.want)
		}
	}
}
