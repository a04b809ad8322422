package apiserver_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/spf13/pflag"
	"k8s.io/apimachinery/pkg/util/version"
	"k8s.io/component-base/compatibility"
	"k8s.io/component-base/featuregate"
	"k8s.io/klog/v2"

	"github.com/kubevet/kubevet/apiserver"
	"github.com/kubevet/kubevet/featuregates"
)

func TestMain(m *testing.M) {
	klog.SetLogger(klog.Logger{}) // the host remarks on most settings
	m.Run()
}

func v(major, minor int) featuregates.Version {
	return featuregates.Version{Major: major, Minor: minor}
}

var (
	colours = featuregates.Declare("Colours",
		featuregates.Spec{Since: v(1, 1), Stage: featuregates.Alpha},
		featuregates.Spec{Since: v(1, 2), Stage: featuregates.Beta, Default: true, DependsOn: []featuregates.Gate{featuregates.DRAConsumableCapacity}},
	)
	widgets = apiserver.Component{
		Name: "widgets", Version: v(1, 2), OwnGates: []featuregates.Gate{colours},
		Releases: map[featuregates.Version]featuregates.Release{v(1, 0): featuregates.V1_33, v(1, 1): featuregates.V1_35, v(1, 2): featuregates.V1_36},
	}
)

// start does with flags what a server's main function does.
func start(c apiserver.Component, registry compatibility.ComponentGlobalsRegistry, args string) (featuregates.Set, error) {
	if err := c.Register(registry); err != nil {
		return featuregates.Set{}, err
	}
	flags := pflag.NewFlagSet("", pflag.ContinueOnError)
	registry.AddFlags(flags)
	if err := flags.Parse(strings.Fields(args)); err != nil {
		return featuregates.Set{}, err
	}
	if err := registry.Set(); err != nil {
		return featuregates.Set{}, err
	}
	return c.Gates(registry)
}

// bareRegistry has Kubernetes, with none of the gates that k8s.io/apiserver declares.
func bareRegistry() compatibility.ComponentGlobalsRegistry {
	registry := compatibility.NewComponentGlobalsRegistry()
	registry.ComponentGlobalsOrRegister("kube", compatibility.NewEffectiveVersionFromString(featuregates.Newest.String(), "", ""), featuregate.NewFeatureGate())
	return registry
}

func TestEveryGateInEveryRelease(t *testing.T) {
	for _, release := range featuregates.Releases() {
		for _, setting := range []string{"", "AllAlpha=true,AllBeta=true", "AllBeta=false"} {
			want := must(featuregates.New(release, must(featuregates.Parse(setting))))
			args := "--emulated-version=" + release.String()
			if setting != "" {
				args += " --feature-gates=" + setting
			}
			for _, registry := range []compatibility.ComponentGlobalsRegistry{bareRegistry(), apiserver.NewRegistry()} {
				hosts := registry.FeatureGateFor("kube").DeepCopy().GetAllVersioned()
				got, err := start(apiserver.Component{}, registry, args)
				if err != nil || got.Release() != release {
					t.Errorf("%s: got %s, %v", args, got.Release(), err)
					continue
				}
				for _, gate := range featuregates.All() {
					name := featuregate.Feature(gate.String())
					onHost := registry.FeatureGateFor("kube").Enabled(name)
					if _, exists := gate.Spec(release); exists && got.Enabled(gate) != onHost {
						t.Errorf("%s: %s is %t on the host, and not here", args, gate, onHost)
					}
					if hosts[name] == nil && got.Enabled(gate) != want.Enabled(gate) {
						t.Errorf("%s: %s is %t, and not on that release", args, gate, got.Enabled(gate))
					}
				}
			}
		}
	}
}

