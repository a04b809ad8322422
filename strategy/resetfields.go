package strategy

import (
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/kubevet/kubevet/featuregates"
)

// A builtinReset is what one endpoint of a built-in kind resets, in a range of
// minor releases. The paths are separated by spaces.
type builtinReset struct {
	apiVersion, kind, subresource string
	first, last                   int
	paths                         string
}

// ResetFields returns the fields that a write to a built-in kind, or to one of
// its subresources, never comes to own and never conflicts over: as a rule
// "status" for the object, and "spec" for its status. The server declares them
// apart from what it really resets, so they are observed from each release.
func ResetFields(release featuregates.Release, kind schema.GroupVersionKind, subresource string) *fieldpath.Set {
	paths, _ := builtinResetPaths(release, kind, subresource)
	return fieldSet(paths)
}

// ResetFields is the function [ResetFields] for a strategy that serves kind. For
// a kind of your own, the fields follow from the strategy's Status.
func (s *Strategy[T]) ResetFields(release featuregates.Release, kind schema.GroupVersionKind, subresource string) *fieldpath.Set {
	paths, builtin := builtinResetPaths(release, kind, subresource)
	switch {
	case builtin || s.Status == nil:
	case subresource == "":
		paths = "status"
	case subresource == statusName && s.Status.KeepMetadata:
		paths = "metadata spec"
	case subresource == statusName:
		paths = "spec"
	}
	return fieldSet(paths)
}

func builtinResetPaths(release featuregates.Release, kind schema.GroupVersionKind, subresource string) (paths string, found bool) {
	apiVersion, minor := kind.GroupVersion().String(), release.Minor()
	for i := range builtinResets {
		r := &builtinResets[i]
		if r.kind == kind.Kind && r.apiVersion == apiVersion && r.subresource == subresource && r.first <= minor && minor <= r.last {
			return r.paths, true
		}
	}
	return "", false
}

func fieldSet(paths string) *fieldpath.Set {
	set := fieldpath.NewSet()
	for text := range strings.FieldsSeq(paths) {
		var path fieldpath.Path
		for name := range strings.SplitSeq(text, ".") {
			path = append(path, fieldpath.PathElement{FieldName: &name})
		}
		set.Insert(path)
	}
	return set
}
