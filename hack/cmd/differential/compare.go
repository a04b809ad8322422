package main

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"sync"

	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/kubevet/kubevet/hack/internal/apiserver"
	"github.com/kubevet/kubevet/internal/conformance"
	"github.com/kubevet/kubevet/internal/conformance/cases"
)

// A comparison is one write and both answers to it.
type comparison struct {
	write
	config     apiserver.Config
	want, got  *cases.Answer
	mismatches []string
}

// compare puts a series of writes to both sides. With admission they share their stored objects.
func (t *tester) compare(series []write) ([]comparison, error) {
	compared, requests := make([]comparison, len(series)), make([]apiserver.Request, len(series))
	for i, w := range series {
		compared[i] = comparison{write: w, config: t.config}
		r := compared[i].request()
		requests[i] = apiserver.Request{
			Operation: r.Operation, Object: r.Object, OldObject: r.OldObject, Subresource: r.Subresource,
			PatchType: r.PatchType, Patch: r.Patch, Force: r.Force, Definitions: r.Definitions, User: r.User,
		}
	}
	var ours sync.WaitGroup
	ours.Go(func() {
		for i := range compared {
			compared[i].got = must(conformance.Answer(compared[i].request()))
		}
	})
	answers, err := t.ask(series, requests)
	ours.Wait()
	failed := slices.ContainsFunc(answers, func(a apiserver.Answer) bool { return a.Code == http.StatusInternalServerError })
	if (failed || err != nil) && !t.server.Alive() {
		return nil, fmt.Errorf("%w on %s:\n%s", errDied, t.config.Release, t.server.LastWords())
	} else if err != nil {
		return nil, fmt.Errorf("asking %s about %.2000s: %w", t.config, must(json.Marshal(requests)), err)
	}
	for i := range compared {
		c := &compared[i]
		c.want = recode(answers[i])
		cutWarnings(c.want, c.got)
		outcome := c.outcome()
		c.mismatches = outcome.Mismatches(c.sent(), c.got)
		if c.got.Fault {
			c.mismatches = []string{c.got.Message}
		}
	}
	return compared, nil
}

func (t *tester) ask(series []write, requests []apiserver.Request) ([]apiserver.Answer, error) {
	if !t.config.Admission || len(series) == 0 {
		return t.server.AskSeries(requests)
	}
	if err := t.server.Hold(series[0].stored); err != nil {
		return nil, err
	}
	return t.server.AskAdmission(requests)
}

func (w write) sent() object {
	if w.deletes {
		return nil
	}
	return w.obj
}

// verb returns the operation and the subresource.
func (c *comparison) verb() string {
	return strings.TrimSpace(cmp.Or(c.request().Operation, "CREATE") + " " + c.subresource)
}

// outcome is the server's.
func (c *comparison) outcome() cases.Outcome { return c.want.Outcome(c.sent()) }

func (c *comparison) request() cases.Request {
	r := cases.Request{
		Release: c.config.Release, FeatureGates: c.config.FeatureGates, RuntimeConfig: c.config.RuntimeConfig,
		Subresource: c.subresource, Object: c.sent(), OldObject: c.old,
		Admission: c.config.Admission, Plugins: c.config.Plugins, Stored: c.stored, User: c.user,
	}
	if c.definition != nil {
		r.Definitions = []object{c.definition}
	}
	switch {
	case c.patchType != "":
		return must(r.AsPatch(c.patchType))
	case c.deletes:
		r.Operation = "DELETE"
	case c.old != nil:
		r.Operation = "UPDATE"
	}
	return r
}

func recode(from any) *cases.Answer {
	answer := new(cases.Answer)
	return must(answer, utiljson.Unmarshal(must(json.Marshal(from)), answer))
}
