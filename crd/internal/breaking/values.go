package breaking

import (
	"fmt"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"

	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/internal/patterns"
)

// compareValues adds the changes in what a value may be, and in its default.
func (p place) compareValues(old, next *schema) {
	next = withoutHarmless(old, next)
	p.compareBounds(old, next)
	if gone := lacking(old.Enum, next.Enum); next.Enum != nil && old.Enum == nil {
		p.at("enum").add("crd.enumNarrowed", p.proof(), "now has to be one of %s", text(next.Enum))
	} else if next.Enum != nil && len(gone) > 0 {
		p.at("enum").add("crd.enumNarrowed", p.proof(plain(gone).([]any)...), "can no longer be any of %s", text(gone))
	}
	if next.Pattern != old.Pattern && next.Pattern != "" {
		p.comparePatterns(old, next)
	}
	if wider := old.Format == "int32" && next.Format == "int64" || old.Format == "float" && next.Format == "double"; next.Format != old.Format && next.Format != "" && !wider && !holdsAll(old, next) {
		p.at("format").add("crd.patternNarrowed", p.proof(int64(math.MaxInt32)+1), "now has the format %s", next.Format)
	}
	if old.Nullable && !next.Nullable {
		p.add("crd.fieldRetyped", nil, "can no longer be null, so a null is dropped or replaced by the default")
	}
	switch before, after := text(old.Default), text(next.Default); {
	case before == after:
	case old.Default == nil:
		p.at("default").add("crd.defaultChanged", nil, "gains the default %s, which stored objects that lack it get too", after)
	case next.Default == nil:
		p.add("crd.defaultChanged", nil, "loses its default, %s", before)
	default:
		p.at("default").add("crd.defaultChanged", nil, "changes its default from %s to %s", before, after)
	}
}

// holdsAll reports whether the new format allows every value within the old bounds.
func holdsAll(old, next *schema) bool {
	if next.Type == "string" {
		return next.Format == "password" || !strfmt.Default.ContainsName(next.Format)
	}
	low, high := -boundsOf(old)[0].highest(old.Type == "integer"), boundsOf(old)[1].highest(old.Type == "integer")
	return (next.Format != "int32" || low >= math.MinInt32 && high <= math.MaxInt32) && (next.Format != "float" || max(-low, high) <= math.MaxFloat32)
}

func (p place) comparePatterns(old, next *schema) {
	allowed := old.Pattern
	if members, _ := plain(old.Enum).([]any); members != nil {
		var quoted []string
		for _, member := range members {
			quoted = append(quoted, regexp.QuoteMeta(fmt.Sprint(member)))
		}
		allowed = "^(?:" + strings.Join(quoted, "|") + ")$"
	}
	switch escaped, found, known := patterns.Escape(allowed, next.Pattern, int(ptr.Deref(old.MinLength, 0)), int(ptr.Deref(old.MaxLength, math.MaxInt32))); {
	case !known, found && !accepts(old)(escaped): // its format may refuse the string
		p.at("pattern").add("crd.patternNarrowed", p.proof(), "has another pattern, which may refuse what was accepted: %s", next.Pattern)
	case found:
		p.at("pattern").add("crd.patternNarrowed", p.proof(escaped), "has a narrower pattern, %s, which %q does not match", next.Pattern, escaped)
	}
}

// A bound is an upper one. A lower one is turned round.
type bound struct {
	keyword       string
	limit         *float64
	exclusive     bool
	sign, loosest float64
}

func boundsOf(s *schema) []bound {
	count := func(n *int64) *float64 {
		if n == nil {
			return nil
		}
		return new(float64(*n))
	}
	none := math.Inf(1)
	return []bound{
		{"minimum", s.Minimum, s.ExclusiveMinimum, -1, none}, {"maximum", s.Maximum, s.ExclusiveMaximum, 1, none},
		{"minLength", count(s.MinLength), false, -1, 0}, {"maxLength", count(s.MaxLength), false, 1, none},
		{"minItems", count(s.MinItems), false, -1, 0}, {"maxItems", count(s.MaxItems), false, 1, none},
		{"minProperties", count(s.MinProperties), false, -1, 0}, {"maxProperties", count(s.MaxProperties), false, 1, none},
	}
}

// highest returns the highest value within a bound.
func (b bound) highest(whole bool) float64 {
	if b.limit == nil {
		return b.loosest
	}
	highest := b.sign * *b.limit
	if b.exclusive {
		highest = math.Nextafter(highest, math.Inf(-1))
	}
	if whole {
		return math.Floor(highest)
	}
	return highest
}

func (b bound) String() string {
	text := strconv.FormatFloat(*b.limit, 'f', -1, 64)
	if b.exclusive {
		text += " (exclusive)"
	}
	return text
}

func (p place) compareBounds(old, next *schema) {
	before := boundsOf(old)
	for i, after := range boundsOf(next) {
		switch whole := old.Type == "integer"; {
		case after.highest(whole) >= before[i].highest(whole):
		case before[i].limit == nil:
			p.at(after.keyword).add("crd.boundTightened", p.proof(), "gains the %s %s", after.keyword, after)
		default:
			p.at(after.keyword).add("crd.boundTightened", p.proof(), "has a tighter %s: %s, where it was %s", after.keyword, after, before[i])
		}
	}
	step := old.MultipleOf
	if step == nil && old.Type == "integer" {
		step = new(1.0)
	}
	if next.MultipleOf != nil && (step == nil || !divides(*next.MultipleOf, *step)) {
		p.at("multipleOf").add("crd.boundTightened", p.proof(), "now has to be a multiple of %v", *next.MultipleOf)
	}
}

// divides takes the numbers as the decimals that they were written as, so that 0.1 divides 0.3.
func divides(factor, n float64) bool {
	decimal := func(n float64) *big.Rat {
		exact, _ := new(big.Rat).SetString(strconv.FormatFloat(n, 'g', -1, 64)) // it is from JSON, and so finite
		return exact
	}
	return factor != 0 && new(big.Rat).Quo(decimal(n), decimal(factor)).IsInt()
}
