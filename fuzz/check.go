package fuzz

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"regexp"
	"slices"

	gofuzz "github.com/google/gofuzz"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/fuzz/internal/values"
	"github.com/kubevet/kubevet/internal/clone"
)

// T is the part of [testing.T] that the checks report to.
type T interface {
	Helper()
	Errorf(format string, args ...any)
	Logf(format string, args ...any)
}

// CheckScheme runs [CheckRoundTrips], [CheckConversions], [CheckDeepCopies] and
// [CheckDefaults]. Each fills objects of every kind in the scheme, and reports
// a failure with its seed and the smallest object that still shows it.
func CheckScheme(t T, scheme *runtime.Scheme, opts ...Option) {
	t.Helper()
	run(t, scheme, opts, slices.Concat(roundTrips, conversions, []check{deepCopy, defaulting})...)
}

// CheckRoundTrips checks that objects come back whole from JSON, YAML, CBOR and,
// if their type has the generated methods, protobuf.
func CheckRoundTrips(t T, scheme *runtime.Scheme, opts ...Option) {
	t.Helper()
	run(t, scheme, opts, roundTrips...)
}

// CheckConversions checks that an object with its defaults comes back whole from
// its kind's hub, and that converting it leaves it alone. It also checks that an
// object of the hub comes back whole from each version, but for the fields that
// [Loses] declares. The hub is the first of:
// one named by [Hubs], the type with a Hub method (as controller-runtime has it),
// the internal version, a built-in kind's hub, and the scheme's preferred version.
func CheckConversions(t T, scheme *runtime.Scheme, opts ...Option) {
	t.Helper()
	run(t, scheme, opts, conversions...)
}

// CheckDeepCopies checks that a deep copy equals its original, and shares no memory with it.
func CheckDeepCopies(t T, scheme *runtime.Scheme, opts ...Option) {
	t.Helper()
	run(t, scheme, opts, deepCopy)
}

// CheckDefaults checks that defaulting an object a second time changes nothing.
func CheckDefaults(t T, scheme *runtime.Scheme, opts ...Option) {
	t.Helper()
	run(t, scheme, opts, defaulting)
}

// A check makes the property that the objects of one kind must have, or nil if it has none.
type check struct {
	name string
	of   func(s *suite, kind schema.GroupVersionKind) property
	// fillsHub says that the property is given objects of the kind's hub.
	fillsHub bool
}

// A property may change the object that it is given.
type property func(obj runtime.Object) error

type suite struct {
	options
	t      T
	scheme *runtime.Scheme
}

func run(t T, scheme *runtime.Scheme, opts []Option, checks ...check) {
	t.Helper()
	s := &suite{t: t, scheme: scheme, options: options{seed: 1, runs: 20}}
	for _, apply := range opts {
		if apply != nil {
			apply(&s.options)
		}
	}
	kinds, err := s.selectKinds()
	if err != nil {
		t.Errorf("fuzz: %v", err)
	}
	for _, kind := range kinds {
		s.checkKind(kind, checks, false)
		s.checkKind(kind, checks, true)
	}
}

func (s *suite) selectKinds() ([]schema.GroupVersionKind, error) {
	if s.scheme == nil {
		return nil, errors.New("the scheme is nil")
	}
	if s.runs < 1 {
		return nil, fmt.Errorf("%d runs check nothing; ask for at least one", s.runs)
	}
	for _, fill := range s.funcs {
		if attempt(func() error { gofuzz.NewWithSeed(0).Funcs(fill); return nil }) != nil {
			return nil, fmt.Errorf("the option Fill takes functions such as func(*T, gofuzz.Continue), and got a %T", fill)
		}
	}
	known := s.scheme.AllKnownTypes()
	for _, kind := range slices.Concat(s.only, s.skip, s.hubs) {
		if known[kind] == nil {
			return nil, fmt.Errorf("an option names %q, which is not in the scheme", kind)
		}
	}
	if err := s.checkLosses(); err != nil {
		return nil, err
	}
	kinds := slices.SortedFunc(maps.Keys(known), func(a, b schema.GroupVersionKind) int {
		return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Version, b.Version), cmp.Compare(a.Kind, b.Kind))
	})
	kinds = slices.DeleteFunc(kinds, func(kind schema.GroupVersionKind) bool {
		// Every group has apimachinery's own types, such as ListOptions and WatchEvent.
		_, untyped := reflect.New(known[kind]).Interface().(runtime.Unstructured)
		return untyped || known[kind].PkgPath() == reflect.TypeFor[metav1.Status]().PkgPath() ||
			slices.Contains(s.skip, kind) || s.only != nil && !slices.Contains(s.only, kind)
	})
	switch {
	case len(kinds) == 0:
		return nil, errors.New("the scheme has no kind to check")
	case s.fromBytes:
		var choice uint16
		NewFillerFromBytes(s.data).Fuzz(&choice)
		return kinds[int(choice)%len(kinds):][:1], nil
	}
	return kinds, nil
}

// checkKind reports the first failure of each check that takes objects of the kind, or else of its hub.
func (s *suite) checkKind(kind schema.GroupVersionKind, checks []check, fillsHub bool) {
	s.t.Helper()
	filled := kind
	if fillsHub {
		filled = s.hubOf(kind)
	}
	properties := make([]property, len(checks))
	for i, check := range checks {
		if check.fillsHub == fillsHub {
			properties[i] = check.of(s, kind)
		}
	}
	name := kind.GroupVersion().String() + " " + kind.Kind
	for run := 0; run < s.runs && slices.ContainsFunc(properties, func(p property) bool { return p != nil }); run++ {
		filler, source := s.filler(run)
		obj := s.empty(filled)
		if err := attempt(func() error { filler.Funcs(s.funcs...).Fuzz(obj); return nil }); err != nil {
			s.t.Errorf("%s cannot be filled (%s): %v\nA field that is an interface, a function or a channel needs a function in fuzz.Fill.", name, source, err)
			return
		}
		fillPointees(reflect.ValueOf(obj))
		for i, holds := range properties {
			if holds != nil && holds.on(obj) != nil {
				smallest := holds.shrink(obj)
				s.t.Errorf("%s: %s: %v\n%s; the smallest failing object is %s", name, checks[i].name, holds.on(smallest), source, values.JSON(smallest))
				properties[i] = nil
			}
		}
	}
}

func (s *suite) filler(run int) (filler *gofuzz.Fuzzer, source string) {
	if s.fromBytes {
		return NewFillerFromBytes(s.data), "from the fuzzer's input"
	}
	seed := s.seed + int64(run)
	return NewFiller(seed), fmt.Sprintf("seed %d", seed)
}

func (s *suite) empty(kind schema.GroupVersionKind) runtime.Object {
	return reflect.New(s.scheme.AllKnownTypes()[kind]).Interface().(runtime.Object)
}

func (p property) on(obj runtime.Object) error {
	return attempt(func() error { return p(clone.Any(obj)) })
}

func (p property) shrink(obj runtime.Object) runtime.Object {
	obj = clone.Any(obj)
	want := symptom(p.on(obj))
	values.Shrink(obj, func() bool { return symptom(p.on(obj)) == want })
	return obj
}

// symptom tells failures apart, so that shrinking does not slip from one to another.
func symptom(err error) string {
	if found, ok := errors.AsType[*values.Finding](err); ok {
		return "at " + regexp.MustCompile(`\[\d+\]`).ReplaceAllString(found.Path, "[]")
	}
	return fmt.Sprint(err != nil)
}

func attempt(do func() error) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v", cause)
		}
	}()
	return do()
}
