package fuzz

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/internal/clone"
	"github.com/kubevet/kubevet/registry"
)

var conversions = []check{
	{name: "to the hub and back", of: toHubAndBack},
	{name: "from the hub and back", of: fromHubAndBack, fillsHub: true},
}

func toHubAndBack(s *suite, kind schema.GroupVersionKind) property {
	hub := s.hubOf(kind)
	if !s.isConverted(kind, hub) {
		return nil
	}
	if !s.needsConversion(kind, hub) {
		s.t.Logf("%s %s: not converted, as the scheme has no way to %s", kind.GroupVersion(), kind.Kind, hub.GroupVersion())
		return nil
	}
	return func(obj runtime.Object) error {
		s.scheme.Default(obj)
		clearBuiltinChanges(obj)
		before, asHub, back := clone.Any(obj), s.empty(hub), s.empty(kind)
		if err := s.convert(obj, asHub, "ConvertTo"); err != nil {
			return fmt.Errorf("converting to %s: %w", hub.GroupVersion(), err)
		}
		if err := same(before, obj); err != nil {
			return fmt.Errorf("converting to %s changed its argument: %w", hub.GroupVersion(), err)
		}
		if err := s.convert(back, asHub, "ConvertFrom"); err != nil {
			return fmt.Errorf("converting from %s: %w", hub.GroupVersion(), err)
		}
		clearBuiltinChanges(back)
		return s.sameButForLosses(kind, before, back)
	}
}

// fromHubAndBack finds a field of the hub that a version cannot hold. A client that
// reads an object in that version and writes it back would erase the field.
func fromHubAndBack(s *suite, kind schema.GroupVersionKind) property {
	hub := s.hubOf(kind)
	if !s.isConverted(kind, hub) || !s.needsConversion(kind, hub) || isBuiltin(s.empty(kind)) && isBuiltin(s.empty(hub)) {
		return nil
	}
	return func(obj runtime.Object) error {
		s.scheme.Default(obj)
		before, asVersion, back := clone.Any(obj), s.empty(kind), s.empty(hub)
		if err := s.convert(asVersion, obj, "ConvertFrom"); err != nil {
			return fmt.Errorf("converting from %s: %w", hub.GroupVersion(), err)
		}
		if err := s.convert(asVersion, back, "ConvertTo"); err != nil {
			return fmt.Errorf("converting to %s: %w", hub.GroupVersion(), err)
		}
		if err := s.sameButForLosses(kind, before, back); err != nil {
			return fmt.Errorf("%w; if %s is meant to lose this field of %s, declare that with fuzz.Loses", err, kind.Version, hub.Version)
		}
		return nil
	}
}

func (s *suite) sameButForLosses(version schema.GroupVersionKind, before, after runtime.Object) error {
	s.clearLosses(version, before)
	s.clearLosses(version, after)
	after.GetObjectKind().SetGroupVersionKind(before.GetObjectKind().GroupVersionKind())
	return same(before, after)
}

// isConverted reports whether a version is served in another type than its hub's.
func (s *suite) isConverted(kind, hub schema.GroupVersionKind) bool {
	return kind.Version != runtime.APIVersionInternal && reflect.TypeOf(s.empty(hub)) != reflect.TypeOf(s.empty(kind))
}

// needsConversion is false where a missing conversion is no fault: client-go's scheme
// has none, and a controller-runtime list needs none.
func (s *suite) needsConversion(kind, hub schema.GroupVersionKind) bool {
	optional := strings.HasPrefix(packageOf(s.empty(kind)), "k8s.io/api/") || meta.IsListType(s.empty(kind))
	return !optional || attempt(func() error { return s.convert(s.empty(kind), s.empty(hub), "ConvertTo") }) == nil
}

func packageOf(obj runtime.Object) string { return reflect.TypeOf(obj).Elem().PkgPath() }

// convert calls the spoke's ConvertTo or ConvertFrom method, or else does the same through the scheme.
func (s *suite) convert(spoke, hub runtime.Object, method string) error {
	if m := reflect.ValueOf(spoke).MethodByName(method); m.IsValid() && m.Type().NumIn() == 1 && m.Type().NumOut() == 1 {
		err, _ := m.Call([]reflect.Value{reflect.ValueOf(hub)})[0].Interface().(error)
		return err
	}
	if method == "ConvertTo" {
		return s.scheme.Convert(spoke, hub, nil)
	}
	return s.scheme.Convert(hub, spoke, nil)
}

func (s *suite) hubOf(kind schema.GroupVersionKind) schema.GroupVersionKind {
	if item, ok := strings.CutSuffix(kind.Kind, "List"); ok && s.scheme.Recognizes(kind.GroupVersion().WithKind(item)) {
		hub := s.hubOf(kind.GroupVersion().WithKind(item))
		if hub.Kind += "List"; s.scheme.Recognizes(hub) {
			return hub
		}
	}
	var versions []schema.GroupVersionKind
	for _, version := range s.scheme.PrioritizedVersionsForGroup(kind.Group) {
		if other := version.WithKind(kind.Kind); s.scheme.Recognizes(other) {
			versions = append(versions, other)
		}
	}
	candidates := slices.DeleteFunc(slices.Clone(s.hubs), func(hub schema.GroupVersionKind) bool { return hub.GroupKind() != kind.GroupKind() })
	for _, version := range versions {
		if _, ok := s.empty(version).(interface{ Hub() }); ok {
			candidates = append(candidates, version)
		}
	}
	candidates = append(candidates, kind.GroupKind().WithVersion(runtime.APIVersionInternal))
	if version := registry.Builtin().ByGoType(s.empty(kind)); version != nil {
		hub, _ := version.ToHub(version.New()) // no built-in conversion fails
		candidates = append(candidates, registry.Builtin().ByGoType(hub).GVK)
	}
	candidates = append(append(candidates, versions...), kind)
	return candidates[slices.IndexFunc(candidates, s.scheme.Recognizes)]
}
