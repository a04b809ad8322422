package crd_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"golang.org/x/text/encoding/unicode"
	"sigs.k8s.io/yaml"

	"github.com/kubevet/kubevet/crd"
)

func TestLoad(t *testing.T) {
	other := strings.NewReplacer("widget", "gadget", "Widget", "Gadget").Replace(widgets)
	utf16 := must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll("# both\n---\n"+widgets+"---\n"+other, "\n", "\r\n")))
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"crds/a.YAML": "\uFEFF" + widgets + "---\n---\n- a list\n---\nkind: Kustomization\n", "crds/._a.yaml": "\x00\x05", "crds/README.md": "{",
		"crds/b.json":         `{"apiVersion": "v1", "kind": "List", "items": [` + string(must(yaml.YAMLToJSON([]byte(other)))) + "]}",
		"crds/patches/a.yaml": "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nmetadata: {name: a}\n",
		"windows.txt":         utf16, "config/crds/a.yaml": widgets, "broken.yaml": widgets + "---\n\ta: b\n",
		"fence.yaml": "```yaml\n" + widgets + "```\n", "nbsp.yaml": "kind:\u00a0A\nb: c\n", "tab.yaml": "a:\n\tb: c\n", "comment.json": "// a\n{\n\"a\": 1}",
		"lower.yaml": strings.Replace(widgets, "Namespaced", "cluster", 1), "unscoped.yaml": strings.Replace(widgets, "Namespaced", "null", 1),
		"old.yaml": strings.Replace(widgets, "k8s.io/v1", "k8s.io/v1beta1", 1),
	} {
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	dir := t.TempDir()
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	const both = "[Gadget.example.com Widget.example.com]"
	for path, want := range map[string]string{
		"crds": both, "./crds/": both, "windows.txt": both, "crds/b.json": "[Gadget.example.com]",
		"config":       "crds, are read only if they are named",
		"crds/patches": `a.yaml: definition "a" needs`,
		"broken.yaml":  "broken.yaml: document 2: ",
		"old.yaml":     "old.yaml: the object is not a CustomResourceDefinition of apiextensions.k8s.io/v1",
		"fence.yaml":   "line 1 of the file is a Markdown code fence", "nbsp.yaml": "line 1 of the file has a no-break space",
		"tab.yaml": "line 2 of the file is indented with a tab", "comment.json": "line 1 of the file is a comment",
		"lower.yaml": `spec.scope "cluster"; use Namespaced or Cluster`, "unscoped.yaml": "needs a spec.scope",
		"missing": "missing",
	} {
		for _, load := range []func() (*crd.Set, error){
			func() (*crd.Set, error) { return crd.LoadFS(files, path) }, func() (*crd.Set, error) { return crd.Load(filepath.Join(dir, path)) },
		} {
			if set, err := load(); !strings.Contains(fmt.Sprint(set.Kinds(), err), want) {
				t.Errorf("%s: got %v and %v, want %s", path, set.Kinds(), err, want)
			}
		}
	}
}

func ExampleLoad() {
	definitions, err := crd.Load("../testdata/examples/crds")
	fmt.Println(definitions.Kinds(), err)
	// Output: [Backup.example.com] <nil>
}
