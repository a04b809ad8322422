package custom

import "k8s.io/apiserver/pkg/cel/common"

// cachedSchema keeps the properties of a schema while an update is compared
// with the old object. The library asks for them once for each field, and its
// own adaptor copies them all each time.
type cachedSchema struct {
	common.Schema
	properties map[string]common.Schema
	items      common.Schema
	additional common.SchemaOrBool
}

type cachedAdditional struct {
	common.SchemaOrBool
	schema common.Schema
}

func (a cachedAdditional) Schema() common.Schema { return a.schema }

func cached(s common.Schema) common.Schema {
	if s == nil {
		return nil
	}
	return &cachedSchema{Schema: s}
}

func (s *cachedSchema) Properties() map[string]common.Schema {
	if s.properties == nil {
		s.properties = s.Schema.Properties()
		for name, property := range s.properties {
			s.properties[name] = cached(property)
		}
	}
	return s.properties
}

func (s *cachedSchema) Items() common.Schema {
	if s.items == nil {
		s.items = cached(s.Schema.Items())
	}
	return s.items
}

func (s *cachedSchema) AdditionalProperties() common.SchemaOrBool {
	if s.additional == nil {
		if additional := s.Schema.AdditionalProperties(); additional != nil {
			s.additional = cachedAdditional{additional, cached(additional.Schema())}
		}
	}
	return s.additional
}
