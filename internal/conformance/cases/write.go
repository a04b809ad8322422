package cases

import (
	"encoding/json"
	"fmt"
	"strings"
)

// Format returns a case file that has one case for each request, with the matching name.
func Format(names []string, requests []Request) string {
	var objects, list strings.Builder
	for i, r := range requests {
		from, start := fmt.Sprint("object", i+1), r.Object
		fmt.Fprintf(&list, "- name: %s\n  from: %s\n", flow(names[i]), from)
		if r.OldObject != nil {
			start = r.OldObject
			fmt.Fprintf(&list, "  old: {}\n  set: %s\n", flow(Diff(r.OldObject, r.Object)))
		}
		fmt.Fprintf(&objects, "  %s: %s\n", from, flow(start))
		for _, definition := range r.Definitions {
			fmt.Fprintf(&objects, "  definition%d: %s\n", i+1, flow(definition))
			fmt.Fprintf(&list, "  definition: definition%d\n", i+1)
		}
		fmt.Fprintf(&list, "  releases: [%q]\n", r.Release)
		for _, line := range [][2]string{{"subresource", r.Subresource}, {"patch", r.PatchType}, {"gates", r.FeatureGates}, {"runtimeConfig", r.RuntimeConfig}} {
			if line[1] != "" {
				fmt.Fprintf(&list, "  %s: %s\n", line[0], line[1])
			}
		}
		if r.FeatureGates == "" && r.RuntimeConfig == "" {
			list.WriteString("  settings: [shipped]\n")
		}
	}
	return "objects:\n" + objects.String() + "cases:\n" + list.String()
}

// Diff returns the edits that turn one object into another.
func Diff(from, to Object) Edits {
	edits := Edits{}
	diff(edits, "", from, to)
	return edits
}

func flow(value any) []byte {
	text, _ := json.Marshal(value) // it came from JSON
	return text
}
