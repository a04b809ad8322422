package registry_test

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/conformance/gadgets"
	"github.com/kubevet/kubevet/registry"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/validation"
)

func TestPathsAreFoundThroughAnyConversion(t *testing.T) {
	type (
		hubSpec struct {
			Timeout, Address string
			Range            string `example:"192.0.2.0/24"`
			Replicas         *int32
			Pools            map[string]struct{ Zone string }
		}
		spokeSpec struct {
			Seconds int64
			Count   int32
			Zones   []string
		}
	)
	duration := func(from *hubSpec) error { _, err := time.ParseDuration(from.Timeout); return err }
	address := func(from *hubSpec) error { _, err := netip.ParseAddr(from.Address); return err }
	const all = "[[spec Zones] [spec Seconds]] spec.Count"
	for name, test := range map[string]struct {
		parse func(*hubSpec) error
		want  string
	}{
		"nothing":    {func(*hubSpec) error { return nil }, all},
		"an example": {func(from *hubSpec) error { netip.MustParsePrefix(from.Range); return nil }, all},
		"a duration that is set": {func(from *hubSpec) error {
			if from.Timeout == "" {
				return nil
			}
			return duration(from)
		}, all},
		"an address that is set": {func(from *hubSpec) error {
			if from.Address == "" {
				return nil
			}
			return address(from)
		}, all},
		"a pointer":   {func(from *hubSpec) error { _ = fmt.Sprint(*from.Replicas); return nil }, all},
		"any address": {address, "cannot find where version v0 has spec.Replicas"},
	} {
		d := thingDefinition[hubSpec]()
		d.Strategy.Scale = func(obj *thing[hubSpec]) strategy.Replicas { return strategy.Replicas{Wanted: &obj.Spec.Replicas} }
		d.Strategy.Gates = func(c validation.Cursor, obj *thing[hubSpec]) {
			validation.Gated(c.Field("spec").Field("Timeout"), gadgets.Colours, &obj.Spec.Timeout)
			for key, pool := range obj.Spec.Pools {
				validation.Gated(c.Field("spec").Field("Pools").Key(key).Field("Zone"), gadgets.Colours, &pool.Zone)
			}
		}
		d.Spokes = []registry.Spoke{registry.SpokeOf("v0", func(*thing[spokeSpec], *thing[hubSpec]) error { return nil },
			func(from *thing[hubSpec], to *thing[spokeSpec]) error {
				timeout, _ := time.ParseDuration(from.Spec.Timeout)
				if to.Spec.Seconds = int64(timeout.Seconds()); from.Spec.Replicas != nil {
					to.Spec.Count = *from.Spec.Replicas
				}
				for _, pool := range from.Spec.Pools {
					to.Spec.Zones = append(to.Spec.Zones, strings.Fields(pool.Zone)...)
				}
				return test.parse(&from.Spec)
			})}
		kind := registry.Define(d)
		var paths [][]string
		for _, gated := range kind.Versions[1].GatedFields(featuregates.Set{}) {
			paths = append(paths, gated.Path)
		}
		if got := fmt.Sprint(paths, " ", kind.Versions[1].ScaleFields.Wanted, " ", kind.Err()); !strings.Contains(got, test.want) || test.want == all && kind.Err() != nil {
			t.Errorf("a conversion that reads %s: got %s, want %s", name, got, test.want)
		}
	}
}

func TestScaleOfAPlainInteger(t *testing.T) {
	type spec struct {
		Replicas int32
		Nodes    []string
		Epoch    int16
	}
	d := thingDefinition[spec]()
	d.Strategy.Scale = func(obj *thing[spec]) strategy.Replicas {
		return strategy.Replicas{Wanted: new(&obj.Spec.Replicas), Observed: int32(len(obj.Spec.Nodes))}
	}
	kind := registry.Define(d)
	cluster, err := kubevet.New(kubevet.Config{Kinds: []registry.Kind{kind}})
	if err != nil {
		t.Fatal(err)
	}
	if got := kind.Versions[0].ScaleFields; got != (registry.ScaleFields{Wanted: "spec.Replicas"}) {
		t.Errorf("a computed number has no path, and got %+v", got)
	}
	stored := &thing[spec]{ObjectMeta: metav1.ObjectMeta{Name: "a", Namespace: "default"}, Spec: spec{Replicas: 1}}
	result, err := cluster.Update(&autoscalingv1.Scale{ObjectMeta: stored.ObjectMeta, Spec: autoscalingv1.ScaleSpec{Replicas: 5}}, stored, kubevet.Subresource("scale"))
	if scaled, ok := result.Parent.(*thing[spec]); !ok || scaled.Spec.Replicas != 5 || stored.Spec.Replicas != 1 {
		t.Errorf("%+v is scaled to %+v, %v", stored, result.Parent, err)
	}
}
