package check

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/jsonmergepatch"
	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/internal/cli/load"
	"github.com/kubevet/kubevet/internal/cli/manifest"
	"github.com/kubevet/kubevet/types"
)

// applied is what went into an update, for finding its errors in the manifest.
type applied struct {
	merged  map[string]any
	changes map[*manifest.Node]manifest.Place
}

// apply answers as client-side kubectl apply would. That compares three
// objects: what the new manifest sets is set, what the previous one had and the
// new one lacks is removed, and the rest of the stored object stays.
func (c *Checker) apply(cluster *kubevet.Cluster, e *load.Entry, content map[string]any, old *oldObject) (a Answer) {
	next := &unstructured.Unstructured{Object: maps.Clone(content)}
	stored, previous, err := storedForm(cluster, old, next)
	var merged map[string]any
	if err == nil {
		merged, err = threeWayMerge(previous, next, stored)
	}
	if err == nil {
		a.old = &applied{merged, map[*manifest.Node]manifest.Place{}}
		a.old.noteChanges(manifest.Place{Value: e.Node}, stored.Object)
		a.Result, err = cluster.Update(asObject(merged), stored, c.call...)
		if _, refused := errors.AsType[*kubevet.Error](err); refused || err == nil {
			a.errors = errorsOf(err)
			a.warnOfSize(e)
			return a
		}
	}

	// What cannot be merged is usually wrong by itself, and that is easier to act on.
	if a = answerOf(cluster.Create(asObject(content), c.call...)); len(a.errors) == 0 {
		if e.Secret() {
			err = errors.New("one of the two is malformed")
		}
		a = answerOf(kubevet.Result{Warnings: a.Warnings}, fmt.Errorf("it cannot be applied over the object at %s: %s", old.place, err.Error()))
	}
	return a
}

func threeWayMerge(previous map[string]any, next, stored *unstructured.Unstructured) (merged map[string]any, err error) {
	defer func() { // the patch libraries panic on some malformed lists
		if recover() != nil {
			err = errors.New("their lists cannot be merged")
		}
	}()
	var original, modified, current, patch, result []byte
	if previous != nil {
		original, _ = json.Marshal(previous) // all three hold only JSON's types
	}
	modified, _ = json.Marshal(next.Object)
	current, _ = json.Marshal(stored.Object)

	if kind := types.KindNamed(next.GroupVersionKind()); kind == nil {
		if patch, err = jsonmergepatch.CreateThreeWayJSONMergePatch(original, modified, current); err == nil {
			result, err = jsonpatch.MergePatch(current, patch)
		}
	} else {
		var meta strategicpatch.PatchMetaFromStruct
		if meta, err = strategicpatch.NewPatchMetaFromStruct(kind.New()); err != nil {
			return nil, err
		}
		if patch, err = strategicpatch.CreateThreeWayMergePatch(original, modified, current, meta, true); err == nil {
			result, err = strategicpatch.StrategicMergePatchUsingLookupPatchMeta(current, patch, meta)
		}
	}
	if err != nil {
		return nil, err
	}
	err = utiljson.Unmarshal(result, &merged)
	return merged, err
}
