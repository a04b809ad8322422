package definition

import (
	"errors"
	"fmt"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	library "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"

	"github.com/kubevet/kubevet/internal/kube/celenv"
)

// The server has no such limits, and would work for minutes.
const (
	// maxRuleWork is in the units of [celenv.Estimator], so about three seconds.
	maxRuleWork = 3_000_000
	// environmentWork is for the CEL environment that each schema with rules gets.
	environmentWork = 1000
	// maxDefaultValues bounds one default, each of whose errors the library compares with all others.
	maxDefaultValues = 2000
)

// CheckLimits refuses schemas that would take too long to compile or to check.
func CheckLimits(schemas ...*apiextensions.JSONSchemaProps) (err error) {
	work, estimates := 0, map[string]int{"": 0} // versions often have the same rules
	overLimit := func(s *apiextensions.JSONSchemaProps) bool {
		work += min(len(s.XValidations), 1) * environmentWork
		for _, rule := range s.XValidations {
			for _, text := range []string{rule.Rule, rule.MessageExpression} {
				if _, known := estimates[text]; !known {
					estimates[text] = new(celenv.Estimator).Work(text)
				}
				if work += estimates[text]; work > maxRuleWork {
					err = errors.New("its CEL rules are over kubevet's limit on the work of compiling them; use fewer, shorter or less deeply nested ones")
					return true
				}
			}
		}
		if s.Default != nil && countValues(*s.Default) > maxDefaultValues {
			err = fmt.Errorf("a default is over kubevet's limit of %d values", maxDefaultValues)
		}
		return err != nil
	}
	for i := 0; i < len(schemas) && err == nil; i++ {
		library.SchemaHas(schemas[i], overLimit)
	}
	return err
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
