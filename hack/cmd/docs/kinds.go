package main

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/decode"
	"github.com/kubevet/kubevet/internal/kube/releases"
	"github.com/kubevet/kubevet/types"
)

// A history is one version of a kind in each release that has it.
type history map[featuregates.Release]types.Resource

func histories() map[schema.GroupVersionKind]history {
	all := map[schema.GroupVersionKind]history{}
	for _, release := range featuregates.Releases() {
		for _, resource := range types.Resources(release) {
			gvk := resource.GroupVersionKind()
			if all[gvk] == nil {
				all[gvk] = history{}
			}
			all[gvk][release] = resource
		}
	}
	return all
}

func (h history) has(release featuregates.Release) bool {
	_, ok := h[release]
	return ok
}

func (h history) last() types.Resource { return h[slices.Max(slices.Collect(maps.Keys(h)))] }

func storedKinds() string {
	titles := []string{"Kind", "apiVersion"}
	for _, release := range featuregates.Releases() {
		titles = append(titles, release.String())
	}
	var table strings.Builder
	table.WriteString(header(append(titles, "Scope", "Subresources", "Gate")...))
	all := histories()
	for _, gvk := range slices.SortedFunc(maps.Keys(all), compareKinds) {
		h := all[gvk]
		if !h.last().Stored() || slices.Contains(releases.DeletedKinds, gvk) {
			continue
		}
		cells := []string{gvk.Kind, gvk.GroupVersion().String()}
		for _, release := range featuregates.Releases() {
			cells = append(cells, h.cell(release))
		}
		scope := "cluster"
		if h.last().Namespaced() {
			scope = "namespace"
		}
		gate, _ := h.last().Gate()
		table.WriteString(row(append(cells, scope, strings.Join(h.last().Subresources(), ", "), gate.String())...))
	}
	return table.String()
}

func (h history) cell(release featuregates.Release) string {
	resource, ok := h[release]
	if !ok {
		return ""
	}
	gate, gated := resource.Gate()
	cell := "off"
	if spec, _ := gate.Spec(release); resource.EnabledByDefault() && (!gated || spec.Default) {
		cell = "on"
	}
	if resource.Deprecation() != "" {
		cell += "†"
	}
	return cell
}

func compareKinds(a, b schema.GroupVersionKind) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Group, b.Group), version.CompareKubeAwareVersionStrings(b.Version, a.Version))
}

func deletedKinds() string {
	table, all := header("Kind", "apiVersion", "Releases"), histories()
	for _, gvk := range releases.DeletedKinds {
		table += row(gvk.Kind, gvk.GroupVersion().String(), span(all[gvk].has))
	}
	return table
}

func deletedFields() string {
	table := header("Type", "Field", "Releases", "Gate")
	for _, field := range releases.DeletedFields {
		in, _ := decode.ReleasesOf(field.Struct, field.Name)
		table += row(field.Struct, "`"+field.Name+"`", span(in.Has), cmp.Or(field.Gate.String(), "none"))
	}
	return table
}

func unstoredKinds() string {
	kinds := map[string]bool{}
	for gvk, h := range histories() {
		if !h.last().Stored() {
			kinds[gvk.Kind] = true
		}
	}
	return strings.Join(slices.Sorted(maps.Keys(kinds)), ", ") + ".\n"
}
