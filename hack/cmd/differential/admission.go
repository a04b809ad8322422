package main

import (
	"context"
	"errors"
	"fmt"
	"math/rand"
	"reflect"
	"time"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/hack/internal/apiserver"
	"github.com/kubevet/kubevet/internal/conformance/cases"
)

const (
	furtherPlugins = "AlwaysPullImages,DenyServiceExternalIPs,OwnerReferencesPermissionEnforcement,PodNodeSelector"
	// writesPerCluster spreads the second that a server takes to see new policies.
	writesPerCluster = 120
	// askAgain is how often the server has to repeat an answer before a disagreement counts.
	askAgain = 6
)

// admissionSetting returns in turn the release as shipped, with everything on, and either of those with further plugins.
func admissionSetting(release featuregates.Release, i int, random *rand.Rand) apiserver.Config {
	config := apiserver.Config{Release: release.String(), Admission: true}
	if i%3 == 1 || i%3 == 2 && random.Intn(2) == 0 {
		config.FeatureGates, config.RuntimeConfig = everyGate, everyAPI
	}
	if i%3 == 2 {
		config.Plugins = furtherPlugins
	}
	return config
}

// runAdmission tests one release in random clusters.
func runAdmission(ctx context.Context, o options, release featuregates.Release, results *report, deadline time.Time) error {
	kept := sample{seen: map[string]bool{}}
	for i := range o.settings {
		if time.Now().After(deadline) {
			return nil
		}
		random := rand.New(rand.NewSource(o.seed<<20 + int64(release.Minor()<<10+i)))
		t := &tester{config: admissionSetting(release, i, random), results: results, shrinks: o.shrinks}
		if o.gates != "" {
			t.config.FeatureGates, t.config.RuntimeConfig = o.gates, everyAPI
		}
		if err := t.serveClusters(ctx, random, (o.count+i)/o.settings, deadline, &kept); err != nil {
			return err
		}
	}
	if o.record == "" {
		return nil
	}
	return cases.SaveScenes(o.record, release.String(), kept.scenes)
}

// serveClusters starts a server, and makes it one cluster after another until count answers are compared.
func (t *tester) serveClusters(ctx context.Context, random *rand.Rand, count int, deadline time.Time, kept *sample) (err error) {
	source, err := newClusterSource(t.config, random, t.results)
	if err != nil {
		return err
	}
	if t.server, err = apiserver.Start(ctx, t.config); err != nil {
		return err
	}
	defer func() { err = errors.Join(err, t.server.Close()) }()
	for count > 0 && time.Now().Before(deadline) {
		compared, err := t.compareSteadily(source.next(min(count, writesPerCluster)))
		if err != nil {
			return err
		}
		count -= len(compared)
		kept.add(compared)
		for _, c := range compared {
			if err := t.note(c); err != nil {
				return err
			}
		}
	}
	return nil
}

// compareSteadily leaves out the disagreements over which the server also disagrees with itself, and the
// writes that meet one of its own objects.
func (t *tester) compareSteadily(writes []write) (steady []comparison, err error) {
	compared, err := t.compare(writes)
	if err != nil {
		return nil, err
	}
	var doubted []comparison
	for _, c := range compared {
		switch {
		case dependsOnOthers(c.write, c.want) && c.want.Plugin == "":
			t.results.skipped++
		case c.mismatches == nil:
			steady = append(steady, c)
		default:
			doubted = append(doubted, c)
		}
	}
	for i := 0; i < askAgain && len(doubted) > 0; i++ {
		writes = nil
		for _, c := range doubted {
			writes = append(writes, c.write)
		}
		if compared, err = t.compare(writes); err != nil {
			return nil, err
		}
		var same []comparison
		for j, c := range doubted {
			if reflect.DeepEqual(c.outcome(), compared[j].outcome()) {
				same = append(same, c)
			} else {
				t.results.unsteady = append(t.results.unsteady, c.unsteadiness(compared[j]))
			}
		}
		doubted = same
	}
	return append(steady, doubted...), nil
}

// unsteadiness says how two answers of the server to one write differ.
func (c *comparison) unsteadiness(again comparison) string {
	first := c.outcome()
	return fmt.Sprintf("%s %s: %.200s, then %.300s", c.config.Release, c.obj["kind"], describe(c.want), first.Mismatches(c.sent(), again.want))
}
