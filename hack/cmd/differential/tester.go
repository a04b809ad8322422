package main

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"net/http"
	"os"
	"slices"
	"time"

	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/kubevet/kubevet/hack/internal/apiserver"
	"github.com/kubevet/kubevet/internal/conformance"
	"github.com/kubevet/kubevet/internal/conformance/cases"
)

// A tester compares kubevet with one real server.
type tester struct {
	config  apiserver.Config
	server  *apiserver.Server
	results *report
	shrinks int
}

// A comparison is one write and both answers to it.
type comparison struct {
	write
	config     apiserver.Config
	want, got  *cases.Answer
	mismatches []string
}

// errDied says that the server's process ended. One of its controllers can crash it over an odd stored object.
var errDied = errors.New("the server died")

// run compares count answers unless the deadline comes first.
func (t *tester) run(ctx context.Context, source *source, count int, deadline time.Time) error {
	if len(source.kinds) == 0 {
		return nil
	}
	ahead, stop := source.ahead()
	defer stop()
	for {
		before := count
		err := t.serve(ctx, source, ahead, &count, deadline)
		if !errors.Is(err, errDied) || count == before || ctx.Err() != nil {
			return err
		}
		fmt.Fprintf(os.Stderr, "differential: starting again, as %v\n", err)
	}
}

// serve starts a server, and counts down the answers that it compares.
func (t *tester) serve(ctx context.Context, source *source, ahead <-chan batch, count *int, deadline time.Time) (err error) {
	if t.server, err = apiserver.Start(ctx, t.config); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, t.server.Close()) }()
	if err := allowAdminAccess(t.server); err != nil {
		return err
	}
	uncounted := math.MaxInt
	if err := t.send(source.first, &uncounted); err != nil {
		return err
	}
	if err := t.server.Define(slices.Collect(maps.Values(source.definitions))...); err != nil {
		return err
	}
	for failures := 0; *count > 0 && time.Now().Before(deadline) && err == nil; {
		next := <-ahead
		if failures++; next.err == nil {
			failures = 0
		} else if source.definitions == nil || failures > len(source.kinds) {
			return next.err
		}
		t.results.noteSearch(next.kind, next.err)
		err = t.send(next.series, count)
	}
	return err
}

func (t *tester) send(all [][]write, count *int) error {
	for _, series := range all {
		series = slices.DeleteFunc(series, func(w write) bool { return !sendable(w) })
		compared, err := t.compare(series[:min(len(series), *count)])
		if err != nil {
			return err
		}
		for _, c := range compared {
			if dependsOnOthers(c.write, c.want) {
				t.results.skipped++
				continue
			}
			*count--
			if group := t.results.add(c); group != nil {
				if group.example, err = t.shrink(c); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// compare puts a series of writes to both sides.
func (t *tester) compare(series []write) ([]comparison, error) {
	compared, requests := make([]comparison, len(series)), make([]apiserver.Request, len(series))
	for i, w := range series {
		compared[i] = comparison{write: w, config: t.config}
		r := compared[i].request()
		requests[i] = apiserver.Request{
			Object: r.Object, OldObject: r.OldObject, Subresource: r.Subresource, PatchType: r.PatchType, Patch: r.Patch, Force: r.Force,
			Definitions: r.Definitions,
		}
	}
	answers, err := t.server.AskSeries(requests)
	failed := slices.ContainsFunc(answers, func(a apiserver.Answer) bool { return a.Code == http.StatusInternalServerError })
	if (failed || err != nil) && !t.server.Alive() {
		return nil, fmt.Errorf("%w on %s:\n%s", errDied, t.config.Release, t.server.LastWords())
	} else if err != nil {
		return nil, fmt.Errorf("asking %s about %s: %w", t.config, must(json.Marshal(requests)), err)
	}
	for i, w := range series {
		c := &compared[i]
		c.want, c.got = recode(answers[i]), must(conformance.Answer(c.request()))
		cutWarnings(c.want, c.got)
		outcome := c.want.Outcome(w.obj)
		c.mismatches = outcome.Mismatches(w.obj, c.got)
		if c.got.Fault {
			c.mismatches = []string{c.got.Message}
		}
	}
	return compared, nil
}

func (c *comparison) request() cases.Request {
	r := cases.Request{
		Release: c.config.Release, FeatureGates: c.config.FeatureGates, RuntimeConfig: c.config.RuntimeConfig,
		Subresource: c.subresource, Object: c.obj, OldObject: c.old,
	}
	if c.definition != nil {
		r.Definitions = []object{c.definition}
	}
	if c.patchType != "" {
		return must(r.AsPatch(c.patchType))
	} else if c.old != nil {
		r.Operation = "UPDATE"
	}
	return r
}

func recode(from any) *cases.Answer {
	answer := new(cases.Answer)
	return must(answer, utiljson.Unmarshal(must(json.Marshal(from)), answer))
}
