package check

import (
	"fmt"
	"strings"

	"github.com/kubevet/kubevet/crd"
	"github.com/kubevet/kubevet/internal/cli/load"
	"github.com/kubevet/kubevet/internal/cli/manifest"
	"github.com/kubevet/kubevet/internal/cli/report"
)

// warnOfBreakingChanges compares a CRD that is accepted with the old one.
func warnOfBreakingChanges(e *load.Entry, old *oldObject, answer *Answer) {
	if old == nil || answer.Object == nil || !isDefinition(e) {
		return
	}
	changes, err := crd.BreakingChanges(fromJSON(old.Raw), answer.Object)
	if err != nil {
		e.Note(report.Warning, ruleNotRead, "", fmt.Sprintf("is not compared with the one at %s: %s", old.place, strings.TrimPrefix(err.Error(), "crd: ")))
	}
	for i, change := range changes {
		if i == maxFindings {
			e.Note(report.Warning, manifest.RuleLimit, "", fmt.Sprintf("%d more breaking changes are not shown: the limit for one object is %d", len(changes)-i, maxFindings))
			break
		}
		// The message names the resource's field, which says more than the long path in the schema.
		e.Add(e.Find(manifest.Query{Path: change.Path}).Position(), report.Finding{Severity: report.Warning, Rule: change.Rule, Message: change.String()})
	}
}
