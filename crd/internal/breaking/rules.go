package breaking

import (
	"fmt"
	"regexp"
	"strings"

	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/utils/ptr"
)

// literalOrLayout matches a string literal of CEL, raw or not, or else a run of spaces and comments.
var literalOrLayout = regexp.MustCompile(`(?s)[rR](?:""".*?"""|'''.*?'''|"[^"]*"|'[^']*')|` +
	`"""(?:\\.|.)*?"""|'''(?:\\.|.)*?'''|"(?:\\.|[^"])*"|'(?:\\.|[^'])*'|(?:\s|//[^\n]*)+`)

// oneLine returns a rule without its layout, and with its strings as they are.
func oneLine(rule string) string {
	return strings.TrimSpace(literalOrLayout.ReplaceAllStringFunc(rule, func(match string) string {
		if strings.ContainsAny(match[:1], `rR"'`) {
			return match
		}
		return " "
	}))
}

func (p place) compareRules(old, next *schema) {
	spelled := func(rule v1.ValidationRule) string {
		return fmt.Sprint(oneLine(rule.Rule), ptr.Deref(rule.OptionalOldSelf, false))
	}
	had := map[string]bool{}
	for _, rule := range old.XValidations {
		had[spelled(rule)] = true
	}
	for i, rule := range next.XValidations {
		if had[spelled(rule)] {
			continue
		}
		proof := &Proof{Vary: p.names, Blamed: p.names, Origin: "customResource.rule"}
		if rule.MessageExpression == "" {
			proof.Detail = strings.TrimSpace(rule.Message)
		}
		p.at(fmt.Sprintf("x-kubernetes-validations[%d].rule", i)).add("crd.ruleAdded", proof, "has a new or changed rule, which may refuse what was accepted: %s", strings.ReplaceAll(oneLine(rule.Rule), "\n", `\n`))
	}
	for _, group := range []struct {
		keyword string
		differs bool
	}{
		{"allOf", len(lacking(next.AllOf, old.AllOf)) > 0},
		{"anyOf", !next.XIntOrString && next.AnyOf != nil && (old.AnyOf == nil || len(lacking(old.AnyOf, next.AnyOf)) > 0)},
		{"oneOf", next.OneOf != nil && len(lacking(old.OneOf, next.OneOf))+len(lacking(next.OneOf, old.OneOf)) > 0},
		{"not", next.Not != nil && text(old.Not) != text(next.Not)},
	} {
		if group.differs {
			p.at(group.keyword).add("crd.ruleAdded", p.proof(), "has a new or changed %s, which may refuse what was accepted", group.keyword)
		}
	}
}
