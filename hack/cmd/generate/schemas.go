package main

import (
	"context"
	"maps"
	"slices"

	"github.com/kubevet/kubevet/hack/internal/schemagen"
)

// schemas writes each release's markers, endpoints and reset fields.
func (g *generator) schemas(ctx context.Context) error {
	var names []string
	for _, r := range g.releases {
		names = append(names, r.name)
	}
	files, err := schemagen.Files(ctx, names)
	if err != nil {
		return err
	}
	for _, path := range slices.Sorted(maps.Keys(files)) {
		if err := g.write(path, files[path]); err != nil {
			return err
		}
	}
	return nil
}
