// Package merge merges and compares objects field by field, following
// the list keys and markers of one release, on structured-merge-diff v4.
package merge

import (
	"fmt"
	"maps"
	"slices"
	"sync"

	"go.yaml.in/yaml/v3"
	"k8s.io/kube-openapi/pkg/validation/spec"
	"sigs.k8s.io/structured-merge-diff/v4/typed"
	smdv6 "sigs.k8s.io/structured-merge-diff/v6/schema"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/apimodel"
	"github.com/kubevet/kubevet/registry"
)

// A Schema is the merge schema of one release. It builds the part for a kind when
// that is first needed, so keep it. It is safe for concurrent use.
type Schema struct {
	model   *apimodel.Model
	kinds   *registry.Registry
	own     map[string]*spec.Schema // the definitions that are not built in
	parsers sync.Map                // the name of a definition, or "" for all → *typed.Parser
}

// New returns the merge schema of a release.
func New(release featuregates.Release) (*Schema, error) {
	if _, err := featuregates.New(release, nil); err != nil {
		return nil, err
	}
	return &Schema{model: apimodel.For(release), kinds: registry.Builtin()}, nil
}

// With returns a schema that also has kinds of your own, or those of a crd.Set.
func (s *Schema) With(kinds ...registry.Kind) (*Schema, error) {
	all, err := s.kinds.Add(kinds...)
	if err != nil {
		return nil, err
	}
	next := &Schema{model: s.model, kinds: all, own: map[string]*spec.Schema{}}
	for v := range all.Versions() {
		if v.Schema != nil {
			maps.Copy(next.own, v.Describe().Own)
		}
	}
	return next, nil
}

// unsetKey stands for a list key that an item leaves out. Version 6 of
// structured-merge-diff allows that where a list has other keys, as the devices
// in a claim's status have; version 4 needs a default.
const unsetKey = "<unset>"

// Parser returns the whole schema. Its types have the names of the
// OpenAPI definitions, such as "io.k8s.api.core.v1.Service". In its paths, an
// optional list key that an item leaves out has the value "<unset>". The parser
// is shared and must not be changed.
func (s *Schema) Parser() (*typed.Parser, error) { return s.parser("") }

// parser returns a parser for one definition, or for all.
func (s *Schema) parser(name string) (*typed.Parser, error) {
	if parser, ok := s.parsers.Load(name); ok {
		return parser.(*typed.Parser), nil
	}
	names := []string{name}
	if name == "" {
		names = slices.AppendSeq(apimodel.Names(), maps.Keys(s.own))
	}
	schema, err := s.model.MergeSchema(s.own, names...)
	if err != nil {
		return nil, fmt.Errorf("building the merge schema: %w", err)
	}
	defaultOptionalKeys(schema)
	text, err := yaml.Marshal(schema)
	if err != nil {
		return nil, fmt.Errorf("writing the merge schema: %w", err)
	}
	parser, err := typed.NewParser(typed.YAMLObject(text))
	if err != nil {
		return nil, fmt.Errorf("reading the merge schema: %w", err)
	}
	first, _ := s.parsers.LoadOrStore(name, parser)
	return first.(*typed.Parser), nil
}

func defaultOptionalKeys(schema *smdv6.Schema) {
	for _, t := range schema.Types {
		if t.Map == nil {
			continue
		}
		for _, f := range t.Map.Fields {
			list := f.Type.Inlined.List
			if list == nil || len(list.Keys) < 2 {
				continue
			}
			item, _ := schema.Resolve(list.ElementType)
			for i := range item.Map.Fields {
				if key := &item.Map.Fields[i]; key.Default == nil && slices.Contains(list.Keys, key.Name) {
					key.Default = unsetKey
				}
			}
		}
	}
}
