package validation

import (
	"slices"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/pass"
)

func pathsOf(errs field.ErrorList) (paths []string) {
	for _, err := range errs {
		paths = append(paths, err.Field)
	}
	return paths
}

func TestPathsAreSpelledAsTheServerDoes(t *testing.T) {
	c, spec := new(run).start(&Request{}, true), field.NewPath("spec")
	for _, test := range []struct {
		cursor Cursor
		path   *field.Path
	}{
		{c.Field("spec").Field("ports").Index(12).Field("name"), spec.Child("ports").Index(12).Child("name")},
		{c.Field("spec").Key("a.io/b").Field(""), spec.Key("a.io/b").Child("")},
		{c.At(spec.Index(1)).Ratchet().Field("a").Waive("w").Scope("s"), spec.Index(1).Child("a")},
		{c.Field("spec").Field("a").Ratchet().Parent(), spec},
		{c.Field("status").Root().At(nil).Field("spec"), spec},
	} {
		if got := test.cursor.Path(); got != test.path.String() {
			t.Errorf("got %q, want %q", got, test.path)
		}
	}
}

func TestFindingsAreSortedAndNotRepeated(t *testing.T) {
	errs := Check(Request{}, func(c Cursor, _ *struct{}) {
		for _, i := range []int{10, 9, 100, 9} {
			Required(c.Field("list").Index(i), "")
		}
	}, nil)
	if got, want := pathsOf(errs), []string{"list[9]", "list[10]", "list[100]"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestForgiving(t *testing.T) {
	each := func(at func(c Cursor, i int) Cursor) func(Cursor, *[]string) {
		return func(c Cursor, names *[]string) {
			for i, name := range *names {
				Is(at(c, i), name, DNSLabel)
			}
		}
	}
	for name, test := range map[string]struct {
		rules     func(Cursor, *[]string)
		obj, old  string
		wantPaths string
	}{
		"never by default":  {each(func(c Cursor, i int) Cursor { return c.Index(i) }), "A", "A", "[0]"},
		"the same place":    {each(func(c Cursor, i int) Cursor { return c.Index(i).Ratchet() }), "A A C", "A b B", "[1] [2]"},
		"anywhere in list":  {each(func(c Cursor, i int) Cursor { return c.Ratchet().Index(i) }), "b A C", "A b B", "[2]"},
		"waived":            {each(func(c Cursor, i int) Cursor { return c.Index(i).Waive("w") }), "b C D", "A", ""},
		"waiver not earned": {each(func(c Cursor, i int) Cursor { return c.Index(i).Waive("w") }), "A", "a", "[0]"},
		"waiver only used":  {each(func(c Cursor, i int) Cursor { return c.Index(i).step(pass.WaivedBy, "w") }), "A", "A", "[0]"},
	} {
		obj, old := strings.Fields(test.obj), strings.Fields(test.old)
		if got := strings.Join(pathsOf(CheckUpdate(Request{}, test.rules, nil, &obj, &old)), " "); got != test.wantPaths {
			t.Errorf("%s: got errors at %q, want %q", name, got, test.wantPaths)
		}
		if len(Check(Request{}, test.rules, &obj)) == 0 {
			t.Errorf("%s: a new object was forgiven", name)
		}
	}
}

func TestRulesSeeTheOldObjectOnlyAfterAForgivableError(t *testing.T) {
	for name, wantRuns := range map[string]int{"good": 1, "Bad": 2} {
		runs := 0
		CheckUpdate(Request{}, func(c Cursor, name *string) { runs++; Is(c.Ratchet(), *name, DNSLabel) }, nil, &name, &name)
		if runs != wantRuns {
			t.Errorf("%s: the rules ran %d times, want %d", name, runs, wantRuns)
		}
	}
}

func TestPrune(t *testing.T) {
	const release = featuregates.V1_34
	gate := featuregates.DRADeviceTaints // off as 1.34 is shipped
	type object struct{ A, B, Apart, Always string }
	gates := func(c Cursor, o *object) {
		Gated(c.Field("a"), gate, &o.A)
		Gated(c.Field("b"), gate, &o.B)
		Gated(c.Field("apart").Scope("apart"), gate, &o.Apart)
		if o.Always != "" && pass.Cursor(c.Field("always")).Drops(gate, false) {
			o.Always = ""
		}
	}
	full := object{"x", "x", "x", "x"}
	for name, test := range map[string]struct {
		on    bool
		old   *object
		want  object
		drops int
	}{
		"on":             {true, nil, full, 0},
		"off":            {false, nil, object{}, 4},
		"unused by old":  {false, &object{}, object{}, 4},
		"used elsewhere": {false, &object{B: "y"}, object{A: "x", B: "x"}, 2},
		"used in scope":  {false, &object{Apart: "y"}, object{Apart: "x"}, 3},
	} {
		set, err := featuregates.New(release, map[string]bool{gate.String(): test.on})
		if err != nil {
			t.Fatal(err)
		}
		obj := full
		prune := func(c Cursor, obj, old *object) { pass.Prune(c, gates, obj, old) }
		if dropped := Run(Request{Gates: set}, prune, &obj, test.old).Dropped; obj != test.want || len(dropped) != test.drops {
			t.Errorf("%s: got %+v with drops %v", name, obj, dropped)
		}
		list := func(c Cursor, obj, _ *object) { pass.ListGated(c, gates, obj) }
		if listed := Run(Request{Gates: set}, list, &full, nil).Dropped; len(listed) != 4 || full.A == "" {
			t.Errorf("%s: listed %v", name, listed)
		}
	}
}

func TestImmutableNamesWhatChanged(t *testing.T) {
	type spec struct {
		Size   int               `json:"size"`
		Labels map[string]string `json:"labels"`
		Parts  []*spec           `json:"parts"`
	}
	old := spec{Size: 1, Labels: map[string]string{"a": "secret"}, Parts: []*spec{{Size: 1}}}
	obj := spec{Size: 1, Labels: map[string]string{"b": "secret"}, Parts: []*spec{{Size: 2}}}
	errs := CheckUpdate(Request{}, nil, func(c Cursor, obj, old *spec) { Immutable(c.Field("spec"), obj, old) }, &obj, &old)
	if len(errs) != 1 || !strings.HasSuffix(errs[0].Error(), "changes spec.labels[a], spec.labels[b], spec.parts[0].size") {
		t.Errorf("got %v", errs)
	}
}

func TestARefusalsStatusIsInTheReport(t *testing.T) {
	first, second := apierrors.NewBadRequest("first"), apierrors.NewBadRequest("second")
	report := Run(Request{}, func(c Cursor, _, _ *struct{}) {
		c.Field("c").Refuse("second", second)
		c.Field("b").Refuse("first", first)
		c.Field("a").Required("plain", "is needed")
	}, nil, nil)
	if report.Status != first || len(report.Errors) != 3 || report.Errors[1].BadValue != Omitted {
		t.Errorf("got status %v and errors %v", report.Status, report.Errors)
	}
}
