package main

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/version"

	"github.com/kubevet/kubevet/hack/internal/observe"
)

// A resource is a resource or subresource in one release.
type resource struct {
	observe.Resource
	byDefault bool
	gate      string
}

func (r *resource) gvk() schema.GroupVersionKind {
	return schema.FromAPIVersionAndKind(r.APIVersion, r.Kind)
}

// resources writes the table of what each release serves.
func (g *generator) resources(ctx context.Context) error {
	known := map[string]*resource{}
	for _, r := range g.releases {
		if err := r.learnResources(ctx); err != nil {
			return fmt.Errorf("the resources of %s: %w", r.name, err)
		}
		maps.Copy(known, r.resources)
	}
	rows := slices.SortedFunc(maps.Values(known), func(x, y *resource) int {
		a, b := x.gvk(), y.gvk()
		return cmp.Or(cmp.Compare(a.Group, b.Group), cmp.Compare(a.Kind, b.Kind), version.CompareKubeAwareVersionStrings(b.Version, a.Version))
	})
	paths := slices.Sorted(maps.Keys(known))

	s := newSource("types")
	s.linef("import (\n%q\n\n%q\n)\n", "k8s.io/apimachinery/pkg/runtime/schema", module+"/featuregates")
	s.linef("// resourceRows is sorted by group, kind and version, the most stable version first.")
	s.linef("var resourceRows = [...]resourceRow{")
	for _, row := range rows {
		if strings.Contains(row.Name, "/") {
			continue
		}
		gvk, path := row.gvk(), row.Path()
		s.linef("{\ngvk: schema.GroupVersionKind{Group: %q, Version: %q, Kind: %q},", gvk.Group, gvk.Version, gvk.Kind)
		s.linef("plural: %q, namespaced: %t, stored: %t,", row.Name, row.Namespaced, slices.Contains(row.Verbs, "update"))
		s.linef("availability: %s, byDefault: %s,", g.availability(path), g.resourceMask(path, func(r *resource) bool { return r.byDefault }))
		var subresources []string
		for _, other := range paths {
			if name, ok := strings.CutPrefix(other, path+"/"); ok {
				subresources = append(subresources, fmt.Sprintf("{%q, %s}", name, g.availability(other)))
			}
		}
		s.list("subresources: []subresourceRow", subresources)
		deprecations, err := g.deprecations(path)
		if err != nil {
			return err
		}
		s.list("deprecations: []deprecationRow", deprecations)
		s.linef("},")
	}
	s.linef("}")
	return g.writeGo("types/zz_generated.resources.go", s)
}

func (g *generator) resourceMask(path string, holds func(*resource) bool) string {
	return g.mask(func(r *release) bool { return r.resources[path] != nil && holds(r.resources[path]) })
}

func (g *generator) availability(path string) string {
	in := g.resourceMask(path, func(*resource) bool { return true })
	gate := ""
	gatedIn := g.resourceMask(path, func(r *resource) bool {
		gate = cmp.Or(r.gate, gate)
		return r.gate != ""
	})
	if gate == "" {
		return fmt.Sprintf("availability{in: %s}", in)
	}
	return fmt.Sprintf("availability{in: %s, gatedIn: %s, gate: featuregates.%s}", in, gatedIn, gate)
}

var deprecationDates = regexp.MustCompile(`deprecated in v1\.(\d+)\+(?:, unavailable in v1\.(\d+)\+)?`)

// deprecations returns a row for each pair of dates that some release warns with.
func (g *generator) deprecations(path string) ([]string, error) {
	var rows []string
	for _, r := range g.releases {
		res := r.resources[path]
		if res == nil || res.Warning == "" {
			continue
		}
		dates := deprecationDates.FindStringSubmatch(res.Warning)
		if dates == nil {
			return nil, fmt.Errorf("%s in %s: no release is recognised in the warning %q", path, r.name, res.Warning)
		}
		in := g.resourceMask(path, func(other *resource) bool { return deprecationDates.FindString(other.Warning) == dates[0] })
		rows = append(rows, fmt.Sprintf("{in: %s, since: %s, removal: %s}", in, dates[1], cmp.Or(dates[2], "0")))
	}
	return slices.Compact(rows), nil
}
