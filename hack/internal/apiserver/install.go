// Package apiserver runs a real kube-apiserver and its etcd on loopback, and
// answers the requests of `kubevet review` with it.
//
// The binaries are looked for under $KUBE_REFERENCE_DIR, by default
// ~/.cache/kube-reference: etcd/bin/etcd, and 1.NN/bin/kube-apiserver for each
// release. A start costs several seconds of CPU. Package observe caches what
// never changes: gates, discovery and the OpenAPI documents.
package apiserver

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// Dir returns the folder that holds the binaries.
func Dir() string {
	home, _ := os.UserHomeDir() // without a home, the error about a missing binary names the path
	return cmp.Or(os.Getenv("KUBE_REFERENCE_DIR"), filepath.Join(home, ".cache", "kube-reference"))
}

// Installed returns the releases that have a kube-apiserver, such as "1.34",
// oldest first.
func Installed() ([]string, error) {
	entries, err := os.ReadDir(Dir())
	if err != nil {
		return nil, fmt.Errorf("no reference servers: %w", err)
	}
	var releases []string
	for _, entry := range entries {
		if _, err := binary(entry.Name(), "kube-apiserver"); err == nil {
			releases = append(releases, entry.Name())
		}
	}
	if len(releases) == 0 {
		return nil, fmt.Errorf("no 1.NN/bin/kube-apiserver in %s", Dir())
	}
	slices.SortFunc(releases, func(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) })
	return releases, nil
}

// Version returns the full version of a release's binary, such as "v1.34.3".
func Version(ctx context.Context, release string) (string, error) {
	out, err := output(ctx, release, "--version")
	return strings.TrimSpace(strings.TrimPrefix(out, "Kubernetes ")), err
}

func binary(folder, name string) (string, error) {
	path := filepath.Join(Dir(), folder, "bin", name)
	if _, err := os.Stat(path); err != nil {
		return "", fmt.Errorf("%s is not installed (set KUBE_REFERENCE_DIR if it is elsewhere): %w", name, err)
	}
	return path, nil
}

// output runs a kube-apiserver that is expected to exit by itself.
func output(ctx context.Context, release string, args ...string) (string, error) {
	path, err := binary(release, "kube-apiserver")
	if err != nil {
		return "", err
	}
	out, err := exec.CommandContext(ctx, path, args...).CombinedOutput()
	return string(out), err
}
