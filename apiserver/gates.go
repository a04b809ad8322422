package apiserver

import (
	"fmt"

	"k8s.io/component-base/featuregate"

	"github.com/kubevet/kubevet/featuregates"
)

// addGates teaches the host's feature gate those of some gates that it lacks.
// Their dependencies stay with [featuregates.New], since the host cannot hold
// ones that change between versions, or that cross components.
func addGates(host featuregate.MutableVersionedFeatureGate, gates []featuregates.Gate) error {
	known, missing := host.GetAllVersioned(), map[featuregate.Feature]featuregate.VersionedSpecs{}
	for _, gate := range gates {
		if name := featuregate.Feature(gate.String()); known[name] == nil {
			missing[name] = hostHistory(gate.History())
		}
	}
	if len(missing) == 0 {
		return nil
	}
	if err := host.AddVersioned(missing); err != nil {
		return fmt.Errorf("adding the feature gates: %w", err)
	}
	return nil
}

// hostHistory respells a history within the host's rules for one.
func hostHistory(history []featuregates.Spec) (specs featuregate.VersionedSpecs) {
	for _, spec := range history {
		next := hostSpec(spec)
		if len(specs) == 0 && next.PreRelease == featuregate.Deprecated && spec.Since.Minor != 0 {
			// The host lets no gate start as deprecated, save in a version x.0.
			specs = append(specs, featuregate.FeatureSpec{Version: hostVersion(featuregates.Version{Major: spec.Since.Major}), PreRelease: featuregate.GA})
		}
		if n := len(specs); n > 0 && specs[n-1].PreRelease == next.PreRelease && specs[n-1].Default == next.Default && specs[n-1].LockToDefault == next.LockToDefault {
			continue // only the dependencies have changed
		}
		specs = append(specs, next)
	}
	return specs
}

func hostSpec(spec featuregates.Spec) featuregate.FeatureSpec {
	host := featuregate.FeatureSpec{Version: hostVersion(spec.Since), Default: spec.Default, LockToDefault: spec.Locked}
	switch spec.Stage {
	case featuregates.Alpha:
		host.PreRelease = featuregate.Alpha
	case featuregates.Beta:
		host.PreRelease = featuregate.Beta
	case featuregates.GA:
		host.PreRelease = featuregate.GA
	case featuregates.Deprecated:
		host.PreRelease = featuregate.Deprecated
	case featuregates.Removed: // the host has no such stage
		host.PreRelease, host.LockToDefault = featuregate.Deprecated, true
	}
	return host
}

// readGates returns the host's values for some gates, as settings for [featuregates.New].
func readGates(host featuregate.MutableVersionedFeatureGate, release featuregates.Release, gates []featuregates.Gate) map[string]bool {
	known, settings := host.GetAllVersioned(), map[string]bool{}
	for _, gate := range gates {
		name := featuregate.Feature(gate.String())
		spec, exists := gate.Spec(release)
		// A gate that is set and cannot be is passed on too, to be refused.
		if known[name] != nil && (exists && !spec.Locked || host.ExplicitlySet(name)) {
			settings[gate.String()] = host.Enabled(name)
		}
	}
	return settings
}
