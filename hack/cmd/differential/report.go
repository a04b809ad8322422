package main

import (
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"net/http"
	"slices"
	"strings"
	"text/tabwriter"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/internal/conformance/cases"
)

// A tally counts comparisons.
type tally struct{ requests, accepted, sameVerdict, exact, valid, validAccepted int }

// A group is the disagreements that have one signature.
type group struct {
	signature string
	count     int
	example   comparison
}

// A report gathers the results of a run.
type report struct {
	byKind, byRelease, byPlugin map[string]*tally
	groups                      []*group
	skipped                     int
	unsteady                    []string // the writes that the server answered in several ways
	// searches counts those for valid objects, and unfound has the last error of each kind for which one failed.
	searches, failedSearches int
	searched                 map[schema.GroupVersionKind]bool
	unfound                  map[schema.GroupVersionKind]error
}

func newReport() *report {
	return &report{
		byKind: map[string]*tally{}, byRelease: map[string]*tally{}, byPlugin: map[string]*tally{},
		searched: map[schema.GroupVersionKind]bool{}, unfound: map[schema.GroupVersionKind]error{},
	}
}

func (r *report) noteSearch(kind schema.GroupVersionKind, err error) {
	if r.searches, r.searched[kind] = r.searches+1, true; err != nil {
		r.failedSearches, r.unfound[kind] = r.failedSearches+1, err
	}
}

// add counts a comparison. If it is the first disagreement of its sort, add returns the new group.
func (r *report) add(c comparison) *group {
	count(r.byKind, fmt.Sprint(c.obj["kind"]), c)
	count(r.byRelease, c.config.Release, c)
	count(r.byRelease, "all", c)
	if c.want.Plugin != "" {
		count(r.byPlugin, "refused by "+c.want.Plugin, c)
	}
	if len(c.mismatches) == 0 {
		return nil
	}
	signature := c.signature()
	if i := slices.IndexFunc(r.groups, func(g *group) bool { return g.signature == signature }); i >= 0 {
		r.groups[i].count++
		return nil
	}
	r.groups = append(r.groups, &group{signature, 1, c})
	return r.groups[len(r.groups)-1]
}

func count(tallies map[string]*tally, name string, c comparison) {
	if tallies[name] == nil {
		tallies[name] = new(tally)
	}
	t, accepted := tallies[name], c.want.Code < http.StatusMultipleChoices
	t.requests++
	t.accepted += one(accepted)
	t.sameVerdict += one(accepted == (c.got.Code < http.StatusMultipleChoices))
	t.exact += one(len(c.mismatches) == 0)
	t.valid += one(c.valid)
	t.validAccepted += one(c.valid && accepted)
}

func one(holds bool) int {
	if holds {
		return 1
	}
	return 0
}

func (r *report) print(out io.Writer) {
	var text strings.Builder
	for i, g := range r.groups {
		c := g.example
		fmt.Fprintf(&text, "%d. %.300s (%d times, first on %s)\n", i+1, g.signature, g.count, c.config.Release)
		if c.deletes {
			fmt.Fprintf(&text, "  delete:  %s\n", must(json.Marshal(c.old)))
		} else if c.old == nil {
			fmt.Fprintf(&text, "  create:  %s\n", must(json.Marshal(c.obj)))
		} else {
			fmt.Fprintf(&text, "  old:     %s\n  set:     %s\n", must(json.Marshal(c.old)), must(json.Marshal(cases.Diff(c.old, c.obj))))
		}
		if c.config.Admission {
			fmt.Fprintf(&text, "  as:      %s, with gates %q and further plugins %q\n", c.user.Username, c.config.FeatureGates, c.config.Plugins)
		}
		for _, obj := range c.stored {
			fmt.Fprintf(&text, "  stored:  %s\n", must(json.Marshal(obj)))
		}
		fmt.Fprintf(&text, "  server:  %s\n  kubevet: %s\n", describe(c.want), describe(c.got))
		if c.want.Object != nil && c.got.Object != nil {
			fmt.Fprintf(&text, "  differs: %s\n", strings.Join(c.mismatches, "; "))
		}
	}
	for _, tallies := range []map[string]*tally{r.byKind, r.byPlugin, r.byRelease} {
		if len(tallies) == 0 {
			continue
		}
		table := tabwriter.NewWriter(&text, 0, 0, 2, ' ', 0)
		_, _ = fmt.Fprintln(table, "\n\trequests\taccepted\tverdict\texact\tvalid objects\taccepted") // a Builder cannot fail
		for _, name := range slices.Sorted(maps.Keys(tallies)) {
			t := tallies[name]
			_, _ = fmt.Fprintf(table, "%s\t%d\t%s\t%s\t%s\t%d\t%s\n", name, t.requests,
				percent(t.accepted, t.requests), percent(t.sameVerdict, t.requests), percent(t.exact, t.requests), t.valid, percent(t.validAccepted, t.valid))
		}
		_ = table.Flush()
	}
	if r.unsteady != nil {
		fmt.Fprintf(&text, "\n%d more requests are left out, since the server answered each in several ways:\n  %s\n", len(r.unsteady), strings.Join(r.unsteady, "\n  "))
	}
	fmt.Fprintf(&text, "\n%d of %d searches found a valid object, and none failed for %d of %d kinds and versions.\n",
		r.searches-r.failedSearches, r.searches, len(r.searched)-len(r.unfound), len(r.searched))
	for kind, err := range r.unfound {
		fmt.Fprintf(&text, "  %s: %.400s\n", kind.GroupVersion(), err)
	}
	_, _ = fmt.Fprintf(out, "%s%d more answers depended on other stored objects.\n", &text, r.skipped) // nowhere to report it
}

func describe(a *cases.Answer) string {
	parts := append([]string{fmt.Sprint(a.Code, " ", strings.TrimSpace(a.Plugin+" "+a.Message))}, a.Warnings...)
	for _, err := range a.Errors {
		parts = append(parts, strings.TrimSpace(fmt.Sprintf("%s: %.130s %s", err.Field, err.Detail, err.Rule)))
	}
	return strings.Join(parts, " | ")
}

func percent(part, whole int) string {
	if whole == 0 {
		return "-"
	}
	return fmt.Sprintf("%.3f%%", 100*float64(part)/float64(whole))
}

// requestFile returns each group's example as a line for `kubevet review` or cmd/ask.
func (r *report) requestFile() (lines string) {
	for _, g := range r.groups {
		lines += string(must(json.Marshal(g.example.request()))) + "\n"
	}
	return lines
}

// caseFile returns each group's example as a test case.
func (r *report) caseFile() string {
	var names []string
	var requests []cases.Request
	for i, g := range r.groups {
		names, requests = append(names, fmt.Sprintf("%d. %.100s", i+1, g.signature)), append(requests, g.example.request())
	}
	return cases.Format(names, requests)
}
