package main

import (
	"context"
	"fmt"
	"strings"

	"github.com/kubevet/kubevet/hack/internal/apiserver"
	"github.com/kubevet/kubevet/hack/internal/observe"
)

// resourceGates names the gate of each resource or subresource that vanishes
// in some release when every gate is off. Searching for these would take
// dozens of server starts; checking them takes two for each release, and an
// entry that is missing or wrong stops the generator.
var resourceGates = map[string]string{
	"clustertrustbundles":      "ClusterTrustBundle",
	"compositepodgroups":       "CompositePodGroup",
	"evictionrequests":         "EvictionRequestAPI",
	"evictions":                "EvictionRequestAPI",
	"podcertificaterequests":   "PodCertificateRequest",
	"podgroups":                "GenericWorkload",
	"pods/resize":              "InPlacePodVerticalScaling",
	"storageversionmigrations": "StorageVersionMigrator",
	"workloads":                "GenericWorkload",
}

// learnResources finds what the release can serve, and what that takes.
func (r *release) learnResources(ctx context.Context) error {
	everything, err := r.serve(ctx, observe.Everything(r.name))
	if err != nil {
		return err
	}
	shipped, err := r.serve(ctx, apiserver.Config{Release: r.name})
	if err != nil {
		return err
	}
	ungated, err := r.serve(ctx, r.everyAPI(nil))
	if err != nil {
		return err
	}
	r.resources = map[string]*resource{}
	needed := map[string]bool{}
	for path, seen := range everything {
		_, isShipped := shipped[path]
		isStable := !strings.Contains(seen.APIVersion, "alpha") && !strings.Contains(seen.APIVersion, "beta")
		res := &resource{Resource: seen, byDefault: isShipped || isStable}
		r.resources[path] = res

		// A subresource that goes with its parent has no gate of its own.
		parent, _, isSub := strings.Cut(seen.Name, "/")
		_, stays := ungated[path]
		if _, parentStays := ungated[seen.APIVersion+"/"+parent]; stays || isSub && !parentStays {
			continue
		}
		if res.gate = resourceGates[seen.Name]; r.gates[res.gate] == nil {
			return fmt.Errorf("%s needs a gate; name it in resourceGates", path)
		}
		r.require(res.gate, needed)
	}
	gated, err := r.serve(ctx, r.everyAPI(needed))
	if err != nil {
		return err
	}
	for path := range everything {
		if _, ok := gated[path]; !ok {
			return fmt.Errorf("%s needs another gate than the one in resourceGates", path)
		}
	}
	return nil
}

// everyAPI returns the server with every API on, and every gate off but these.
func (r *release) everyAPI(on map[string]bool) apiserver.Config {
	gates := r.spell(func(_ int, name string) bool { return on[name] })
	return apiserver.Config{Release: r.name, FeatureGates: gates, RuntimeConfig: "api/all=true"}
}

// require adds a gate and all that it depends on.
func (r *release) require(name string, needed map[string]bool) {
	needed[name] = true
	for _, dependency := range r.gates[name].dependsOn {
		r.require(dependency, needed)
	}
}

// serve returns what a server serves, by path.
func (r *release) serve(ctx context.Context, config apiserver.Config) (map[string]observe.Resource, error) {
	snapshot, err := observe.Server(ctx, config)
	served := map[string]observe.Resource{}
	for _, resource := range snapshot.Resources {
		served[resource.Path()] = resource
	}
	return served, err
}
