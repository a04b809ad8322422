package policy_test

import (
	"fmt"
	"maps"
	"os"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/admission/policy"
	"github.com/kubevet/kubevet/featuregates"
)

// This file reads the short form in which the tests write policies. testdata/validating.yaml explains it.

type fields = map[string]any

type testCase struct {
	Send        string   `json:"send"`
	Old         string   `json:"old"`
	Delete      string   `json:"delete"`
	Subresource string   `json:"subresource"`
	Rules       []fields `json:"rules"`
	Policies    []fields `json:"policies"`
	Asks        []string `json:"asks"`
	Show        []string `json:"show"`
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func parse[T any](text string) (value T) {
	return must(value, json.Unmarshal(must(yaml.YAMLToJSON([]byte(text))), &value))
}

func load[T any](name string) T {
	return parse[T](string(must(os.ReadFile("testdata/" + name + ".yaml"))))
}

var sendable = load[map[string]fields]("objects")

func object(name string) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: runtime.DeepCopyJSON(sendable[name])}
}

func surroundings() (objects []runtime.Object) {
	for _, content := range load[[]fields]("cluster") {
		objects = append(objects, &unstructured.Unstructured{Object: content})
	}
	return objects
}

func with(base fields, more fields) fields {
	base = maps.Clone(base)
	maps.Copy(base, more)
	return base
}

// mutatingVersion returns the version in which a release has mutating policies.
func mutatingVersion(release featuregates.Release) string {
	switch {
	case release < featuregates.V1_34:
		return "admissionregistration.k8s.io/v1alpha1"
	case release < featuregates.V1_36:
		return "admissionregistration.k8s.io/v1beta1"
	}
	return "admissionregistration.k8s.io/v1"
}

// config has both plugins, and mutating policies turned on if the release has them.
func config(release featuregates.Release) kubevet.Config {
	c := kubevet.Config{Release: release.String(), Admission: admission.Plugins{policy.Mutating(nil), policy.Validating(nil)}}
	if release > featuregates.V1_31 {
		c.FeatureGates, c.RuntimeConfig = map[string]bool{"MutatingAdmissionPolicy": true}, map[string]bool{mutatingVersion(release): true}
	}
	return c
}

// stored returns the policies, named p00 and so on, and their bindings.
func (c testCase) stored(release featuregates.Release) (objects []runtime.Object) {
	specs, rules := c.Policies, []fields{}
	for _, expression := range c.Asks {
		specs = append(specs, fields{
			"validations": []fields{{"expression": expression, "message": "«false»"}}, "bindings": []any{fields{"validationActions": []string{"Warn"}}},
		})
	}
	if c.Rules == nil {
		c.Rules = []fields{{}}
	}
	all := []string{"*"}
	for _, rule := range c.Rules {
		rules = append(rules, with(fields{"operations": all, "apiGroups": all, "apiVersions": all, "resources": []string{"*/*"}, "resourceNames": []string{"web"}}, rule))
	}
	for i, spec := range specs {
		name, spec := fmt.Sprintf("p%02d", i), with(fields{"bindings": []any{fields{}}, "matchConstraints": fields{}}, spec)
		spec["matchConstraints"] = with(spec["matchConstraints"].(fields), fields{"resourceRules": rules})
		apiVersion, kind, binding := "admissionregistration.k8s.io/v1", "ValidatingAdmissionPolicy", fields{"policyName": name, "validationActions": []string{"Deny"}}
		if mutations, ok := spec["mutations"].([]any); ok {
			apiVersion, kind, binding = mutatingVersion(release), "MutatingAdmissionPolicy", fields{"policyName": name}
			spec = with(with(fields{"reinvocationPolicy": "Never"}, spec), fields{"mutations": spellOut(mutations)})
		}
		bindings := spec["bindings"].([]any)
		delete(spec, "bindings")
		add := func(kind, name string, spec fields) {
			content := fields{"apiVersion": apiVersion, "kind": kind, "metadata": fields{"name": name}, "spec": spec}
			objects = append(objects, &unstructured.Unstructured{Object: parse[fields](string(must(json.Marshal(content))))})
		}
		add(kind, name, spec)
		for j, own := range bindings {
			add(kind+"Binding", fmt.Sprintf("%s-b%d", name, j), with(binding, own.(fields)))
		}
	}
	return objects
}

func spellOut(mutations []any) (spelled []fields) {
	for _, m := range mutations {
		if expression, ok := m.(fields)["patch"]; ok {
			spelled = append(spelled, fields{"patchType": "JSONPatch", "jsonPatch": fields{"expression": expression}})
		} else {
			spelled = append(spelled, fields{"patchType": "ApplyConfiguration", "applyConfiguration": fields{"expression": m.(fields)["apply"]}})
		}
	}
	return spelled
}
