// Package observe reads the unchanging facts of a real kube-apiserver, and
// caches them so that each server is started once.
//
// The cache is the folder kubevet/observed/<version> under [os.UserCacheDir],
// for instance ~/.cache/kubevet/observed/v1.34.3. In it, openapi/ holds the
// documents of a server with every API and gate on: one OpenAPI v3 document for
// each group version (api__v1.json, apis__apps__v1.json), and v2.json.
// [OpenAPIDir] fills that folder and returns its path. Delete the cache to
// observe afresh.
package observe

import (
	"context"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"sync"

	"github.com/kubevet/kubevet/hack/internal/apiserver"
)

// versions remembers each release's full version, which takes a process to learn.
var versions sync.Map

// Version is [apiserver.Version], asked once.
func Version(ctx context.Context, release string) (string, error) {
	if version, ok := versions.Load(release); ok {
		return version.(string), nil
	}
	version, err := apiserver.Version(ctx, release)
	if err == nil {
		versions.Store(release, version)
	}
	return version, err
}

// Complaints is [apiserver.Complaints], cached.
func Complaints(ctx context.Context, config apiserver.Config) (string, error) {
	return cached(ctx, "complaints", config, func() (string, error) { return apiserver.Complaints(ctx, config) })
}

func cacheDir(ctx context.Context, release string) (string, error) {
	base, err := os.UserCacheDir()
	if err != nil {
		return "", err
	}
	version, err := Version(ctx, release)
	return filepath.Join(base, "kubevet", "observed", version), err
}

// cached returns what look returned for the same topic and server before, or
// else calls it.
func cached[T any](ctx context.Context, topic string, config apiserver.Config, look func() (T, error)) (T, error) {
	var seen T
	dir, err := cacheDir(ctx, config.Release)
	if err != nil {
		return seen, err
	}
	sum := sha256.Sum256([]byte(config.FeatureGates + " " + config.RuntimeConfig))
	path := filepath.Join(dir, fmt.Sprintf("%s-%x.json", topic, sum[:6]))
	if data, err := os.ReadFile(path); err == nil && json.Unmarshal(data, &seen) == nil {
		return seen, nil
	}
	if seen, err = look(); err != nil {
		return seen, err
	}
	data, err := json.Marshal(seen)
	if err != nil {
		return seen, err
	}
	return seen, write(path, data)
}

func write(path string, data []byte) error {
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	return os.WriteFile(path, data, 0o644)
}
