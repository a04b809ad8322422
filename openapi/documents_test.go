package openapi_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/kube-openapi/pkg/common"
	"k8s.io/kube-openapi/pkg/validation/spec"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/openapi"
)

var (
	core     = schema.GroupVersion{Version: "v1"}
	resource = schema.GroupVersion{Group: "resource.k8s.io", Version: "v1"}
	shipped  = must(openapi.New(openapi.Config{}))
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func everything(release featuregates.Release) *openapi.Spec {
	gates := must(featuregates.New(release, map[string]bool{"AllAlpha": true, "AllBeta": true}))
	return must(openapi.New(openapi.Config{Gates: gates, RuntimeConfig: map[string]bool{"api/all": true}}))
}

func TestV3(t *testing.T) {
	document := must(shipped.V3(resource))
	reservedFor := document.Components.Schemas["io.k8s.api.resource.v1.ResourceClaimStatus"].Properties["reservedFor"]
	want := spec.Extensions{
		"x-kubernetes-list-type": "map", "x-kubernetes-list-map-keys": []any{"uid"},
		"x-kubernetes-patch-strategy": "merge", "x-kubernetes-patch-merge-key": "uid",
	}
	if diff := cmp.Diff(want, reservedFor.Extensions); diff != "" {
		t.Errorf("reservedFor:\n%s", diff)
	}
	status := document.Paths.Paths["/apis/resource.k8s.io/v1/namespaces/{namespace}/resourceclaims/{name}/status"]
	if id := status.Patch.OperationId; id != "patchResourceV1NamespacedResourceClaimStatus" {
		t.Errorf("the operation id is %s", id)
	}

	port := must(shipped.V3(core)).Components.Schemas["io.k8s.api.core.v1.ServicePort"]
	protocol := port.Properties["protocol"]
	if got := fmt.Sprintln(port.Required, protocol.Default, protocol.Enum); got != "[port] TCP [SCTP TCP UDP]\n" {
		t.Errorf("ServicePort has %s", got)
	}
	if want := (corev1.ServicePort{}).SwaggerDoc()["protocol"]; protocol.Description != want {
		t.Errorf("the description is %q, want %q", protocol.Description, want)
	}
}

func TestReleasesDiffer(t *testing.T) {
	for release, want := range map[featuregates.Release]string{
		featuregates.V1_31: "[selector template serviceName] false",
		featuregates.V1_34: "[selector template] true",
	} {
		schemas := must(everything(release).V3(schema.GroupVersion{Group: "apps", Version: "v1"})).Components.Schemas
		_, has := schemas["io.k8s.api.core.v1.PodSpec"].Properties["hostnameOverride"]
		if got := fmt.Sprint(schemas["io.k8s.api.apps.v1.StatefulSetSpec"].Required, " ", has); got != want {
			t.Errorf("%s: got %s, want %s", release, got, want)
		}
	}
}

// Building a document fails if a route or a field names a definition that is missing.
func TestEveryDocumentBuilds(t *testing.T) {
	for _, release := range featuregates.Releases() {
		api := everything(release)
		v2 := must(api.V2())
		for _, version := range api.GroupVersions() {
			for name := range must(api.V3(version)).Components.Schemas {
				if _, ok := v2.Definitions[name]; !ok {
					t.Errorf("%s: v2 lacks %s", release, name)
				}
			}
		}
		if text := must(json.Marshal(v2.Definitions)); regexp.MustCompile(`"(oneOf":\[|default":[^{]|x-kubernetes-v2-schema)`).Match(text) {
			t.Errorf("%s: the v2 document has a default, or something that only v3 allows", release)
		}
	}
}

func TestNotServed(t *testing.T) {
	for apiVersion, want := range map[string]string{
		"resource.k8s.io/v1beta1": "runtime config",
		"apps/v9":                 "it has apps/v1",
		"apps":                    "it has apps/v1",
		"aps/v1":                  "did you mean apps/v1?",
	} {
		if _, err := shipped.V3(must(schema.ParseGroupVersion(apiVersion))); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", apiVersion, err, want)
		}
	}
	_, err := everything(featuregates.V1_35).V2(schema.GroupVersion{Group: "scheduling.k8s.io", Version: "v1alpha1"})
	if err == nil || !strings.Contains(err.Error(), "not supported") {
		t.Errorf("a deleted version: got %v", err)
	}
}

func TestGetOpenAPIDefinitions(t *testing.T) {
	var get common.GetOpenAPIDefinitions = openapi.GetOpenAPIDefinitions
	definitions := get(func(name string) spec.Ref { return spec.MustCreateRef("#/own/" + name) })
	service := definitions[corev1.Service{}.OpenAPIModelName()]
	if ref := service.Schema.Properties["spec"].Ref; ref.String() != "#/own/io.k8s.api.core.v1.ServiceSpec" {
		t.Errorf("the reference is %q", ref.String())
	}
	for name, definition := range definitions {
		for _, needed := range definition.Dependencies {
			if _, ok := definitions[needed]; !ok {
				t.Errorf("%s needs %s", name, needed)
			}
		}
	}
	// k8s.io/apiserver's own routes name these.
	for _, name := range []string{"version.Info", "apis.meta.v1.APIGroupList", "apis.meta.v1.WatchEvent", "apis.meta.v1.Patch", "runtime.RawExtension"} {
		if _, ok := definitions["io.k8s.apimachinery.pkg."+name]; !ok {
			t.Errorf("there is no %s", name)
		}
	}
}

// The real API has a few faults of its own, and the lint should find no others.
func TestLintOfTheNewestRelease(t *testing.T) {
	schemas := map[string]*spec.Schema{}
	for _, version := range shipped.GroupVersions() {
		maps.Copy(schemas, must(shipped.V3(version)).Components.Schemas)
	}
	want := []string{
		"io.k8s.api.batch.v1.JobStatus conditions patch.disagrees",
		"io.k8s.api.core.v1.PodStatus hostIPs patch.disagrees",
		"io.k8s.api.core.v1.ServiceAccount secrets list.keyOptional",
		"io.k8s.api.resource.v1.ResourceClaimStatus devices list.keyOptional",
	}
	if got := places(openapi.Lint(schemas)); !slices.Equal(got, want) {
		t.Error(cmp.Diff(want, got))
	}
}
