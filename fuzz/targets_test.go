package fuzz_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	apitypes "k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/fuzz"
	"github.com/kubevet/kubevet/fuzz/internal/values"
	"github.com/kubevet/kubevet/internal/clone"
	"github.com/kubevet/kubevet/strategy/builtin"
	"github.com/kubevet/kubevet/types"
	"github.com/kubevet/kubevet/types/defaults"
	"github.com/kubevet/kubevet/validation"
)

func FuzzScheme(f *testing.F) {
	for i := range 50 {
		f.Add(input(i))
	}
	scheme := types.NewScheme(defaults.Env{})
	f.Fuzz(func(t *testing.T, data []byte) {
		fuzz.CheckScheme(t, scheme, fuzz.FromBytes(data))
	})
}

func FuzzWrite(f *testing.F) { target(f, 500, writeIsHarmless) }

// No create or update panics or changes its arguments, typed or not.
func writeIsHarmless(d draw) error {
	w := d.write()
	for _, obj := range []*runtime.Object{&w.obj, &w.old} {
		if *obj != nil && d.Intn(3) == 0 {
			loose := unstructuredOf(*obj)
			d.scrambleJSON(loose.Object, pick(d, oddJSON, oddJSON, notJSON))
			*obj = loose
		}
	}
	return harmless(w, func() (kubevet.Result, error) { return w.send(d.options()...) })
}

func (d draw) options() []kubevet.Option {
	return []kubevet.Option{
		kubevet.UnknownFields(pick(d, kubevet.Warn, kubevet.Strict, kubevet.Ignore)),
		kubevet.FieldManager(pick(d, "", "", "", "editor")),
	}
}

// harmless checks what holds for any call: the arguments stay as they were, the
// result shares no memory with them, and each cause of a refusal has a rule id.
func harmless(w write, call func() (kubevet.Result, error)) error {
	before := write{w.cluster, clone.Any(w.obj), clone.Any(w.old), w.subresource}
	result, err := call()
	for _, pair := range [][2]runtime.Object{{before.obj, w.obj}, {before.old, w.old}} {
		// The second test is for NaN, which equals nothing.
		if !reflect.DeepEqual(pair[0], pair[1]) && reflect.DeepEqual(pair[0], clone.Any(pair[0])) {
			return fmt.Errorf("an argument changed: %w\n%s", values.Difference(pair[0], pair[1]), before)
		}
		for _, returned := range []runtime.Object{result.Object, result.Parent} {
			if found := values.Shared(returned, pair[1]); found != nil {
				return fmt.Errorf("the result and an argument: %w\n%s", found, before)
			}
		}
	}
	if (err == nil) == (result.Object == nil) {
		return fmt.Errorf("the error is %w, and the object %v\n%s", err, result.Object, before)
	}
	if refusal, ok := errors.AsType[*kubevet.Error](err); ok {
		nameless := func(cause *field.Error) bool { return cause.Origin == "" }
		if len(refusal.Errors) == 0 || slices.ContainsFunc(refusal.Errors, nameless) || strings.Contains(err.Error(), "%!s(MISSING") {
			return fmt.Errorf("a refusal lacks a cause, a rule id or part of its text: %w\n%s", err, before)
		}
	}
	return nil
}

func FuzzPatch(f *testing.F) {
	for i := range 300 {
		f.Add(input(i), "")
	}
	for i, patch := range []string{
		`{"metadata":{"labels":{"a":null},"$deleteFromPrimitiveList/finalizers":["a"],"$setElementOrder/ownerReferences":[{"uid":"1"}]}}`,
		`{"spec":{"$retainKeys":["containers"],"containers":[{"name":"web","$patch":"delete"}]}}`,
		`[{"op":"copy","from":"/spec","path":"/status"},{"op":"test","path":"/spec/ports/-1","value":null}]`,
		"apiVersion: v1\nkind: ConfigMap\nmetadata: &a {name: web}\ndata: *a\n",
	} {
		for j := range 8 {
			f.Add(input(8*i+j), patch)
		}
	}
	f.Fuzz(func(t *testing.T, data []byte, patch string) {
		if err := patchIsHarmless(newDraw(data), patch); err != nil {
			t.Fatal(err)
		}
	})
}

