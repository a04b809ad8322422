package suggest

import "testing"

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
