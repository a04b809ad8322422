package kubeproxy_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"testing"

	"k8s.io/apimachinery/pkg/runtime"
	utiljson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/conformance/cases"
	"github.com/kubevet/kubevet/kubeproxy"
)

// A recording is a line of testdata/kube-proxy.jsonl, which hack/cmd/record-kube-proxy writes.
type recording struct {
	Config json.RawMessage
	// Effective has, for each release, the edits that turn the first line's
	// effective configuration into this one's. It is null if kube-proxy did not start.
	Effective map[string]cases.Edits
}

func TestRecorded(t *testing.T) {
	text, err := os.ReadFile("../testdata/kube-proxy.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	var base map[string]cases.Object
	counts := map[bool]int{}
	for line := range bytes.Lines(text) {
		var r recording
		if err := utiljson.Unmarshal(line, &r); err != nil {
			t.Fatal(err)
		}
		for name, edits := range r.Effective {
			want := cases.Object{}
			if base != nil {
				want = runtime.DeepCopyJSON(base[name])
			}
			release, _ := featuregates.ParseRelease(name)
			config := &kubeproxy.Configuration{}
			if err := errors.Join(utiljson.Unmarshal(r.Config, config), cases.Apply(want, edits)); err != nil {
				t.Fatal(err)
			}
			effective, report := kubeproxy.Validate(release, config)
			got, _ := runtime.DefaultUnstructuredConverter.ToUnstructured(effective)
			if counts[edits != nil]++; (edits != nil) != (report.Errors == nil) {
				t.Errorf("%s: %s: starts is %t, and got %v", name, r.Config, edits != nil, report.Errors)
			} else if diff := cases.Diff(withoutNulls(want), withoutNulls(got)); edits != nil && len(diff) > 0 {
				t.Errorf("%s: %s: got otherwise: %v", name, r.Config, diff)
			}
		}
		if base == nil {
			base = r.Effective
		}
	}
	if counts[true] < 400 || counts[false] < 400 {
		t.Errorf("%d answers are starts and %d refusals", counts[true], counts[false])
	}
}

// withoutNulls also spells all numbers alike.
func withoutNulls(obj cases.Object) (plain cases.Object) {
	text, _ := json.Marshal(obj)
	_ = utiljson.Unmarshal(text, &plain)
	var strip func(cases.Object)
	strip = func(node cases.Object) {
		for key, value := range node {
			if inner, ok := value.(cases.Object); ok {
				strip(inner)
			} else if value == nil {
				delete(node, key)
			}
		}
	}
	strip(plain)
	return plain
}

func TestLoopback(t *testing.T) {
	const nftablesGate = "mode: nftables, featureGates: {KubeProxyNFTablesLocalhostNodePorts: true}, "
	for text, want := range map[string]string{
		"": "nodePortAddresses",
		"nodePortAddresses: [10.0.0.0/8, 127.1.0.0/16]":  "nodePortAddresses[1]",
		"nodePortAddresses: [0.0.0.0/0]":                 "nodePortAddresses[0]",
		"nodePortAddresses: ['fd00::/8']":                "nodePortAddresses",
		"nodePortAddresses: [primary, localhost]":        "nodePortAddresses[1]",
		"nodePortAddresses: [10.0.0.0/8, '::1/128']":     "",
		"nodePortAddresses: [primary]":                   "",
		"iptables: {localhostNodePorts: false}":          "",
		"mode: ipvs":                                     "",
		"mode: nftables, nodePortAddresses: [localhost]": "",
		nftablesGate + "nodePortAddresses: [localhost]":  "nodePortAddresses[0]",
		nftablesGate + "nodePortAddresses: [all]":        "",
	} {
		config := &kubeproxy.Configuration{}
		if err := yaml.UnmarshalStrict([]byte("{"+text+"}"), config); err != nil {
			t.Fatal(err)
		}
		_, report := kubeproxy.Validate(featuregates.V1_37, config)
		got := ""
		for _, warning := range report.Warnings {
			got += warning.Field
		}
		if got != want || report.Errors != nil {
			t.Errorf("%s: got %v and %v, want a warning at %q", text, report.Warnings, report.Errors, want)
		}
	}
}

func ExampleValidate() {
	effective, report := kubeproxy.Validate(featuregates.V1_34, &kubeproxy.Configuration{Mode: "nftables"})
	fmt.Println(effective.NodePortAddresses, effective.NFTables.SyncPeriod.Duration, report.Errors)
	// Output: [primary] 30s []
}
