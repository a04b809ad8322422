package schemagen

import (
	"context"
	"errors"
	"fmt"
	"go/format"
	"maps"
	"slices"
	"strconv"
	"strings"

	"k8s.io/kube-openapi/pkg/schemaconv"
	"sigs.k8s.io/structured-merge-diff/v6/schema"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/kubevet/kubevet/hack/internal/apiserver"
	"github.com/kubevet/kubevet/hack/internal/observe"
	"github.com/kubevet/kubevet/internal/kube/apimodel"
)

// addResets notes the fields that an apply to each endpoint cannot own.
func (r *release) addResets(ctx context.Context, resets table) (err error) {
	schemas := r.schemas()
	types, err := schemaconv.ToSchemaFromOpenAPI(schemas, false)
	if err != nil {
		return err
	}
	server, err := apiserver.Start(ctx, observe.Everything(r.name))
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, server.Close()) }()
	p := prober{server, schemas, &typed.Parser{Schema: schema.Schema{Types: types.Types}}}
	for apiVersion := range r.documents {
		endpoints := r.endpoints(apiVersion)
		for name, e := range endpoints {
			if !slices.Contains(e.Verbs, apimodel.Patch) || e.Kind != endpoints[e.Resource].Kind {
				continue
			}
			fields, err := p.probe(e)
			if err != nil {
				return fmt.Errorf("%s %s: %w", apiVersion, name, err)
			}
			paths := strings.Join(fields.resets(""), " ")
			if strings.Contains(paths, "*") {
				return fmt.Errorf("%s %s resets fields within list items, which the table cannot hold: %s", apiVersion, name, paths)
			}
			if paths != "" || e.Subresource != "" || endpoints[name+"/status"] != nil {
				resets.add(fmt.Sprintf("%q, %q, %q", apiVersion, e.Kind.Kind, e.Subresource), strconv.Quote(paths), r.name)
			}
		}
	}
	return nil
}

func (t table) resetsSource(releases []string) ([]byte, error) {
	minor := func(release string) int {
		n, _ := strconv.Atoi(strings.TrimPrefix(release, "1."))
		return n
	}
	source := fmt.Appendf(nil, "// %s\n\npackage strategy\n\nvar builtinResets = [...]builtinReset{\n", header)
	for _, block := range slices.Sorted(maps.Keys(t)) {
		for _, r := range t.rows(block, releases) {
			source = fmt.Appendf(source, "{%s, %d, %d, %s},\n", block, minor(r.first), minor(r.last), r.line)
		}
	}
	return format.Source(append(source, "}\n"...))
}
