package openapi

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/apimodel"
	"github.com/kubevet/kubevet/registry"
	"github.com/kubevet/kubevet/types"
)

// notDropped lists the fields that k8s.io/api marks +featureGate and that the
// real servers keep whatever the gate, as "Kind path". A * stands for any text.
// The recorded cases have the evidence, most of it in ungated.yaml.
var notDropped = []string{
	// A claim or a volume loses its gated fields only where it is an object of its own.
	"*.ephemeral.volumeClaimTemplate.spec.dataSourceRef.namespace",
	"*.ephemeral.volumeClaimTemplate.spec.volumeAttributesClassName",
	"StatefulSet spec.volumeClaimTemplates.*",
	"VolumeAttachment spec.source.inlineVolumeSpec.volumeAttributesClassName",
	// An allocation copies these from a request, which is where they are dropped.
	"ResourceClaim status.allocation.devices.results.tolerations",
	// The gate decides whether the kubelet reports it, and the server takes what it gets.
	"Pod status.*.stopSignal",
}

// TestMarkedFieldsHaveGateStatements fails when a new k8s.io/api brings a gated
// field that no strategy drops.
func TestMarkedFieldsHaveGateStatements(t *testing.T) {
	used := map[string]bool{}
	for _, kind := range types.Kinds() {
		if kind != kind.Hub() {
			continue
		}
		stated := statedPaths(kind)
		for _, field := range markedFields(apimodel.NameOf(kind.GroupVersionKind()), "", nil) {
			if slices.ContainsFunc(stated, func(path string) bool { return strings.HasPrefix(field.path+".", path+".") }) {
				continue
			}
			name := kind.GroupVersionKind().Kind + " " + field.path
			if i := slices.IndexFunc(notDropped, func(pattern string) bool { return matches(pattern, name) }); i >= 0 {
				used[notDropped[i]] = true
			} else {
				t.Errorf("%s is marked with the gate %s, and has no gate statement", name, field.gates)
			}
		}
	}
	for _, pattern := range notDropped {
		if !used[pattern] {
			t.Errorf("notDropped has no need of %q", pattern)
		}
	}
}

func matches(pattern, text string) bool {
	start, end, wild := strings.Cut(pattern, "*")
	return pattern == text || wild && strings.HasPrefix(text, start) && strings.HasSuffix(text, end)
}

// statedPaths returns the paths that a kind's gate statements name in any release.
func statedPaths(kind *types.Kind) []string {
	paths := map[string]bool{}
	for _, release := range featuregates.Releases() {
		gates, _ := featuregates.New(release, nil)
		for _, field := range registry.Builtin().ByGoType(kind.New()).GatedFields(gates) {
			paths[strings.Join(field.Path, ".")] = true
		}
	}
	return slices.Collect(maps.Keys(paths))
}

type markedField struct {
	path  string
	gates []string
}

// markedFields returns the fields under a definition whose marker names a gate
// that some supported release can turn off.
func markedFields(name, at string, within []string) (all []markedField) {
	d := apimodel.Declared(name)
	if d == nil || slices.Contains(within, name) {
		return nil
	}
	for _, f := range d.Fields {
		if slices.ContainsFunc(f.MarkedGates, canBeOff) {
			all = append(all, markedField{at + f.Name, f.MarkedGates})
		}
		all = append(all, markedFields(string(f.Type.Leaf()), at+f.Name+".", append(within, name))...)
	}
	return all
}

func canBeOff(name string) bool {
	gate, ok := featuregates.Lookup(name)
	return ok && slices.ContainsFunc(featuregates.Releases(), func(release featuregates.Release) bool {
		spec, exists := gate.Spec(release)
		return exists && (!spec.Locked || !spec.Default)
	})
}

func TestGatesAreNamedInEveryVersion(t *testing.T) {
	gates, _ := featuregates.New(featuregates.V1_35, nil)
	for _, omit := range []bool{false, true} {
		s, err := New(Config{Gates: gates, OmitDisabledFields: omit})
		if err != nil {
			t.Fatal(err)
		}
		definitions := s.Definitions(apimodel.Ref)
		for name, want := range map[fieldName]featuregates.Gate{
			{"io.k8s.api.resource.v1.Device", "taints"}:                     featuregates.DRADeviceTaints,
			{"io.k8s.api.resource.v1beta1.BasicDevice", "taints"}:           featuregates.DRADeviceTaints,
			{"io.k8s.api.resource.v1beta1.DeviceRequest", "tolerations"}:    featuregates.DRADeviceTaints,
			{"io.k8s.api.resource.v1beta2.DeviceRequest", "firstAvailable"}: featuregates.DRAPrioritizedList,
			{"io.k8s.api.core.v1.PodSpec", "hostnameOverride"}:              featuregates.HostnameOverride,
		} {
			property, published := definitions[name.definition].Schema.Properties[name.field]
			named, _ := property.Extensions.GetStringSlice(GatesExtension)
			if published != (!omit || gates.Enabled(want)) || published && !slices.Equal(named, []string{want.String()}) {
				t.Errorf("%v with OmitDisabledFields=%t: published is %t, and the gates are %v", name, omit, published, named)
			}
		}
	}
}
