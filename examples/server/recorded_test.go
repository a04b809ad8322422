package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"io"
	"net/http"
	"net/url"
	"path"
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/client-go/rest"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/conformance/cases"
)

// testRecorded sends each recorded create of a served kind, and wants what the real kube-apiserver answered.
func (s *testServer) testRecorded(t *testing.T) {
	const testdata = "../../testdata"
	paths := map[string]func(namespace string) string{
		"v1 Service":                       func(n string) string { return path.Join("/api/v1/namespaces", n, "services") },
		"v1 PersistentVolumeClaim":         func(n string) string { return path.Join("/api/v1/namespaces", n, "persistentvolumeclaims") },
		"networking.k8s.io/v1 ServiceCIDR": func(string) string { return "/apis/networking.k8s.io/v1/servicecidrs" },
		"resource.k8s.io/v1 ResourceClaim": func(n string) string { return path.Join("/apis/resource.k8s.io/v1/namespaces", n, "resourceclaims") },
	}
	client, sent := must(rest.HTTPClientFor(s.config)), 0
	for _, topic := range must(cases.Topics(testdata)) {
		recordings := must(cases.LoadRecordings(testdata, topic))
		for _, c := range must(cases.Load(testdata, topic)) {
			for _, cluster := range c.Clusters {
				request := c.Request(cluster)
				obj := unstructured.Unstructured{Object: request.Object}
				pathIn := paths[obj.GetAPIVersion()+" "+obj.GetKind()]
				if pathIn == nil || request.OldObject != nil || request.Release != featuregates.Newest.String() || request.FeatureGates != "" || request.RuntimeConfig != "" {
					continue
				}
				answer := dryRun(client, s.config.Host+pathIn(url.PathEscape(cmp.Or(obj.GetNamespace(), "default"))), request.Object)
				if found := recordings[c.Name].Of(cluster).Mismatches(request.Object, answer); len(found) > 0 {
					t.Errorf("%s/%s: %v", topic, c.Name, found)
				}
				sent++
			}
		}
	}
	if t.Logf("%d cases", sent); sent == 0 {
		t.Error("no case was sent")
	}
}

func dryRun(client *http.Client, address string, obj cases.Object) *cases.Answer {
	response := must(client.Post(address+"?dryRun=All&fieldValidation=Strict", "application/json", bytes.NewReader(must(json.Marshal(obj)))))
	defer response.Body.Close()
	answer := &cases.Answer{Code: response.StatusCode}
	var status metav1.Status
	var into any = &status
	if answer.Code == http.StatusCreated {
		into = &answer.Object
		warnings, _ := utilnet.ParseWarningHeaders(response.Header.Values("Warning"))
		for _, warning := range warnings {
			answer.Warnings = append(answer.Warnings, warning.Text)
		}
	}
	if err := utiljson.Unmarshal(must(io.ReadAll(response.Body)), into); err != nil {
		panic(err)
	}
	unstructured.RemoveNestedField(answer.Object, "metadata", "managedFields")
	if answer.Message = status.Message; answer.Code == http.StatusUnprocessableEntity {
		for _, cause := range status.Details.Causes {
			answer.Errors = append(answer.Errors, cases.Cause{Type: string(cause.Type), Field: cause.Field, Detail: cause.Message})
		}
	}
	return answer
}
