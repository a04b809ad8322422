package featuregates

import (
	"slices"
	"strings"
	"testing"
)

func mustNew(t *testing.T, release Release, spelling string, own ...Gate) Set {
	t.Helper()
	s, err := newSpelled(release, spelling, own...)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func newSpelled(release Release, spelling string, own ...Gate) (Set, error) {
	settings, err := Parse(spelling)
	if err != nil {
		return Set{}, err
	}
	return New(release, settings, own...)
}

func TestEnabled(t *testing.T) {
	for _, test := range []struct {
		why      string
		release  Release
		spelling string
		gate     Gate
		want     bool
	}{
		{"not there yet", V1_31, "AllAlpha=true", DRADeviceTaints, false},
		{"off by default", V1_34, "", DRADeviceTaints, false},
		{"set", V1_34, "DRADeviceTaints=true", DRADeviceTaints, true},
		{"set with its component", V1_34, " kube:DRADeviceTaints = 1 ,", DRADeviceTaints, true},
		{"set with its stage", V1_34, "AllAlpha=true", DRADeviceTaints, true},
		{"a name beats a stage", V1_34, "DRADeviceTaints=false,AllAlpha=true", DRADeviceTaints, false},
		{"the last setting wins", V1_34, "DRADeviceTaints=true,DRADeviceTaints=false", DRADeviceTaints, false},
		{"locked, and set to that", V1_32, "AllowServiceLBStatusOnNonLB=false", AllowServiceLBStatusOnNonLB, false},
		{"removed while on", V1_37, "AllBeta=false", PDBUnhealthyPodEvictionPolicy, true},
		{"removed while off", V1_37, "AllAlpha=true,AllBeta=true", DRAControlPlaneController, false},
		{"the zero gate", V1_37, "AllAlpha=true,AllBeta=true", Gate{}, false},
	} {
		if got := mustNew(t, test.release, test.spelling).Enabled(test.gate); got != test.want {
			t.Errorf("%s: %s is %t, want %t", test.why, test.gate, got, test.want)
		}
	}
}

func TestErrorsNameTheCause(t *testing.T) {
	for _, test := range []struct {
		release        Release
		spelling, want string
	}{
		{V1_34, "DRADeviceTaint=true", "did you mean DRADeviceTaints?"},
		{V1_34, "Teleport=true", `unknown feature gate "Teleport"`},
		{V1_31, "DRADeviceTaints=true", "added in 1.33"},
		{V1_35, "AllowServiceLBStatusOnNonLB=false", "removed in 1.35"},
		{V1_32, "AllowServiceLBStatusOnNonLB=true", "locked to false"},
		{V1_37, "CompositePodGroup=true", "depends on GenericWorkload"},
		{V1_34, "Teleport=true,Warp=true", "Warp"},
		{V1_34, "DRADeviceTaints", "no value"},
		{V1_34, "DRADeviceTaints=yes", "true or false"},
		{V1_34, "wardle:Flunder=true", `component "wardle"`},
		{V1_34, "=true", "names no gate"},
		{Oldest - 1, "", "not supported"},
		{Newest + 1, "", "not supported"},
	} {
		if _, err := newSpelled(test.release, test.spelling); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s %s: got %v, want an error with %q", test.release, test.spelling, err, test.want)
		}
	}
}

func TestParseRelease(t *testing.T) {
	for version, want := range map[string]Release{
		"": Newest, "master": Newest, "1.34": V1_34, "v1.31": V1_31, "v1.34.3": V1_34, "v1.34.3-gke.100": V1_34, "1.33.1+k3s1": V1_33, "1.32+": V1_32,
		"1.30": 0, "2.34": 0, "1.99.0": 0, "34": 0, "1.x": 0, "1.34.3.1": 0, "latest": 0, "v": 0,
	} {
		if got, err := ParseRelease(version); got != want || (err == nil) != (want != 0) {
			t.Errorf("ParseRelease(%q) = %d, %v; want %d", version, got, err, want)
		}
	}
}

func TestTableIsConsistent(t *testing.T) {
	if (Set{}).Release() != Newest {
		t.Error("the zero Set is not the newest release")
	}
	for i, g := range All() {
		if found, _ := Lookup(g.String()); found != g || int(g.slot) != i+1 {
			t.Errorf("%s is out of place", g)
		}
		for _, release := range Releases() {
			if spec, _ := g.Spec(release); spec.Default != (Set{age: uint8(Newest - release)}).Enabled(g) {
				t.Errorf("%s in %s: its history and its defaults disagree", g, release)
			}
		}
	}
}

func TestDeclaredGates(t *testing.T) {
	gears := Declare("Gears", Spec{Since: V1_33.Version(), Stage: Alpha, DependsOn: []Gate{UserNamespacesSupport}})
	levers := Declare("Levers", Spec{Since: Version{2, 0}, Stage: Alpha}, Spec{Since: Version{2, 3}, Stage: GA, Default: true, Locked: true})
	early, late := levers.At(Version{2, 1}), levers.At(Version{3, 0})

	got := []bool{
		mustNew(t, V1_33, "").Enabled(gears),
		mustNew(t, V1_33, "AllAlpha=true").Enabled(gears),
		mustNew(t, V1_33, "AllAlpha=true", gears).Enabled(gears),
		mustNew(t, V1_31, "", early).Enabled(levers),
		mustNew(t, V1_31, "Levers=true", early).Enabled(levers),
		mustNew(t, V1_31, "", late).Enabled(levers),
		mustNew(t, V1_31, "", late).Enabled(late),
	}
	if want := []bool{false, false, true, false, true, true, true}; !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}

	for _, test := range []struct {
		spelling, want string
		own            []Gate
	}{
		{"Gears=true", "unknown", nil},
		{"Gear=true", "did you mean Gears?", []Gate{gears}},
		{"Gears=true,UserNamespacesSupport=false", "depends on", []Gate{gears}},
		{"Levers=false", "locked to true in 3.0", []Gate{late}},
		{"", "twice", []Gate{early, late}},
		{"", "zero Gate", []Gate{{}}},
		{"", "Kubernetes uses", []Gate{Declare("DRADeviceTaints", Spec{Stage: Alpha})}},
		{"", "comma", []Gate{Declare("A,B", Spec{Stage: Alpha})}},
		{"", "no Spec", []Gate{Declare("Empty")}},
		{"", "no valid stage", []Gate{Declare("Blank", Spec{})}},
		{"", "must rise", []Gate{Declare("Back", Spec{Since: Version{1, 2}, Stage: Alpha}, Spec{Since: Version{1, 1}, Stage: Beta})}},
	} {
		if _, err := newSpelled(V1_33, test.spelling, test.own...); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%q %v: got %v, want an error with %q", test.spelling, test.own, err, test.want)
		}
	}
}

func TestEnabledAllocatesNothing(t *testing.T) {
	own := Declare("Gears", Spec{Stage: Alpha})
	s := mustNew(t, V1_34, "AllAlpha=true", own)
	on := false
	if n := testing.AllocsPerRun(10, func() { on = s.Enabled(DRADeviceTaints) && s.Enabled(own) }); n != 0 || !on {
		t.Errorf("%v allocations, and on is %t", n, on)
	}
}