// No patch or apply does either. Without the fuzzer's text, the patch is made of an object.
func patchIsHarmless(d draw, patch string) error {
	w := d.write()
	patchType := pick(d, apitypes.StrategicMergePatchType, apitypes.MergePatchType, apitypes.JSONPatchType, apitypes.ApplyPatchType)
	opts := append(d.options(), kubevet.Subresource(w.subresource))
	if patchType == apitypes.ApplyPatchType {
		opts = append(opts, kubevet.FieldManager("applier"))
		if patch == "" && d.Intn(3) == 0 {
			return harmless(w, func() (kubevet.Result, error) { return w.cluster.Apply(w.obj, w.old, opts...) })
		}
	} else if w.old == nil {
		w.old = clone.Any(w.obj)
	}
	if w.old != nil && d.Intn(3) == 0 {
		loose := unstructuredOf(w.old)
		d.scrambleJSON(loose.Object, pick(d, oddJSON, notJSON))
		w.old = loose
	}
	if content := unstructuredOf(w.obj).Object; patch == "" {
		d.scrambleJSON(content, pick(d, oddJSON, patchDirectives))
		if patch = values.JSON(content); patchType == apitypes.JSONPatchType {
			paths := []string{"", "/", "/spec", "/spec", "/status", "/metadata", "/metadata/finalizers/-", "/spec/containers/-1", "/kind"}
			patch = values.JSON([]any{map[string]any{
				"op": pick(d, "add", "add", "replace", "remove", "move", "copy", "test"), "path": pick(d, paths...), "from": pick(d, paths...),
				"value": pick(d, content["spec"], content["spec"], pick(d, oddJSON...)),
			}})
		}
	}
	err := harmless(w, func() (kubevet.Result, error) { return w.cluster.Patch(w.old, patchType, []byte(patch), opts...) })
	if err != nil {
		return fmt.Errorf("%w\n%s %s", err, patchType, patch)
	}
	return nil
}

func FuzzStrategy(f *testing.F) { target(f, 500, stepsAreHarmless) }

// A strategy's steps take objects that never got their defaults. None changes the
// old object, and those that only look leave the new one alone too.
func stepsAreHarmless(d draw) error {
	w := d.write()
	kind := types.KindOf(w.obj)
	if kind == nil || w.old != nil && types.KindOf(w.old) != kind {
		return nil
	}
	if d.Intn(2) == 0 { // so that defaults are missing here and there, and not everywhere
		kind.Default(requestOf(w).Env(), w.obj)
		d.scramble(w.obj, w.old)
	}
	obj, old := forStrategy(w.obj), forStrategy(w.old)
	strategy := reflect.ValueOf(builtin.For(obj))
	for _, step := range []string{"Validate", "Warn", "Prepare"} {
		objBefore, oldBefore := clone.Any(obj), clone.Any(old)
		args := []reflect.Value{reflect.ValueOf(*requestOf(w)), reflect.ValueOf(obj), reflect.Zero(reflect.TypeOf(obj))}
		if old != nil {
			args[2] = reflect.ValueOf(old)
		}
		strategy.MethodByName(step).Call(args)
		if found := values.Difference(oldBefore, old); found != nil {
			return fmt.Errorf("%s changed the old %T: %w\n%s", step, old, found, w)
		}
		if found := values.Difference(objBefore, obj); found != nil && step != "Prepare" {
			return fmt.Errorf("%s changed the %T: %w\n%s", step, obj, found, w)
		}
	}
	builtin.For(obj).Write(*requestOf(w), forStrategy(w.obj), old)
	return nil
}

func requestOf(w write) *validation.Request {
	return &validation.Request{
		Gates: w.cluster.Gates(), Subresource: w.subresource,
		APIVersion: types.KindOf(w.obj).GroupVersionKind().GroupVersion().String(),
	}
}

// forStrategy returns a copy of a built-in object in the version that its strategy takes.
func forStrategy(obj runtime.Object) runtime.Object {
	if obj = clone.Any(obj); obj == nil || builtin.For(obj) != nil {
		return obj
	}
	return types.KindOf(obj).ToHub(obj)
}
