package main

import (
	"slices"
	"strings"

	"github.com/kubevet/kubevet/featuregates"
)

func gates() string {
	var table strings.Builder
	table.WriteString(header("Gate", "History", "Depends on"))
	for _, gate := range featuregates.All() {
		var history []string
		previous := ""
		for _, spec := range gate.History() {
			if current := state(spec); current != previous {
				history, previous = append(history, spec.Since.String()+" "+current), current
			}
		}
		table.WriteString(row(gate.String(), strings.Join(history, "; "), dependencies(gate)))
	}
	return table.String()
}

func state(spec featuregates.Spec) string {
	value := "off"
	if spec.Default {
		value = "on"
	}
	if spec.Locked {
		value = "locked " + value
	}
	return spec.Stage.String() + ", " + value
}

// dependencies names each gate that one depends on, with the releases in which it does.
func dependencies(gate featuregates.Gate) string {
	var cells []string
	for _, needed := range featuregates.All() {
		in := span(func(release featuregates.Release) bool {
			spec, _ := gate.Spec(release)
			return slices.Contains(spec.DependsOn, needed)
		})
		if in != "" {
			cells = append(cells, needed.String()+" ("+in+")")
		}
	}
	return strings.Join(cells, ", ")
}

// span names the first and last release for which holds is true, or is empty.
func span(holds func(featuregates.Release) bool) string {
	in := slices.DeleteFunc(featuregates.Releases(), func(release featuregates.Release) bool { return !holds(release) })
	switch len(in) {
	case 0:
		return ""
	case 1:
		return in[0].String()
	}
	return in[0].String() + " to " + in[len(in)-1].String()
}
