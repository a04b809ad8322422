package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/kubevet/kubevet/hack/internal/apiserver"
)

var (
	subscripts = regexp.MustCompile(`\[[^\[\] "]*\]`)
	template   = regexp.MustCompile(`(spec\.jobTemplate\.)?(spec\.)?template\.`)
	values     = regexp.MustCompile(`(?s): want .*`)
)

// signature is the same for disagreements that are likely to have one cause.
func (c *comparison) signature() string {
	want, got := c.want.Outcome(c.obj), c.got.Outcome(c.obj)
	if want.Plugin != got.Plugin || want.Plugin != "" { // a plugin's fault shows in many kinds
		shape := apiserver.Answer{Code: want.Code, Message: c.want.Message}.Shape()
		return fmt.Sprintf("%s: %d %s for %s %s", c.verb(), got.Code, got.Plugin, want.Plugin, shape)
	}
	var parts []string
	if want.Code != got.Code {
		parts = append(parts, fmt.Sprintf("code %d for %d", got.Code, want.Code))
	}
	if want.Allowed() && got.Allowed() {
		want.Errors, got.Errors = want.Warnings, got.Warnings
		for _, mismatch := range c.mismatches {
			parts = append(parts, values.ReplaceAllString(mismatch, ""))
		}
	}
	for _, err := range slices.Concat(want.Errors, got.Errors) {
		if !slices.Contains(got.Errors, err) {
			parts = append(parts, "missing "+err)
		} else if !slices.Contains(want.Errors, err) {
			parts = append(parts, "extra "+err)
		}
	}
	for i := range parts {
		parts[i] = subscripts.ReplaceAllString(parts[i], "[]")
	}
	slices.Sort(parts)
	text := strings.Join(slices.Compact(parts), ", ")
	if template.MatchString(text) {
		return "template: " + template.ReplaceAllString(text, "")
	}
	return strings.TrimSpace(fmt.Sprint(c.obj["kind"], " ", c.subresource, " ", c.patchType)) + ": " + text
}
