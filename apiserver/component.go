package apiserver

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/util/version"
	hostcompatibility "k8s.io/apiserver/pkg/util/compatibility"
	hostfeature "k8s.io/apiserver/pkg/util/feature"
	"k8s.io/component-base/compatibility"
	"k8s.io/component-base/featuregate"

	"github.com/kubevet/kubevet/featuregates"
)

const kube = compatibility.DefaultKubeComponent

// A Component is a server as the host's component registry knows it. The zero
// Component is Kubernetes alone, with the built-in gates.
type Component struct {
	// Name is the prefix in --feature-gates=widgets:Gate=true and in
	// --emulated-version=widgets=1.1. With none, the server is versioned as
	// Kubernetes is, and its own gates are set as Kubernetes' are.
	Name string
	// Version is the version of this binary. It may be left out if the registry has the component already.
	Version featuregates.Version
	// Releases maps each version that the component can emulate, Version too, to
	// the Kubernetes release that goes with it. With none, the two are set apart.
	Releases map[featuregates.Version]featuregates.Release
	// OwnGates are made with [featuregates.Declare]. Their histories are in the component's versions.
	OwnGates []featuregates.Gate
}

// NewRegistry returns a registry for one of several servers in a process. It has
// Kubernetes, with a copy of the process-wide gate on which nothing is set, and
// can emulate every supported release. Where k8s.io/apiserver itself asks the
// process-wide gate, it does not follow the copy.
func NewRegistry() compatibility.ComponentGlobalsRegistry {
	binary, oldest := hostcompatibility.DefaultBuildEffectiveVersion().BinaryVersion(), hostVersion(featuregates.Oldest.Version())
	registry := compatibility.NewComponentGlobalsRegistry()
	registry.ComponentGlobalsOrRegister(kube, compatibility.NewEffectiveVersion(binary, false, oldest, oldest), hostfeature.DefaultMutableFeatureGate.DeepCopyAndReset())
	return registry
}

// Register adds the built-in gates, the component, its own gates and its releases
// to a registry. A gate or a component that is there already stays as the host
// declared it. Call it before the registry's AddFlags.
func (c Component) Register(registry compatibility.ComponentGlobalsRegistry) error {
	kubeGate, err := gateOf(registry, kube)
	if err != nil {
		return err
	}
	if err := addGates(kubeGate, featuregates.All()); err != nil {
		return err
	}
	if c.name() == kube && (c.Version != featuregates.Version{} || c.Releases != nil) {
		return errors.New("a component with a Version or Releases needs a Name of its own")
	}
	if registry.EffectiveVersionFor(c.name()) == nil {
		if err := c.addVersion(registry); err != nil {
			return err
		}
	}
	if err := c.addReleases(registry); err != nil || len(c.OwnGates) == 0 {
		return err
	}
	ownGate, err := gateOf(registry, c.name())
	if err != nil {
		return err
	}
	return addGates(ownGate, c.OwnGates)
}

func (c Component) name() string { return cmp.Or(c.Name, kube) }

func (c Component) addVersion(registry compatibility.ComponentGlobalsRegistry) error {
	if c.Version == (featuregates.Version{}) {
		return fmt.Errorf("component %s needs a Version", c.Name)
	}
	binary, none := hostVersion(c.Version), version.MajorMinor(0, 0)
	oldest := none
	if len(c.Releases) > 0 {
		oldest = hostVersion(slices.MinFunc(slices.Collect(maps.Keys(c.Releases)), func(a, b featuregates.Version) int {
			return cmp.Or(cmp.Compare(a.Major, b.Major), cmp.Compare(a.Minor, b.Minor))
		}))
	}
	return registry.Register(c.Name, compatibility.NewEffectiveVersion(binary, false, oldest, none), featuregate.NewVersionedFeatureGate(binary))
}

func (c Component) addReleases(registry compatibility.ComponentGlobalsRegistry) error {
	if len(c.Releases) == 0 {
		return nil
	}
	releases := maps.Clone(c.Releases)
	if current := ownVersion(registry.EffectiveVersionFor(c.Name).EmulationVersion()); releases[current] == 0 {
		return fmt.Errorf("component %s is at version %s, which its Releases lack", c.Name, current)
	}
	return registry.SetVersionMapping(c.Name, kube, func(from *version.Version) *version.Version {
		if release, ok := releases[ownVersion(from)]; ok {
			return hostVersion(release.Version())
		}
		return nil // which the registry reports
	})
}

// Gates returns the release and the gates that a registry has come to. Call it
// after the flags are parsed and the registry's Set has run. A gate that the
// registry lacks has its default.
func (c Component) Gates(registry compatibility.ComponentGlobalsRegistry) (featuregates.Set, error) {
	kubeGate, err := gateOf(registry, kube)
	if err != nil {
		return featuregates.Set{}, err
	}
	if err := errors.Join(registry.Validate()...); err != nil {
		return featuregates.Set{}, err
	}
	release, err := featuregates.ParseRelease(ownVersion(registry.EffectiveVersionFor(kube).EmulationVersion()).String())
	if err != nil {
		return featuregates.Set{}, err
	}
	settings := readGates(kubeGate, release, featuregates.All())
	own := slices.Clone(c.OwnGates)
	if len(own) > 0 {
		ownGate, err := gateOf(registry, c.name())
		if err != nil {
			return featuregates.Set{}, err
		}
		for i := range own {
			own[i] = own[i].At(ownVersion(registry.EffectiveVersionFor(c.name()).EmulationVersion()))
		}
		maps.Copy(settings, readGates(ownGate, release, own))
	}
	return featuregates.New(release, settings, own...)
}

func gateOf(registry compatibility.ComponentGlobalsRegistry, component string) (featuregate.MutableVersionedFeatureGate, error) {
	if registry != nil {
		if gate, ok := registry.FeatureGateFor(component).(featuregate.MutableVersionedFeatureGate); ok {
			return gate, nil
		}
	}
	return nil, fmt.Errorf("the registry has no feature gate for component %s", component)
}

func hostVersion(v featuregates.Version) *version.Version {
	return version.MajorMinor(uint(v.Major), uint(v.Minor))
}

func ownVersion(v *version.Version) featuregates.Version {
	return featuregates.Version{Major: int(v.Major()), Minor: int(v.Minor())}
}
