package custom

import (
	"slices"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"

	"github.com/kubevet/kubevet/internal/decode"
)

// The limits on defaulting. A list of 20,000 empty items, each with a default of
// 100 KB, is a small request whose outcome no server could store.
const (
	maxDefaultBytes  = decode.MaxRequestBytes
	maxDefaultValues = 400_000
	// maxVisits bounds the objects in a resource times the fields that their schemas declare.
	maxVisits = 5_000_000
)

// checkLimits refuses a resource that would take too long, or too much memory, to default and to check.
func (v *version) checkLimits(r *resource) *decode.Error {
	for _, version := range slices.Compact([]*version{v, v.storageVersion()}) {
		var cost defaultingCost
		cost.add(r.Body, version.shape())
		switch {
		case cost.visits > maxVisits:
			return overLimit("the object's mappings, times the fields that the schema gives each, are over the limit of 5000000")
		case cost.exceeded():
			return overLimit("the defaults that the schema adds to the object are over the limit of 3 MiB or 400000 values")
		}
	}
	return nil
}

func overLimit(message string) *decode.Error {
	return &decode.Error{Findings: []decode.Finding{{Rule: decode.OverLimit, Message: message}}}
}

// A defaultingCost is what defaulting would do, counted without doing it.
type defaultingCost struct{ bytes, values, visits int }

func (c *defaultingCost) exceeded() bool {
	return c.bytes > maxDefaultBytes || c.values > maxDefaultValues || c.visits > maxVisits
}

func (c *defaultingCost) add(value any, s *structural.Structural) {
	if s == nil || c.exceeded() {
		return
	}
	if value == nil && s.Default.Object != nil {
		size := decode.Measure(s.Default.Object)
		value, c.bytes, c.values = s.Default.Object, c.bytes+size.Bytes, c.values+1+size.Items+size.Collections
	}
	switch value := value.(type) {
	case map[string]any:
		c.visits += len(s.Properties)
		for name, property := range s.Properties {
			if entry := value[name]; entry != nil || property.Default.Object != nil {
				c.add(entry, &property)
			}
		}
		if s.AdditionalProperties != nil {
			for _, entry := range value {
				c.add(entry, s.AdditionalProperties.Structural)
			}
		}
	case []any:
		for _, item := range value {
			c.add(item, s.Items)
		}
	}
}
