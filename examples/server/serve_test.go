package main

import (
	"bytes"
	"encoding/json"
	"net/http"
	"os"
	"slices"
	"strings"
	"testing"

	"k8s.io/client-go/rest"
	"k8s.io/kube-openapi/pkg/spec3"

	"github.com/kubevet/kubevet/apiserver"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/openapi"
)

func TestServing(t *testing.T) {
	t.Parallel()
	dataDir := t.TempDir()
	s := start(t, dataDir)
	t.Run("access", s.testAccess)
	t.Run("discovery", s.testDiscovery)
	t.Run("OpenAPI", s.testOpenAPI)
	t.Run("recorded", s.testRecorded)
	t.Run("folder in use", func(t *testing.T) {
		if err := run(t.Context(), apiserver.NewRegistry(), []string{"--data-dir", dataDir}, nil); err == nil || !strings.Contains(err.Error(), "another server") {
			t.Errorf("got %v", err)
		}
	})
}

func (s *testServer) testAccess(t *testing.T) {
	same(t, "address and kubeconfig", strings.HasPrefix(s.config.Host, "https://127.0.0.1:"), must(os.Stat(s.kubeconfig)).Mode())("true -rw-------")
	for token, want := range map[string]int{"": http.StatusUnauthorized, "wrong": http.StatusUnauthorized, s.config.BearerToken: http.StatusOK} {
		config := rest.AnonymousClientConfig(s.config)
		config.BearerToken = token
		if code, _ := get(config, "/api/v1/services"); code != want {
			t.Errorf("with token %q: got %d, want %d", token, code, want)
		}
	}
}

func (s *testServer) testDiscovery(t *testing.T) {
	same(t, "version", must(s.ServerVersion()).GitVersion)("v" + featuregates.Newest.String() + ".0")
	var served []string
	for _, list := range must(s.ServerPreferredResources()) {
		for _, resource := range list.APIResources {
			served = append(served, list.GroupVersion+"/"+resource.Name)
		}
	}
	slices.Sort(served)
	same(t, "resources", served)("[networking.k8s.io/v1/servicecidrs resource.k8s.io/v1/resourceclaims v1/persistentvolumeclaims v1/services widgets.example.com/v1/widgets]")
	for _, resource := range must(s.ServerResourcesForGroupVersion("v1")).APIResources {
		if strings.HasSuffix(resource.Name, "/status") {
			same(t, resource.Name, resource.Verbs)("[get patch update]")
		}
	}
}

func (s *testServer) testOpenAPI(t *testing.T) {
	for _, path := range []string{"v2", "v3/api/v1", "v3/apis/networking.k8s.io/v1", "v3/apis/widgets.example.com/v1"} {
		if code, body := get(s.config, "/openapi/"+path); code != http.StatusOK || bytes.Contains(body, []byte("__internal")) {
			t.Errorf("%s: got status %d, or an internal version", path, code)
		}
	}
	_, body := get(s.config, "/openapi/v3/apis/resource.k8s.io/v1")
	var document spec3.OpenAPI
	if err := json.Unmarshal(body, &document); err != nil {
		t.Fatal(err)
	}
	tolerations := document.Components.Schemas["io.k8s.api.resource.v1.ExactDeviceRequest"].Properties["tolerations"]
	same(t, "gates", tolerations.Extensions[openapi.GatesExtension])("[DRADeviceTaints]")
}
