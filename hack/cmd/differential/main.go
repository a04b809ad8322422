// Command differential sends the same generated writes to a real kube-apiserver
// on loopback and to kubevet, and reports where their answers differ.
//
//	go run ./cmd/differential -releases 1.37 -count 10000 -seed 1 -out found.yaml
//
// It shrinks one disagreement of each sort, and writes those in the format of
// testdata/cases, or with -admission as requests of `kubevet review`. It exits
// with 1 if it found any, and with 2 if it could not run.
package main

import (
	"cmp"
	"context"
	"errors"
	"flag"
	"fmt"
	"math/rand"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"
	"time"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/hack/internal/apiserver"
)

type options struct {
	releases, kinds, gates, out string
	count, settings, shrinks    int
	seed                        int64
	metadata, patches           bool
	custom, valid, admission    bool
	definitions, record         string
	limit                       time.Duration
}

func main() {
	var o options
	flag.StringVar(&o.releases, "releases", featuregates.Newest.String(), `the releases to test, with commas between them, or "all"`)
	flag.StringVar(&o.kinds, "kinds", "", "only these kinds, with commas between them")
	flag.StringVar(&o.gates, "gates", "", "these feature gates, with every API on, and not random ones")
	flag.StringVar(&o.out, "out", "", "the file to write if there are disagreements (default disagreements.yaml, or .jsonl with -admission)")
	flag.IntVar(&o.count, "count", 10000, "requests for each release")
	flag.IntVar(&o.settings, "settings", 3, "gate settings for each release; each starts a server")
	flag.IntVar(&o.shrinks, "shrink", 200, "the most requests to spend on shrinking one disagreement")
	flag.Int64Var(&o.seed, "seed", 1, "the same seed gives the same requests")
	flag.DurationVar(&o.limit, "time", time.Hour, "stop and report after this long")
	flag.BoolVar(&o.metadata, "metadata", false, "change only the metadata, in the same ways for each kind")
	flag.BoolVar(&o.patches, "patches", false, "send creates as applies, and updates as patches of the four types")
	flag.BoolVar(&o.custom, "custom", false, "send random CustomResourceDefinitions and their resources")
	flag.StringVar(&o.definitions, "definitions", "", "send the definitions in these files and folders, with commas between them, and their resources")
	flag.BoolVar(&o.valid, "valid", false, "send only creates of the generator's valid objects")
	flag.BoolVar(&o.admission, "admission", false, "run the admission plugins, in random clusters")
	flag.StringVar(&o.record, "record", "", "with -admission, keep a sample of each release's answers in this testdata folder")
	flag.Parse()

	// Both sides have small heaps and much garbage. The servers inherit the variable.
	debug.SetGCPercent(400)
	err := os.Setenv("GOGC", "400")
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	results := newReport()
	if err == nil {
		err = run(ctx, o, results)
	}
	stop()
	results.print(os.Stdout)
	if len(results.groups) > 0 && o.admission {
		err = errors.Join(err, os.WriteFile(cmp.Or(o.out, "disagreements.jsonl"), []byte(results.requestFile()), 0o644))
	} else if len(results.groups) > 0 {
		err = errors.Join(err, os.WriteFile(cmp.Or(o.out, "disagreements.yaml"), []byte(results.caseFile()), 0o644))
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "differential:", err)
		os.Exit(2)
	} else if len(results.groups) > 0 {
		os.Exit(1)
	}
}

func run(ctx context.Context, o options, results *report) error {
	if flag.NArg() > 0 || o.count < 1 || o.settings < 1 {
		return errors.New("it takes no arguments, and -count and -settings have to be 1 or more")
	}
	if o.admission && (o.metadata || o.patches || o.custom || o.valid || o.definitions != "" || o.kinds != "") {
		return errors.New("-admission goes with none of -metadata, -patches, -custom, -valid, -definitions and -kinds")
	} else if o.record != "" && !o.admission {
		return errors.New("-record needs -admission")
	}
	releases, err := parseReleases(o.releases)
	if err != nil {
		return err
	}
	deadline := time.Now().Add(o.limit)
	for _, release := range releases {
		if o.admission {
			if err := runAdmission(ctx, o, release, results, deadline); err != nil {
				return err
			}
			continue
		}
		for i := range o.settings {
			if time.Now().After(deadline) {
				return nil
			}
			random := rand.New(rand.NewSource(o.seed<<20 + int64(release.Minor()<<10+i)))
			config := randomSetting(release, random)
			if o.gates != "" {
				config = apiserver.Config{Release: release.String(), FeatureGates: o.gates, RuntimeConfig: everyAPI}
			}
			source, err := newSource(config, o, random)
			if err != nil {
				return err
			}
			t := &tester{config: config, results: results, shrinks: o.shrinks}
			if err := t.run(ctx, source, (o.count+i)/o.settings, deadline); err != nil {
				return err
			}
		}
	}
	return nil
}

func parseReleases(list string) (releases []featuregates.Release, err error) {
	if list == "all" {
		return featuregates.Releases(), nil
	}
	for name := range strings.SplitSeq(list, ",") {
		release, err := featuregates.ParseRelease(name)
		if err != nil {
			return nil, err
		}
		releases = append(releases, release)
	}
	return releases, nil
}
