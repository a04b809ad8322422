package openapi

import (
	"fmt"
	"slices"

	"go.yaml.in/yaml/v3"
	"sigs.k8s.io/structured-merge-diff/v4/typed"
	smdv6 "sigs.k8s.io/structured-merge-diff/v6/schema"

	"github.com/kubevet/kubevet/internal/apimodel"
)

// unsetKey stands for a list key that an item leaves out. Version 6 of
// structured-merge-diff allows that where a list has other keys, as the devices
// in a claim's status have; version 4 needs a default.
const unsetKey = "<unset>"

// Parser returns the release's merge schema. Its types have the names of the
// OpenAPI definitions, such as "io.k8s.api.core.v1.Service". In its paths, an
// optional list key that an item leaves out has the value "<unset>". The parser
// is shared and must not be changed.
func (s *Spec) Parser() (*typed.Parser, error) { return s.parser("") }

// parser returns a parser for one definition, or for all.
func (s *Spec) parser(name string) (*typed.Parser, error) {
	if parser, ok := s.parsers.Load(name); ok {
		return parser.(*typed.Parser), nil
	}
	names := []string{name}
	if name == "" {
		names = apimodel.Names()
	}
	schema, err := s.model.MergeSchema(names...)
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
