package definition

import (
	"cmp"
	"errors"
	"regexp"
	"strings"

	"k8s.io/apiextensions-apiserver/pkg/apis/apiextensions"
	library "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/validation"
	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/kubevet/kubevet/internal/kube/quantities"
)

var (
	quantityCall = regexp.MustCompile(`\b(?:isQ|q)uantity\s*\(`)
	// celToken matches those calls, other parentheses, and the strings and comments in which neither counts.
	celToken = regexp.MustCompile(quantityCall.String() + `|[()]|(?s:""".*?"""|'''.*?''')|[rR]"[^"]*"|[rR]'[^']*'|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|//.*`)
)

// afterArgument fails for a string that is past the limit, with an error that names it.
const afterArgument = `
].map(q, size(q) > 2000 || q.matches('^[-+.0-9]*[eE][-+]?0*[1-9][0-9]{4,}$') ? {'': ''}['this has to be ` + quantities.Limit + `'] : q)[0]`

// BoundQuantities returns a copy of a schema whose rules fail on a quantity such as
// "1e-999999999", which CEL's functions would never return from. The library
// takes no other functions, so each call's argument gets a check around it.
func BoundQuantities(shape *structural.Structural) *structural.Structural {
	bound := func(extensions *structural.ValidationExtensions) bool {
		for i := range extensions.XValidations {
			rule := &extensions.XValidations[i]
			if quantityCall.MatchString(rule.Rule) {
				rule.Message = cmp.Or(rule.Message, "failed rule: "+strings.TrimSpace(rule.Rule)) // as the library words it
			}
			rule.Rule, rule.MessageExpression = boundArguments(rule.Rule), boundArguments(rule.MessageExpression)
		}
		return true
	}
	shape = shape.DeepCopy()
	visitor := structural.Visitor{
		Structural:            func(s *structural.Structural) bool { return bound(&s.ValidationExtensions) },
		NestedValueValidation: func(s *structural.NestedValueValidation) bool { return bound(&s.ValidationExtensions) },
	}
	visitor.Visit(shape)
	return shape
}

func boundArguments(expression string) string {
	var isCall []bool // for each parenthesis that is open
	return celToken.ReplaceAllStringFunc(expression, func(token string) string {
		switch last := len(isCall) - 1; {
		case token == "(":
			isCall = append(isCall, false)
		case token[0] == 'i' || token[0] == 'q':
			isCall = append(isCall, true)
			return token + "["
		case token == ")" && last >= 0:
			closesCall := isCall[last]
			if isCall = isCall[:last]; closesCall {
				return afterArgument + token
			}
		}
		return token
	})
}

// checkDefaultQuantities is for the library's check of a definition, which runs the rules as they are on its defaults.
func checkDefaultQuantities(schemas []*apiextensions.JSONSchemaProps) error {
	var calls, defaults, oversized bool
	for _, top := range schemas {
		library.SchemaHas(top, func(s *apiextensions.JSONSchemaProps) bool {
			for _, rule := range s.XValidations {
				for _, token := range celToken.FindAllString(rule.Rule+" "+rule.MessageExpression, -1) {
					calls, oversized = calls || quantityCall.MatchString(token), oversized || quantities.Oversized(strings.Trim(token, `rR"'`))
				}
			}
			if s.Default != nil {
				defaults, oversized = true, oversized || quantities.AnyOversized(*s.Default)
			}
			return false
		})
	}
	if calls && defaults && oversized {
		return errors.New("its rules read quantities, so any in a default or a rule has to be " + quantities.Limit)
	}
	return nil
}
