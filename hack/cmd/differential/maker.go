package main

import (
	"math/rand"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	apitypes "k8s.io/apimachinery/pkg/types"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/crd"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/hack/internal/apiserver"
	"github.com/kubevet/kubevet/internal/conformance"
	"github.com/kubevet/kubevet/internal/generate"
	"github.com/kubevet/kubevet/types"
)

// A maker is a generator and its cluster.
type maker struct {
	*generate.Generator
	cluster *kubevet.Cluster
}

func newMaker(server apiserver.Config, random *rand.Rand) (m maker, err error) {
	config := kubevet.Config{
		Release: server.Release, ServiceRanges: conformance.Config().ServiceRanges, Extension: new(crd.Set),
		Clock:      func() time.Time { return time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC) },
		NewUID:     func() apitypes.UID { return "stored" },
		NameSuffix: func() string { return "abcde" },
	}
	if config.FeatureGates, err = featuregates.Parse(server.FeatureGates); err != nil {
		return m, err
	}
	if config.RuntimeConfig, err = types.ParseRuntimeConfig(server.RuntimeConfig); err != nil {
		return m, err
	}
	if m.cluster, err = kubevet.New(config); err == nil {
		m.Generator = generate.New(m.cluster, random)
	}
	return m, err
}

// mutate and update can fail only for a kind or part that is not served.
func (m maker) mutate(obj object, part generate.Part) object { return must(m.Mutate(obj, part)) }
func (m maker) update(old object, part generate.Part) object { return must(m.Update(old, part)) }

func (m maker) serves(kind schema.GroupVersionKind, subresource string) bool {
	_, err := must(m.cluster.Registry().Version(m.cluster.API(), kind)).Check(m.cluster.API(), subresource)
	return err == nil
}

// broken returns a near miss that the cluster refuses, if it finds one.
func (m maker) broken(obj object) (miss object) {
	for range 50 {
		miss = m.mutate(obj, generate.Body)
		miss["metadata"] = obj["metadata"]
		if _, err := m.cluster.Create(&unstructured.Unstructured{Object: miss}); err != nil {
			break
		}
	}
	return miss
}

// store returns what a server would hold after a write.
func (m maker) store(obj, old object, part generate.Part) object {
	sent := &unstructured.Unstructured{Object: obj}
	if old == nil {
		return allocate(must(m.cluster.Create(sent)).Object.(*unstructured.Unstructured).Object)
	}
	result, err := m.cluster.Update(sent, &unstructured.Unstructured{Object: old}, kubevet.Subresource(string(part)))
	if err != nil { // not every stored object passes as an update of itself
		return old
	}
	return result.Object.(*unstructured.Unstructured).Object
}
