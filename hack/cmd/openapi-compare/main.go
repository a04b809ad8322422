// Openapi-compare holds kubevet's OpenAPI v3 documents against those of the real
// servers, with every API and gate on, and lists each difference. It fails if
// 0.5% of a release's fields differ, or any operation does.
//
//	go run ./cmd/openapi-compare [RELEASE...]
package main

import (
	"context"
	"encoding/json"
	"fmt"
	"log"
	"maps"
	"os"
	"os/signal"
	"path/filepath"
	"slices"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/hack/internal/apiserver"
	"github.com/kubevet/kubevet/hack/internal/observe"
	"github.com/kubevet/kubevet/openapi"
)

const limit = 0.5 // percent

func main() {
	log.SetFlags(0)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	context.AfterFunc(ctx, stop)
	releases := os.Args[1:]
	if len(releases) == 0 {
		var err error
		if releases, err = apiserver.Installed(); err != nil {
			log.Fatal(err)
		}
	}
	failed := false
	for _, release := range releases {
		theirs, ours, err := read(ctx, release)
		if err != nil {
			log.Fatalf("%s: %v", release, err)
		}
		fields, operations := differences(theirs.fields, ours.fields), differences(theirs.operations, ours.operations)
		percent := 100 * float64(len(fields)) / float64(len(theirs.fields))
		fmt.Printf("%s: %d of %d fields differ (%.2f%%), and %d of %d operations\n",
			release, len(fields), len(theirs.fields), percent, len(operations), len(theirs.operations))
		for _, line := range slices.Concat(fields, operations) {
			fmt.Println("\t" + line)
		}
		failed = failed || percent >= limit || len(operations) > 0
	}
	if failed {
		os.Exit(1)
	}
}

// read returns the facts in the server's documents, and in kubevet's.
func read(ctx context.Context, name string) (theirs, ours facts, err error) {
	spec, err := everything(name)
	if err != nil {
		return theirs, ours, err
	}
	snapshot, err := observe.Server(ctx, observe.Everything(name))
	if err != nil {
		return theirs, ours, err
	}
	dir, err := observe.OpenAPIDir(ctx, name)
	if err != nil {
		return theirs, ours, err
	}
	theirs, ours = newFacts(), newFacts()
	apiVersions := map[string]bool{}
	for _, resource := range snapshot.Resources {
		apiVersions[resource.APIVersion] = true
	}
	for apiVersion := range apiVersions {
		text, err := os.ReadFile(filepath.Join(dir, observe.OpenAPIFile(apiVersion)))
		if err == nil {
			err = theirs.add(text)
		}
		if err != nil {
			return theirs, ours, err
		}
	}
	for _, version := range spec.GroupVersions() {
		if err := addOurs(ours, spec, version); err != nil {
			return theirs, ours, fmt.Errorf("%s: %w", version, err)
		}
	}
	return theirs, ours, nil
}

func everything(name string) (*openapi.Spec, error) {
	release, err := featuregates.ParseRelease(name)
	if err != nil {
		return nil, err
	}
	gates, err := featuregates.New(release, map[string]bool{"AllAlpha": true, "AllBeta": true})
	if err != nil {
		return nil, err
	}
	return openapi.New(openapi.Config{Gates: gates, RuntimeConfig: map[string]bool{"api/all": true}})
}

func addOurs(ours facts, spec *openapi.Spec, version schema.GroupVersion) error {
	document, err := spec.V3(version)
	if err != nil {
		return err
	}
	text, err := json.Marshal(document)
	if err != nil {
		return err
	}
	return ours.add(text)
}

func differences(theirs, ours map[string]string) (lines []string) {
	all := maps.Clone(theirs)
	maps.Copy(all, ours)
	for _, name := range slices.Sorted(maps.Keys(all)) {
		switch want, got := theirs[name], ours[name]; {
		case got == "":
			lines = append(lines, name+": only the server has it")
		case want == "":
			lines = append(lines, name+": only kubevet has it")
		case want != got:
			lines = append(lines, fmt.Sprintf("%s: the server has %s, and kubevet %s", name, want, got))
		}
	}
	return lines
}