func TestFlags(t *testing.T) {
	for args, want := range map[string]string{
		"":                                      "1.36 colours=true capacity=true",
		"--feature-gates=widgets:Colours=false": "1.36 colours=false capacity=true",
		"--feature-gates=widgets:AllBeta=false": "1.36 colours=false capacity=true",
		"--emulated-version=widgets=1.1":        "1.35 colours=false capacity=false",
		"--emulated-version=widgets=1.0":        "1.33 colours=false capacity=false",
		"--emulated-version=widgets=1.1 --feature-gates=widgets:Colours=true":       "1.35 colours=true capacity=false",
		"--emulated-version=widgets=1.1 --feature-gates=DRAConsumableCapacity=true": "1.35 colours=false capacity=true",

		"--emulated-version=widgets=1.0 --feature-gates=widgets:Colours=true": "PreAlpha",
		"--emulated-version=widgets=1.3":                                      "mapping of widgets=1.3",
		"--emulated-version=1.35":                                             "set by mapping",
		"--feature-gates=kube:DRAConsumableCapacity=false":                    "Colours depends on DRAConsumableCapacity",
		"--feature-gates=Colours=true":                                        "unrecognized feature gate",
		"--feature-gates=VolumeAttributesClass=false":                         "locked",
		"--feature-gates=APIListChunking=true":                                "removed in 1.33",
	} {
		gates, err := start(widgets, apiserver.NewRegistry(), args)
		got := fmt.Sprintf("%s colours=%t capacity=%t", gates.Release(), gates.Enabled(colours), gates.Enabled(featuregates.DRAConsumableCapacity))
		if err != nil {
			got = err.Error()
		}
		if !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", args, got, want)
		}
	}
}

func TestOwnGateInKubernetesVersions(t *testing.T) {
	gate := featuregates.Declare("Shapes", featuregates.Spec{Since: v(1, 36), Stage: featuregates.Beta, Default: true})
	c := apiserver.Component{OwnGates: []featuregates.Gate{gate}}
	for args, want := range map[string]bool{"": true, "--feature-gates=Shapes=false": false, "--emulated-version=1.35": false} {
		if gates, err := start(c, apiserver.NewRegistry(), args); err != nil || gates.Enabled(gate) != want {
			t.Errorf("%q: got %t, %v", args, gates.Enabled(gate), err)
		}
	}
}

func TestComponentThatTheHostRegistered(t *testing.T) {
	registry := apiserver.NewRegistry()
	registry.ComponentGlobalsOrRegister("widgets", compatibility.NewEffectiveVersionFromString("1.2", "", ""), featuregate.NewVersionedFeatureGate(version.MajorMinor(1, 2)))
	if err := registry.SetVersionMapping("widgets", "kube", func(from *version.Version) *version.Version { return from.AddMinor(33) }); err != nil {
		t.Fatal(err)
	}
	gates, err := start(apiserver.Component{Name: "widgets", OwnGates: widgets.OwnGates}, registry, "--emulated-version=widgets=1.1 --feature-gates=widgets:Colours=true")
	if err != nil || gates.Release() != featuregates.V1_34 || !gates.Enabled(colours) {
		t.Errorf("got %s, %t, %v", gates.Release(), gates.Enabled(colours), err)
	}
}

func TestRegistriesShareNothing(t *testing.T) {
	first, second := apiserver.NewRegistry(), apiserver.NewRegistry()
	must(start(widgets, first, "--emulated-version=widgets=1.1"))
	must(start(widgets, second, "--feature-gates=widgets:Colours=false,kube:CrossNamespaceVolumeDataSource=true"))
	if gates := must(widgets.Gates(first)); gates.Release() != featuregates.V1_35 || gates.Enabled(featuregates.CrossNamespaceVolumeDataSource) {
		t.Error("the second registry has changed the first")
	}
	if gates := must(widgets.Gates(second)); gates.Release() != featuregates.V1_36 || !gates.Enabled(featuregates.CrossNamespaceVolumeDataSource) {
		t.Error("the first registry has changed the second")
	}
}

func TestMistakenComponents(t *testing.T) {
	for want, c := range map[string]apiserver.Component{
		"needs a Version": {Name: "widgets"},
		"needs a Name":    {Version: v(1, 2)},
		"Releases lack":   {Name: "widgets", Version: v(1, 3), Releases: widgets.Releases},
		"is not between":  {Name: "widgets", Version: v(1, 0), Releases: map[featuregates.Version]featuregates.Release{v(1, 0): 20}},
		"the zero Gate":   {OwnGates: []featuregates.Gate{{}}},
		"uses that name":  {OwnGates: []featuregates.Gate{featuregates.Declare("DRADeviceTaints", featuregates.Spec{Stage: featuregates.Alpha})}},
	} {
		if _, err := start(c, apiserver.NewRegistry(), ""); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	if err := widgets.Register(compatibility.NewComponentGlobalsRegistry()); err == nil || !strings.Contains(err.Error(), "component kube") {
		t.Errorf("a registry without Kubernetes: got %v", err)
	}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
