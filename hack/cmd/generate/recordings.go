package main

import (
	"bytes"
	"context"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/hack/internal/apiserver"
	"github.com/kubevet/kubevet/hack/internal/observe"
)

// A recording is how one real server differs from the tables' base line. The
// library's tests hold its reading of gates and runtime config to these.
type recording struct {
	apiserver.Config
	// Flipped lists the gates that do not have their default.
	Flipped string `json:"flipped"`
	// Unserved lists what the server lacks of all that the release can serve.
	Unserved string `json:"unserved"`
}

// overlapping has keys of every breadth, which contradict each other.
const overlapping = "api/all=true,api/alpha=false,resource.k8s.io/v1alpha3=true,batch/v1=false,batch/v1/jobs=true,apps/v1/daemonsets=false"

func (g *generator) recordings(ctx context.Context) error {
	var lines bytes.Buffer
	for i, r := range g.releases {
		configs := []apiserver.Config{
			{Release: r.name},
			observe.Everything(r.name),
			{Release: r.name, FeatureGates: "AllAlpha=false,AllBeta=false", RuntimeConfig: "api/all=true"},
		}
		if i == 0 || i == len(g.releases)-1 {
			configs = append(configs, apiserver.Config{Release: r.name, FeatureGates: "AllBeta=false,ContextualLogging=true", RuntimeConfig: overlapping})
		}
		for _, config := range configs {
			snapshot, err := observe.Server(ctx, config)
			if err != nil {
				return err
			}
			if err := json.NewEncoder(&lines).Encode(r.record(snapshot)); err != nil {
				return err
			}
		}
	}
	return g.write("testdata/servers.jsonl", lines.Bytes())
}

func (r *release) record(snapshot observe.Snapshot) recording {
	flipped := slices.DeleteFunc(slices.Sorted(maps.Keys(r.gates)), func(name string) bool {
		return snapshot.Gates[name].On == r.gates[name].on
	})
	unserved := maps.Clone(r.resources)
	for _, served := range snapshot.Resources {
		delete(unserved, served.Path())
	}
	return recording{snapshot.Config, strings.Join(flipped, " "), strings.Join(slices.Sorted(maps.Keys(unserved)), " ")}
}
