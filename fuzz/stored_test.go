package fuzz_test

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/fuzz/internal/values"
	"github.com/kubevet/kubevet/internal/clone"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/builtin"
	"github.com/kubevet/kubevet/types"
	"github.com/kubevet/kubevet/validation"
)

func FuzzSelfUpdate(f *testing.F) {
	target(f, 500, func(d draw) error { return storedPassesAsItsOwnUpdate(d.write()) })
}

// What a cluster has stored, by a create and then an update, it accepts again unchanged.
func storedPassesAsItsOwnUpdate(w write) error {
	first := w.old
	if first == nil {
		first = w.obj
	}
	created, err := w.cluster.Create(first)
	if err != nil {
		return nil
	}
	stored := []runtime.Object{created.Object}
	if w.old != nil {
		w.old = created.Object
		if updated, err := w.send(); err == nil && updated.Parent != nil {
			stored = append(stored, updated.Parent)
		} else if err == nil {
			stored = append(stored, updated.Object)
		}
	}
	for i, obj := range stored {
		_, err := w.cluster.Update(obj, obj)
		if refusal, ok := errors.AsType[*kubevet.Error](err); ok {
			excepted := func(cause *field.Error) bool { return serverRefusesItsOwn(cause, i > 0 && w.subresource != "") }
			if causes := slices.DeleteFunc(refusal.Errors, excepted); len(causes) > 0 {
				return fmt.Errorf("%T breaks %s after %d updates of %q: %w\nstored %s\n%s", obj, causes[0].Origin, i, w.subresource, causes[0], values.JSON(obj), w)
			}
		} else if err != nil {
			return fmt.Errorf("%w\n%s", err, w)
		}
	}
	return nil
}

// serverRefusesItsOwn holds the exceptions that docs/fuzzing.md lists, and testdata/cases/selfupdate.yaml shows.
func serverRefusesItsOwn(cause *field.Error, afterSubresource bool) bool {
	if afterSubresource && (strings.HasPrefix(cause.Field, "metadata.") || cause.Origin == "crd.storedVersions") {
		return true
	}
	return cause.Origin == "replicationController.lostField" || cause.Origin == "unique" && strings.HasPrefix(cause.Field, "status.addresses[")
}

func FuzzDisabledFields(f *testing.F) {
	target(f, 500, func(d draw) error { return disabledFieldsGo(d.write()) })
}

// A field whose gate is off is stored only if the old object uses that gate.
func disabledFieldsGo(w write) error {
	kind := types.KindOf(w.obj)
	if kind == nil || w.old != nil && types.KindOf(w.old) != kind {
		return nil
	}
	if _, node := w.obj.(*corev1.Node); node && w.subresource == "status" {
		return nil // the server stores most of what a kubelet reports, whatever the gates
	}
	result, err := w.send()
	if err != nil {
		return nil
	}
	gated := func(obj runtime.Object) []validation.Drop {
		obj = forStrategy(obj)
		return builtin.For(obj).Step(strategy.ListingGates, *requestOf(w), obj, nil).Dropped
	}
	var used []validation.Drop
	if w.old != nil {
		old := clone.Any(w.old)
		kind.Default(requestOf(w).Env(), old)
		used = gated(old)
	}
	for _, kept := range gated(result.Object) {
		sameGate := func(use validation.Drop) bool { return use.Gate == kept.Gate }
		if !w.cluster.Gates().Enabled(kept.Gate) && !slices.ContainsFunc(used, sameGate) {
			return fmt.Errorf("%T keeps with %s off: %s\n%s", w.obj, kept.Gate, kept.Field, w)
		}
	}
	return nil
}
