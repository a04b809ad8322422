package kubevet_test

import (
	"os/exec"
	"strings"
	"testing"
)

// Importers build only what they use.
func TestImportGraph(t *testing.T) {
	var light []string
	for _, group := range []string{"core", "apps", "batch", "networking"} {
		light = append(light, "./types/"+group+"/...", "./validation/"+group, "./strategy/"+group)
	}
	for name, c := range map[string]struct{ packages, banned []string }{
		"the main groups":  {light, []string{"k8s.io/client-go/", "k8s.io/apiserver/", "github.com/google/cel-go/", "cel.dev/"}},
		"client-go's fake": {[]string{"./fake"}, []string{"sigs.k8s.io/controller-runtime"}},
	} {
		out, err := exec.Command("go", append([]string{"list", "-deps"}, c.packages...)...).CombinedOutput()
		if err != nil || !strings.Contains(string(out), "k8s.io/api/core/v1\n") {
			t.Fatalf("%s: go list: %v\n%s", name, err, out)
		}
		for _, banned := range c.banned {
			if strings.Contains("\n"+string(out), "\n"+banned) {
				t.Errorf("%s: %s is linked", name, banned)
			}
		}
	}
}
