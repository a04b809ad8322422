package cases

import (
	"bytes"
	"compress/gzip"
	"encoding/json"
	"errors"
	"io"
	"os"
	"path/filepath"

	utiljson "k8s.io/apimachinery/pkg/util/json"
)

// A Scene is a cluster with admission, and what a real server made of some writes to it.
type Scene struct {
	// Cluster has the settings and the stored objects that the writes share.
	Cluster Request      `json:"cluster"`
	Writes  []SceneWrite `json:"writes"`
}

// A SceneWrite is a request without its cluster, and its outcome.
type SceneWrite struct {
	Request
	Want Outcome `json:"want"`
}

// Add notes a request to the scene's cluster, and its outcome.
func (s *Scene) Add(r Request, want Outcome) {
	s.Cluster = Request{
		Release: r.Release, FeatureGates: r.FeatureGates, RuntimeConfig: r.RuntimeConfig, Admission: true, Plugins: r.Plugins, Stored: r.Stored,
	}
	s.Writes = append(s.Writes, SceneWrite{Request{Operation: r.Operation, Subresource: r.Subresource, Object: r.Object, OldObject: r.OldObject, User: r.User}, want})
}

// Request returns the whole request of one of the scene's writes.
func (s *Scene) Request(w SceneWrite) Request {
	r := s.Cluster
	r.Operation, r.Subresource, r.Object, r.OldObject, r.User = w.Operation, w.Subresource, w.Object, w.OldObject, w.User
	return r
}

func scenesPath(testdata, release string) string {
	return filepath.Join(testdata, "admission", release+".json.gz")
}

// LoadScenes reads the scenes of a release.
func LoadScenes(testdata, release string) (scenes []Scene, err error) {
	packed, err := os.ReadFile(scenesPath(testdata, release))
	if err != nil {
		return nil, err
	}
	reader, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(reader)
	if err == nil {
		err = utiljson.Unmarshal(text, &scenes)
	}
	return scenes, err
}

// SaveScenes replaces the scenes of a release.
func SaveScenes(testdata, release string, scenes []Scene) error {
	var packed bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&packed, gzip.BestCompression) // the level is valid
	path := scenesPath(testdata, release)
	if err := errors.Join(json.NewEncoder(writer).Encode(scenes), writer.Close(), os.MkdirAll(filepath.Dir(path), 0o755)); err != nil {
		return err
	}
	return os.WriteFile(path, packed.Bytes(), 0o644)
}
