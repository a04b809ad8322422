package kubevet_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/kubevet/kubevet"
)

func TestReadFile(t *testing.T) {
	const secret = "apiVersion: v1\nkind: Secret\n"
	for text, want := range map[string]string{
		"---\n" + secret + "---\n# nothing\n---\n" + secret:                       "Secret Secret",
		"\uFEFF" + strings.ReplaceAll(secret, "\n", "\r\n"):                       "Secret",
		`{"apiVersion": "v1", "kind": "PodList", "items": [{}, {"kind": "Pod"}]}`: "object 2 needs an apiVersion and a kind",
		`{"apiVersion": "v1", "kind": "PodList", "items": [{}, {}]}`:              "Pod Pod",
		secret + "---\njust words":                                                "object 2 needs an apiVersion and a kind",
		secret + "---\na: [":                                                      "document 2: ",
		"# nothing":                                                               "it holds no object",
	} {
		name := filepath.Join(t.TempDir(), "objects.yaml")
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		objects, err := kubevet.ReadFile(name)
		var kinds []string
		for _, obj := range objects {
			kinds = append(kinds, obj.GetObjectKind().GroupVersionKind().Kind)
		}
		if strings.Join(kinds, " ") != want && (err == nil || !strings.Contains(err.Error(), name+": "+want)) {
			t.Errorf("%q: got %v, %v", text, kinds, err)
		}
	}
}
