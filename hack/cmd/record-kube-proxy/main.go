// Command record-kube-proxy asks the real kube-proxy of 1.31 and 1.34 about generated
// configurations, and writes its verdicts and what it makes of them to testdata/kube-proxy.jsonl.
//
// kube-proxy changes the host's firewall once it runs. So it is only ever told to write
// its configuration and exit, and in a network namespace of its own, which needs root.
package main

import (
	"bytes"
	_ "embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"maps"
	"math/rand"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"github.com/kubevet/kubevet/hack/internal/apiserver"
	"github.com/kubevet/kubevet/internal/conformance/cases"
)

var releases = []string{"1.31", "1.34"}

func main() {
	out, seed, count := flag.String("out", "../testdata/kube-proxy.jsonl", "the file to write"), flag.Int64("seed", 1, "of the combinations"), flag.Int("count", 400, "of the combinations")
	flag.Parse()
	if err := run(*out, configurations(rand.New(rand.NewSource(*seed)), *count)); err != nil {
		log.Fatal("record-kube-proxy: ", err)
	}
}

func run(out string, configs []cases.Object) error {
	dir, err := os.MkdirTemp("", "kube-proxy")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	var lines bytes.Buffer
	base := map[string]cases.Object{}
	for _, config := range configs {
		answers := map[string]cases.Edits{}
		for _, release := range releases {
			effective, err := ask(dir, release, config)
			if answers[release] = nil; err != nil {
				return err
			} else if base[release] == nil {
				base[release], answers[release] = effective, effective
			} else if effective != nil {
				answers[release] = cases.Diff(base[release], effective)
			}
		}
		if err := json.NewEncoder(&lines).Encode(map[string]any{"Config": config, "Effective": answers}); err != nil {
			return err
		}
	}
	return os.WriteFile(out, lines.Bytes(), 0o644)
}

// ask returns the effective configuration, or nil if kube-proxy does not start.
func ask(dir, release string, config cases.Object) (effective cases.Object, _ error) {
	in, out := filepath.Join(dir, "in.json"), filepath.Join(dir, "out.yaml")
	file := cases.Object{"apiVersion": "kubeproxy.config.k8s.io/v1alpha1", "kind": "KubeProxyConfiguration"}
	maps.Copy(file, config)
	text, _ := json.Marshal(file) // it came from JSON
	if err := errors.Join(os.WriteFile(in, text, 0o600), os.RemoveAll(out)); err != nil {
		return nil, err
	}
	said, err := exec.Command("unshare", "-n", filepath.Join(apiserver.Dir(), release, "bin", "kube-proxy"), "--config="+in, "--write-config-to="+out).CombinedOutput()
	if bytes.HasPrefix(said, []byte("unshare:")) || errors.Is(err, exec.ErrNotFound) {
		return nil, fmt.Errorf("%w: %s", err, said)
	} else if err != nil {
		return nil, nil
	}
	if text, err = os.ReadFile(out); err == nil {
		text, err = yaml.YAMLToJSON(text)
	}
	if err != nil {
		return nil, err
	}
	return effective, utiljson.Unmarshal(text, &effective)
}

//go:embed values.yaml
var valuesText []byte

// configurations returns the empty one, each value alone, and some combinations.
func configurations(random *rand.Rand, count int) []cases.Object {
	var values map[string][]any
	text, err := yaml.YAMLToJSONStrict(valuesText)
	if err := errors.Join(err, utiljson.Unmarshal(text, &values)); err != nil {
		panic(err)
	}
	configs, paths := []cases.Object{{}}, slices.Sorted(maps.Keys(values))
	add := func(edits cases.Edits) {
		config := cases.Object{}
		if err := cases.Apply(config, runtime.DeepCopyJSON(edits)); err != nil {
			panic(err)
		}
		configs = append(configs, config)
	}
	for _, path := range paths {
		for _, value := range values[path] {
			edits := cases.Edits{path: value}
			if mode, _, _ := strings.Cut(path, "."); mode == "ipvs" || mode == "nftables" {
				edits["mode"] = mode
			}
			add(edits)
		}
	}
	for range count {
		edits := cases.Edits{"mode": values["mode"][random.Intn(4)]}
		for range 2 + random.Intn(3) {
			path := paths[random.Intn(len(paths))]
			edits[path] = values[path][random.Intn(1+random.Intn(len(values[path])))] // the valid ones come first
		}
		add(edits)
	}
	return configs
}
