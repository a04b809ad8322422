package load

import (
	"errors"
	"os"
	"path/filepath"

	"github.com/kubevet/kubevet/internal/cli/manifest"
)

// errPatch stands in the place of a file that kustomize merges into another.
// It looks like an object, and lacks most of one.
var errPatch = errors.New("a patch for kustomize; pipe in what kubectl kustomize prints")

// patches knows which files are named as patches by a kustomization in their
// folder, or in one above it.
type patches struct {
	searched map[string]bool // folders
	files    map[string]bool
}

func newPatches() *patches { return &patches{map[string]bool{}, map[string]bool{}} }

func (p *patches) has(path string) bool {
	for folder := filepath.Dir(path); !p.searched[folder]; folder = filepath.Dir(folder) {
		p.searched[folder] = true
		root := kustomizationIn(folder)
		for _, key := range []string{"patches", "patchesStrategicMerge"} {
			for _, item := range root.Get(key).Items() {
				if !item.IsScalar() {
					item = item.Get("path")
				}
				if item != nil {
					p.files[filepath.Join(folder, item.Text)] = true
				}
			}
		}
	}
	return len(p.files) > 0 && p.files[filepath.Clean(path)]
}

// kustomizationIn returns a folder's kustomization, or nil if none can be read.
func kustomizationIn(folder string) *manifest.Node {
	for _, name := range []string{"kustomization.yaml", "kustomization.yml", "Kustomization"} {
		path := filepath.Join(folder, name)
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			return firstDocument(path)
		}
	}
	return nil
}

// firstDocument returns the first document in a file that is not empty, or nil.
func firstDocument(path string) *manifest.Node {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }() // it was only read
	var splitter manifest.Splitter
	splitter.Reset(file)
	for doc, err := splitter.Next(); err == nil; doc, err = splitter.Next() {
		if root, _, _ := doc.Parse(); root != nil && !root.IsNull() {
			return root
		}
	}
	return nil
}
