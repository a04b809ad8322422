package check

import (
	"errors"
	"fmt"
	"maps"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/internal/cli/load"
	"github.com/kubevet/kubevet/internal/cli/manifest"
)

// apply answers as client-side kubectl apply would. That compares three
// objects: what the new manifest sets is set, what the previous one had and the
// new one lacks is removed, and the rest of the stored object stays.
func (c *Checker) apply(cluster *kubevet.Cluster, e *load.Entry, content map[string]any, old *oldObject) (a Answer) {
	next := &unstructured.Unstructured{Object: maps.Clone(content)}
	stored, previous, err := storedForm(cluster, old, next)
	var merged map[string]any
	if err == nil {
		merged, err = threeWayMerge(previous, next.Object, stored.Object, patchMeta(cluster, e.GroupVersionKind()))
	}
	if err == nil {
		var result kubevet.Result
		result, err = cluster.Update(asObject(merged), stored, c.call(cluster, e)...)
		if _, refused := errors.AsType[*kubevet.Error](err); refused || err == nil {
			a = answerOf(result, err)
			if a.merged = merged; refused {
				a.changes = changes{}
				a.changes.note(manifest.Place{Value: e.Node}, stored.Object)
			}
			a.warnOfSize(e)
			return a
		}
	}

	// What cannot be merged is usually wrong by itself, and that is easier to act on.
	if a = answerOf(cluster.Create(asObject(content), c.call(cluster, e)...)); len(a.errors) == 0 {
		a = answerOf(kubevet.Result{Warnings: a.Warnings}, fmt.Errorf("it cannot be applied over the object at %s: %s", old.place, err.Error()))
	}
	return a
}
