package types_test

import (
	"encoding/json"
	"errors"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/types"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func spelledAPI(release, gateSettings, runtimeConfig string) (featuregates.Set, types.API, error) {
	gates := must(featuregates.New(must(featuregates.ParseRelease(release)), must(featuregates.Parse(gateSettings))))
	config, err := types.ParseRuntimeConfig(runtimeConfig)
	if err != nil {
		return gates, types.API{}, err
	}
	api, err := types.NewAPI(gates, config)
	return gates, api, err
}

// The file holds what real servers listed in /metrics and in discovery.
func TestGatesAndAPIsMatchRealServers(t *testing.T) {
	for line := range strings.Lines(string(must(os.ReadFile("../testdata/servers.jsonl")))) {
		var server struct{ Release, FeatureGates, RuntimeConfig, Flipped, Unserved string }
		if err := json.Unmarshal([]byte(line), &server); err != nil {
			t.Fatal(err)
		}
		gates, api, err := spelledAPI(server.Release, server.FeatureGates, server.RuntimeConfig)
		if err != nil {
			t.Fatal(err)
		}
		flipped, unserved := []string{}, []string{}
		for _, gate := range featuregates.All() {
			if spec, _ := gate.Spec(gates.Release()); gates.Enabled(gate) != spec.Default {
				flipped = append(flipped, gate.String())
			}
		}
		for _, resource := range types.Resources(gates.Release()) {
			gvk := resource.GroupVersionKind()
			path := gvk.GroupVersion().String() + "/" + resource.GroupVersionResource().Resource
			_, err := api.Resource(gvk)
			if err != nil {
				unserved = append(unserved, path)
			}
			if slices.Contains(api.Resources(), resource) != (err == nil) {
				t.Errorf("%s: Resources and Resource disagree about %s", server.Release, path)
			}
			for _, name := range resource.Subresources() {
				if api.Subresource(gvk, name) != nil {
					unserved = append(unserved, path+"/"+name)
				}
			}
		}
		slices.Sort(unserved)
		if diff := cmp.Diff(strings.Fields(server.Flipped), flipped) + cmp.Diff(strings.Fields(server.Unserved), unserved); diff != "" {
			t.Errorf("%s %s %s (-server +ours):\n%s", server.Release, server.FeatureGates, server.RuntimeConfig, diff)
		}
	}
}

func TestReasons(t *testing.T) {
	for _, test := range []struct {
		release, config, request string
		reason                   types.Reason
		says                     string
	}{
		{"1.37", "", "extensions/v1beta1 Ingress", types.Removed, "removed in 1.22; use networking.k8s.io/v1 Ingress"},
		{"1.37", "", "policy/v1beta1 PodSecurityPolicy", types.Removed, "no other version"},
		{"1.32", "", "flowcontrol.apiserver.k8s.io/v1beta3 FlowSchema", types.Removed, "removed in 1.32"},
		{"1.32", "", "resource.k8s.io/v1 DeviceClass", types.NotYet, "added in 1.34; use resource.k8s.io/v1beta1 DeviceClass, which needs"},
		{"1.34", "", "resource.k8s.io/v1beta2 DeviceClass", types.Disabled, "resource.k8s.io/v1beta2=true; or use resource.k8s.io/v1"},
		{"1.34", "", "certificates.k8s.io/v1beta1 ClusterTrustBundle", types.Disabled, "v1beta1=true and the feature gate ClusterTrustBundle=true"},
		{"1.37", "api/v1/pods=false", "v1 Pod", types.Disabled, "v1/pods=true"},
		{"1.37", "api/ga=false,v1", "apps/v1 Deployment", types.Disabled, "apps/v1=true"},
		{"1.37", "", "apps/v1 Deploymnet", types.Unknown, "did you mean apps/v1 Deployment?"},
		{"1.37", "", "v1 Deployment", types.Unknown, "did you mean apps/v1 Deployment?"},
		{"1.37", "", "app/v1 Deployment", types.Unknown, "did you mean apps/v1 Deployment?"},
		{"1.37", "", "events.k8s.io/v2 Event", types.Unknown, "did you mean events.k8s.io/v1 Event?"},
		{"1.37", "", "apps/v1 Teapot", types.Unknown, "does not exist"},
		{"1.37", "", "v1 PodList", types.Unknown, "send each of its items"},
		{"1.37", "", "policy/v1 Eviction", types.Unknown, "the eviction subresource"},
		{"1.37", "", "serving.example.com/v1 Service", types.UnknownGroup, "not a built-in kind"},
		{"1.31", "", "v1 Pod resize", types.NotYet, "added in 1.32"},
		{"1.32", "", "v1 Pod resize", types.Disabled, "InPlacePodVerticalScaling=true"},
		{"1.37", "", "v1 ConfigMap status", types.Unknown, "it has none"},
	} {
		_, api, err := spelledAPI(test.release, "", test.config)
		if err != nil {
			t.Fatal(err)
		}
		words := strings.Fields(test.request)
		gvk := schema.FromAPIVersionAndKind(words[0], words[1])
		if _, err = api.Resource(gvk); len(words) == 3 {
			err = api.Subresource(gvk, words[2])
		}
		if why, ok := errors.AsType[*types.NotServedError](err); !ok || why.Reason != test.reason || !strings.Contains(why.Error(), test.says) {
			t.Errorf("%s in %s: got %v, want reason %d with %q", test.request, test.release, err, test.reason, test.says)
		}
	}
}

func TestRuntimeConfigErrors(t *testing.T) {
	for config, want := range map[string]string{
		"apps/v1=maybe":            "true or false",
		"apps":                     "write group/version",
		"api/gamma":                "write api/all",
		"api/all=false":            "nothing to serve",
		"resources.k8s.io/v1beta1": "did you mean resource.k8s.io/v1beta1?",
		"resource.k8s.io/v1beta2":  "added in 1.33",
		"apps/v1/deployment":       "did you mean deployments?",
	} {
		if _, _, err := spelledAPI("1.32", "", config); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", config, err, want)
		}
	}
}

func TestLookUpAllocatesNothing(t *testing.T) {
	api := must(types.NewAPI(featuregates.Set{}, map[string]bool{"api/beta": true}))
	gvk := schema.GroupVersionKind{Group: "apps", Version: "v1", Kind: "Deployment"}
	if n := testing.AllocsPerRun(10, func() { must(api.Resource(gvk)).Deprecation() }); n != 0 {
		t.Errorf("%v allocations, want none", n)
	}
}
