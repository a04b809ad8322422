package definition

import (
	"fmt"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	library "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
)

// The server has no such limits, and would work for minutes. Gateway API's
// HTTPRoute, which is among the largest, has some 200 rules.
const (
	maxRules      = 2000
	maxRuleLength = 16 << 10
	maxRuleBytes  = 512 << 10
	// maxDefaultValues bounds one default, each of whose errors the library compares with all others.
	maxDefaultValues = 2000
)

// CheckLimits refuses schemas that would take too long to compile or to check.
func CheckLimits(schemas ...*apiextensions.JSONSchemaProps) error {
	var rules, ruleBytes, longestRule, largestDefault int
	for _, top := range schemas {
		library.SchemaHas(top, func(s *apiextensions.JSONSchemaProps) bool {
			for _, rule := range s.XValidations {
				rules, ruleBytes = rules+1, ruleBytes+len(rule.Rule)+len(rule.MessageExpression)
				longestRule = max(longestRule, len(rule.Rule), len(rule.MessageExpression))
			}
			if s.Default != nil {
				largestDefault = max(largestDefault, countValues(*s.Default))
			}
			return false
		})
	}
	switch {
	case rules > maxRules || ruleBytes > maxRuleBytes:
		return fmt.Errorf("its CEL rules are over kubevet's limit of %d, or of %d KiB in all", maxRules, maxRuleBytes>>10)
	case longestRule > maxRuleLength:
		return fmt.Errorf("a CEL rule is over kubevet's limit of %d KiB", maxRuleLength>>10)
	case largestDefault > maxDefaultValues:
		return fmt.Errorf("a default is over kubevet's limit of %d values", maxDefaultValues)
	}
	return nil
}

func countValues(value any) int {
	n := 1
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			n += countValues(item)
		}
	case map[string]any:
		for _, entry := range value {
			n += countValues(entry)
		}
	}
	return n
}
