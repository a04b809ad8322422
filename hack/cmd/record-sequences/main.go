// Record-sequences plays testdata/sequences against the real server of every
// release, and writes down the outcomes. Run it in hack/.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/signal"
	"slices"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/hack/internal/apiserver"
	"github.com/kubevet/kubevet/hack/internal/observe"
	"github.com/kubevet/kubevet/internal/conformance/sequences"
)

const testdata = "../testdata"

func main() {
	log.SetFlags(0)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, stop)
	all, err := sequences.Load(testdata)
	if err != nil {
		log.Fatal(err)
	}
	var r recorder
	for _, release := range featuregates.Releases() {
		if err := r.play(ctx, release, all); err != nil {
			log.Fatalf("%s: %v", release, err)
		}
	}
	slices.SortStableFunc(r.records, func(a, b sequences.Record) int {
		return cmp.Or(cmp.Compare(a.Sequence, b.Sequence), cmp.Compare(a.Step, b.Step))
	})
	if err := sequences.SaveRecords(testdata, r.records); err != nil {
		log.Fatal(err)
	}
	fmt.Printf("recorded %d outcomes of %d sequences\n", len(r.records), len(all))
}

type recorder struct{ records []sequences.Record }

func (r *recorder) play(ctx context.Context, release featuregates.Release, all []sequences.Sequence) (err error) {
	server, err := apiserver.Start(ctx, observe.Everything(release.String()))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Close()) }()
	for _, sequence := range all {
		if !slices.Contains(sequence.Releases(), release) {
			continue
		}
		c := client{server, sequence}
		if err := c.define(); err != nil {
			return fmt.Errorf("%s: %w", sequence.Name, err)
		}
		outcomes, err := sequence.Play(c.send)
		if err != nil {
			return err
		}
		for i, outcome := range outcomes {
			r.add(sequences.Record{Sequence: sequence.Name, Step: i + 1, Outcome: []byte(outcome.String())}, release)
		}
	}
	return nil
}

func (r *recorder) add(record sequences.Record, release featuregates.Release) {
	i := slices.IndexFunc(r.records, func(other sequences.Record) bool {
		return other.Sequence == record.Sequence && other.Step == record.Step && slices.Equal(other.Outcome, record.Outcome)
	})
	if i < 0 {
		i, r.records = len(r.records), append(r.records, record)
	}
	r.records[i].Releases = append(r.records[i].Releases, release.String())
}
