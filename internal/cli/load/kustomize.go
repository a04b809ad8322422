package load

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/kubevet/kubevet/internal/cli/input"
	"github.com/kubevet/kubevet/internal/cli/manifest"
)

// errPatch stands in the place of a file that kustomize merges into another.
// Such a file looks like an object, and lacks most of one.
var errPatch = errors.New("a patch for kustomize")

// patches knows which files are named as patches by a kustomization in their
// folder, or in one above it.
type patches struct{ searchedFolders, files map[string]bool }

func (p *patches) has(path string) bool {
	for folder := filepath.Dir(path); !p.searchedFolders[folder]; folder = filepath.Dir(folder) {
		p.searchedFolders[folder] = true
		root := kustomizationIn(folder)
		for _, key := range []string{"patches", "patchesStrategicMerge"} {
			for _, item := range root.Get(key).Items() {
				p.files[filepath.Join(folder, item.Text, item.GetText("path"))] = true // an item is a path, or has one
			}
		}
	}
	return len(p.files) > 0 && p.files[filepath.Clean(path)]
}

// kustomizationIn returns a folder's kustomization, or nil if none can be read.
func kustomizationIn(folder string) *manifest.Node {
	for _, name := range []string{"kustomization.yaml", "kustomization.yml", "Kustomization"} {
		path := filepath.Join(folder, name)
		if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
			continue
		}
		for root := range roots(input.OnDisk(path)) {
			if !root.IsNull() {
				return root
			}
		}
	}
	return nil
}
