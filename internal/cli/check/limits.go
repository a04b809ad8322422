package check

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/internal/cli/load"
	"github.com/kubevet/kubevet/internal/cli/manifest"
	"github.com/kubevet/kubevet/internal/cli/report"
	"github.com/kubevet/kubevet/internal/decode"
)

const (
	// maxWork bounds the values of one object times the releases that it is checked for.
	maxWork = 1_000_000
	// mergeWeight is how much more a value costs in the strategic merge of an old object with the new one.
	mergeWeight = 3
	// ruleWeight is how much more a CRD's rule costs, which has to be compiled.
	ruleWeight = 100
	// maxOwnedSquares bounds the squares of the lengths of a manifest's lists and maps, as the library does for an apply.
	maxOwnedSquares = 15_000 * 15_000
	// maxLocated bounds the repeated keys that are reported, and the conflicts that are traced to their items.
	maxLocated = 500
	// maxFindings bounds the errors, and the warnings, that are reported for one object.
	maxFindings = 10_000
)

// tooLarge refuses an object that is past the library's limits, and reports
// whether it did. It is for objects that are worked on before a cluster sees them.
func tooLarge(e *load.Entry) bool {
	size := decode.Measure(e.Content)
	if size.Bytes > decode.MaxRequestBytes {
		e.Note(report.Error, "request.tooLarge", "", "the object is over the server's limit of 3 MiB for a request")
	} else if err := size.Check(); err != nil {
		e.Note(report.Error, decode.OverLimit, "", err.Error())
	} else {
		return false
	}
	return true
}

// tooMuchWork is like tooLarge, for what several releases and an old object multiply.
func (c *Checker) tooMuchWork(e *load.Entry, old *oldObject) bool {
	if old == nil && len(c.clusters) == 1 {
		return false
	}
	work := countValues(e.Node)
	if old != nil {
		if work += old.values; patchMeta(c.clusters[0], e.GroupVersionKind()) != nil {
			work *= mergeWeight
		}
	}
	if work *= len(c.clusters); work > maxWork {
		e.Note(report.Error, manifest.RuleLimit, "", fmt.Sprintf(
			"the object counts as %d values, which is over the limit of %d; check it for fewer releases at once, or without --old", work, maxWork))
	}
	return work > maxWork
}

func countValues(n *manifest.Node) int {
	count := 1
	for _, item := range n.Items() {
		count += countValues(item)
	}
	for key, value := range n.Entries() {
		if count += countValues(value); key.Text == "x-kubernetes-validations" {
			count += ruleWeight * len(value.Children)
		}
	}
	return count
}

// limitFindings counts the errors and warnings past the limit instead of listing them, and reports
// whether there are such errors.
func (a *Answer) limitFindings() bool {
	const message = "%d more %s are not shown: the limit for one object is %d"
	if more := len(a.errors) - maxFindings; more > 0 {
		a.errors = append(a.errors[:maxFindings:maxFindings], &field.Error{Type: field.ErrorTypeTooMany, Origin: manifest.RuleLimit, Detail: fmt.Sprintf(message, more, "errors", maxFindings)})
	}
	if more := len(a.Warnings) - maxFindings; more > 0 {
		a.Warnings = append(a.Warnings[:maxFindings:maxFindings], kubevet.Warning{Rule: manifest.RuleLimit, Message: fmt.Sprintf(message, more, "warnings", maxFindings)})
	}
	return len(a.errors) > maxFindings
}

// pastLimit reports whether an object is refused for its size, whichever way it is sent.
func (a *Answer) pastLimit() bool {
	return len(a.errors) == 1 && slices.Contains([]string{decode.OverLimit, "request.tooLarge", "storage.tooLarge"}, a.errors[0].Origin)
}
