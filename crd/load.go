package crd

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	utilyaml "k8s.io/apimachinery/pkg/util/yaml"
)

// Load returns a set of the definitions in some files and folders, which it reads as
// envtest reads its CRDDirectoryPaths: of a folder the files *.yaml, *.yml and *.json, and
// none of its subfolders. Other objects are passed over, and a later definition replaces
// an earlier one of its name. A path that has no definition is an error.
func Load(paths ...string) (*Set, error) { return load(osFiles{}, filepath.Join, paths) }

// LoadFS is [Load] for a file system, such as an embed.FS. No path means its root.
func LoadFS(files fs.FS, paths ...string) (*Set, error) {
	if files == nil {
		return nil, errors.New("crd: LoadFS needs a file system, and got nil")
	}
	if len(paths) == 0 {
		paths = []string{"."}
	}
	return load(files, path.Join, paths)
}

// osFiles takes any path, where os.DirFS takes none that starts with ".." or "/".
type osFiles struct{}

func (osFiles) Open(name string) (fs.File, error) { return os.Open(name) }

func load(files fs.FS, join func(...string) string, paths []string) (*Set, error) {
	if len(paths) == 0 {
		return nil, errors.New("crd: Load needs a file or a folder")
	}
	set := new(Set)
	for _, root := range paths {
		names, folders, err := manifestsIn(files, join, join(root))
		if err != nil {
			return nil, fmt.Errorf("crd: %w", err)
		}
		found := 0
		for _, name := range names {
			definitions, err := definitionsIn(files, name)
			if err == nil {
				set, err = set.With(definitions...)
			}
			if err != nil {
				return nil, fmt.Errorf("crd: %s: %s", name, strings.TrimPrefix(err.Error(), "crd: "))
			}
			found += len(definitions)
		}
		if found == 0 && folders != nil {
			return nil, fmt.Errorf("crd: %s holds no CustomResourceDefinition; its subfolders, such as %s, are read only if they are named", root, folders[0])
		} else if found == 0 {
			return nil, fmt.Errorf("crd: %s holds no CustomResourceDefinition", root)
		}
	}
	for _, kind := range set.Kinds() {
		if definition := set.Definition(kind); definition.Spec.Scope == "" {
			return nil, fmt.Errorf("crd: definition %q needs a spec.scope, Namespaced or Cluster", definition.Name)
		}
	}
	return set, nil
}

func manifestsIn(files fs.FS, join func(...string) string, root string) (names, folders []string, err error) {
	if info, err := fs.Stat(files, root); err != nil || !info.IsDir() {
		return []string{root}, nil, err
	}
	entries, err := fs.ReadDir(files, root)
	for _, entry := range entries {
		switch name := entry.Name(); {
		case strings.HasPrefix(name, "."): // such as the ._a.yaml that macOS leaves beside a.yaml
		case entry.IsDir():
			folders = append(folders, join(root, name))
		case slices.Contains([]string{".yaml", ".yml", ".json"}, strings.ToLower(path.Ext(name))):
			names = append(names, join(root, name))
		}
	}
	return names, folders, err
}

func definitionsIn(files fs.FS, name string) (definitions []runtime.Object, err error) {
	data, err := fs.ReadFile(files, name)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err != nil {
		return nil, err
	}
	decoder := utilyaml.NewYAMLOrJSONDecoder(bytes.NewReader(data), 4096)
	for n := 1; ; n++ {
		var text json.RawMessage
		var document any
		if err = decoder.Decode(&text); errors.Is(err, io.EOF) {
			return definitions, nil
		} else if err == nil && len(text) > 0 {
			err = utiljson.Unmarshal(text, &document)
		}
		if err != nil {
			return nil, fmt.Errorf("document %d: %w%s", n, err, likelyCause(data))
		}
		definitions = collect(definitions, document, false)
	}
}

var slips = []struct {
	pattern *regexp.Regexp
	cause   string
}{
	{regexp.MustCompile("(?m)^```"), "is a Markdown code fence"},
	{regexp.MustCompile(`(?m)^\t[\t ]*[\w-]`), "is indented with a tab, where YAML allows only spaces"},
	{regexp.MustCompile(`(?m)(^ *|[:-])\x{a0}`), "has a no-break space, where YAML needs an ordinary one"},
	{regexp.MustCompile(`(?m)^\s*?//`), "is a comment, which JSON does not allow"},
}

// likelyCause names what the parser's own message does not, or returns "".
func likelyCause(data []byte) string {
	for _, slip := range slips {
		if at := slip.pattern.FindIndex(data); at != nil {
			return fmt.Sprintf("; line %d of the file %s", 1+bytes.Count(data[:at[1]], []byte("\n")), slip.cause)
		}
	}
	return ""
}

// collect appends a document if it was meant to be a definition, or those among its items if it is a list.
func collect(definitions []runtime.Object, document any, listed bool) []runtime.Object {
	content, _ := document.(map[string]any)
	obj := &unstructured.Unstructured{Object: content}
	if listed && content != nil && obj.GetKind() == "" {
		obj.SetGroupVersionKind(definitionKind)
	}
	if items, ok := content["items"].([]any); ok && strings.HasSuffix(obj.GetKind(), "List") {
		for _, item := range items {
			definitions = collect(definitions, item, obj.GetKind() == definitionKind.Kind+"List")
		}
	} else if strings.EqualFold(obj.GetKind(), definitionKind.Kind) || obj.GroupVersionKind().Group == definitionKind.Group {
		definitions = append(definitions, obj)
	}
	return definitions
}
