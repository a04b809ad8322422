package typeschema

import (
	"regexp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/internal/suggest"
)

var (
	knownTags = strings.Fields(`json listType listMapKeys mapType patchStrategy patchMergeKey default enum minimum maximum minLength maxLength
		pattern format minItems maxItems minProperties maxProperties immutable rule ruleMessage description`)
	// unsupportedTags are keywords of OpenAPI and Kubernetes, in lower case, that someone would expect to count.
	unsupportedTags = strings.Fields(`multipleof exclusiveminimum exclusivemaximum uniqueitems nullable allof anyof oneof structtype
		preserveunknownfields embeddedresource intorstring validations xvalidation messageexpression optionaloldself kubebuilder`)

	// tagEntry is more lenient than reflect, which passes in silence over a malformed tag and all after it.
	tagEntry   = regexp.MustCompile(`([\w-]+)\s*(?:[:=]\s*(?:"(?:[^"\\]|\\.)*"|\S*))?`)
	decoration = strings.NewReplacer("x-kubernetes-", "", "-", "", "_", "")
)

// checkNames fails for a tag that was meant for the schema and would have no effect. Those of other libraries pass.
func (t *tags) checkNames() {
	var seen []string
	for _, entry := range tagEntry.FindAllStringSubmatch(string(t.StructTag), -1) {
		name, plain := entry[1], decoration.Replace(strings.ToLower(entry[1]))
		// A short name is too near to those of other libraries, as json is to bson and enum to enums.
		meant := slices.IndexFunc(knownTags, func(known string) bool { return suggest.Within(min(len(known)/7, 1), plain, known) })
		switch _, readable := t.Lookup(name); {
		case slices.Contains(unsupportedTags, plain):
			t.fail("the tag %s is not supported; the tags are %s", name, strings.Join(knownTags, ", "))
		case meant < 0:
		case name != knownTags[meant]:
			t.fail("the tag %s is spelled %s", name, knownTags[meant])
		case !readable:
			t.fail(`its tag %s cannot be read; write tags as name:"value", with a space only between two of them, and each \ as \\`, name)
		case slices.Contains(seen, name):
			t.fail("it has the tag %s twice", name)
		}
		seen = append(seen, name)
	}
}
