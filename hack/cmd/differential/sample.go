package main

import (
	"fmt"
	"slices"

	"github.com/kubevet/kubevet/hack/internal/apiserver"
	"github.com/kubevet/kubevet/internal/conformance/cases"
)

// A sample keeps those of a release's answers that show something new. It leaves out disagreements, which the report has.
type sample struct {
	scenes []cases.Scene
	seen   map[string]bool
}

// add takes the comparisons of one cluster.
func (s *sample) add(compared []comparison) {
	var scene cases.Scene
	for _, c := range compared {
		traits := c.traits()
		if c.mismatches != nil || !slices.ContainsFunc(traits, func(trait string) bool { return !s.seen[trait] }) {
			continue
		}
		for _, trait := range traits {
			s.seen[trait] = true
		}
		scene.Add(c.request(), c.outcome())
	}
	if scene.Writes != nil {
		s.scenes = append(s.scenes, scene)
	}
}

// traits lists what an answer shows: a plugin's sort of refusal, or each sort of warning and each field that was set.
func (c *comparison) traits() []string {
	request := c.verb() + " "
	switch {
	case c.want.Plugin != "":
		return []string{request + c.want.Plugin + apiserver.Answer{Code: c.want.Code, Message: c.want.Message}.Shape()}
	case c.valid: // the generator's objects are large, and the other cases have their defaults
		return nil
	}
	var traits []string
	for _, warning := range c.want.Warnings {
		traits = append(traits, request+apiserver.Answer{Message: warning}.Shape())
	}
	for path := range c.outcome().Stored {
		if !template.MatchString(path) {
			traits = append(traits, request+subscripts.ReplaceAllString(path, "[]"))
		}
	}
	return append(traits, fmt.Sprint(request, c.want.Code), fmt.Sprint(c.obj["kind"], c.want.Code))
}
