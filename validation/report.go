package validation

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/pass"
)

// A Report holds the findings of a request, each list in order of field path.
type Report struct {
	// Errors refuse the object. Each has its rule id in Origin.
	Errors field.ErrorList
	// Status is the server's answer if a rule called [Cursor.Refuse], and nil for
	// the usual 422 Invalid. Of several, it is the one whose error comes first.
	Status   *apierrors.StatusError
	Warnings []Warning
	Dropped  []Drop
}

// A Warning is advice about an object that is accepted all the same.
type Warning struct {
	Field   string // empty if it is about the whole object
	Rule    string
	Message string
}

// String returns the warning as the server would send it: the path, then the message.
func (w Warning) String() string {
	if w.Field == "" {
		return w.Message
	}
	return w.Field + ": " + w.Message
}

// A Drop is a field that was not stored because its gate is off.
type Drop struct {
	Field string
	Gate  featuregates.Gate
}

// newReport sorts the findings and removes repeats, so that the order in which
// rules walk a map never shows.
func newReport(s *pass.State) (report Report) {
	if len(s.Errors)+len(s.Warnings)+len(s.Dropped) == 0 {
		return report
	}
	report.Errors = slices.Grow(report.Errors, len(s.Errors))
	for _, err := range sortedSet(s.Errors, compareErrors) {
		report.Errors, report.Status = append(report.Errors, err.Error), cmp.Or(report.Status, err.Status)
	}
	for _, warning := range sortedSet(s.Warnings, compareWarnings) {
		report.Warnings = append(report.Warnings, Warning(warning))
	}
	for _, drop := range sortedSet(s.Dropped, compareDrops) {
		report.Dropped = append(report.Dropped, Drop(drop))
	}
	return report
}

func sortedSet[S ~[]E, E any](list S, compare func(a, b E) int) S {
	if len(list) < 2 {
		return list
	}
	slices.SortFunc(list, compare)
	return slices.CompactFunc(list, func(a, b E) bool { return compare(a, b) == 0 })
}

func compareErrors(a, b pass.Error) int {
	// The note that some rules did not run comes after the errors that stopped them.
	if aLast, bLast := strings.HasSuffix(a.Origin, ".rulesSkipped"), strings.HasSuffix(b.Origin, ".rulesSkipped"); aLast && !bLast {
		return 1
	} else if bLast && !aLast {
		return -1
	}
	if order := comparePaths(a.Field, b.Field); order != 0 {
		return order
	}
	if order := cmp.Or(cmp.Compare(a.Origin, b.Origin), cmp.Compare(a.Type, b.Type), cmp.Compare(a.Detail, b.Detail)); order != 0 {
		return order
	}
	return cmp.Compare(valueText(a), valueText(b))
}

func valueText(err pass.Error) string {
	if text, ok := err.BadValue.(string); ok {
		return text
	}
	return fmt.Sprint(err.BadValue)
}

func compareWarnings(a, b pass.Warning) int {
	return cmp.Or(comparePaths(a.Field, b.Field), cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
}

func compareDrops(a, b pass.Drop) int {
	return cmp.Or(comparePaths(a.Field, b.Field), cmp.Compare(a.Gate.String(), b.Gate.String()))
}

// comparePaths is alphabetical, except that ports[9] comes before ports[10].
func comparePaths(a, b string) int {
	i := 0
	for i < len(a) && i < len(b) && a[i] == b[i] {
		i++
	}
	a, b = a[i:], b[i:]
	return cmp.Or(cmp.Compare(leadingDigits(a), leadingDigits(b)), cmp.Compare(a, b))
}

func leadingDigits(s string) int {
	n := 0
	for n < len(s) && '0' <= s[n] && s[n] <= '9' {
		n++
	}
	return n
}
