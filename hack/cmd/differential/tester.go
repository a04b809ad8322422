package main

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"time"

	"github.com/kubevet/kubevet/hack/internal/apiserver"
)

// A tester compares kubevet with one real server.
type tester struct {
	config  apiserver.Config
	server  *apiserver.Server
	results *report
	shrinks int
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
			if err := t.note(c); err != nil {
				return err
			}
		}
	}
	return nil
}

// note counts a comparison, and shrinks the first disagreement of each sort.
func (t *tester) note(c comparison) (err error) {
	if group := t.results.add(c); group != nil {
		group.example, err = t.shrink(c)
	}
	return err
}
