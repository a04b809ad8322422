package suggest

import (
	"fmt"
	"slices"
	"testing"
)

func TestNearest(t *testing.T) {
	candidates := []string{"ip", "image", "imagePullPolicy", "ports", "replicas"}
	for name, want := range map[string]string{
		"Image":          "image",
		"imgae":          "image",
		"port":           "ports",
		"replica":        "replicas",
		"imagePulPolicy": "imagePullPolicy",
		"volumes":        "",
		"x":              "",
		"":               "",
	} {
		if got := Nearest(name, candidates); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestIndexOfManyNames(t *testing.T) {
	var names []string
	for i := range 5000 {
		names = append(names, fmt.Sprintf("setting%04dValue", i))
	}
	index := NewIndex(slices.Values(names))
	for name, want := range map[string]string{"setting0000Vlaue": names[0], "Setting2500value": names[2500], "setting4999Values": names[4999], "other": ""} {
		if got := index.Nearest(name); got != want {
			t.Errorf("Nearest(%q) = %q, want %q", name, got, want)
		}
	}
}
