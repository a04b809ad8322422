package crd

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/internal/documents"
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
	if err != nil {
		return nil, err
	}
	values, err := documents.Parse(data)
	for _, value := range values {
		content, _ := value.(map[string]any)
		// Any of these was meant to be a definition.
		if obj := (&unstructured.Unstructured{Object: content}); strings.EqualFold(obj.GetKind(), definitionKind.Kind) || obj.GroupVersionKind().Group == definitionKind.Group {
			definitions = append(definitions, obj)
		}
	}
	return definitions, err
}
