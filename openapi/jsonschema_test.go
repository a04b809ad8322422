package openapi_test

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/kube-openapi/pkg/validation/strfmt"
	"k8s.io/kube-openapi/pkg/validation/validate"
	"sigs.k8s.io/yaml"
)

func object(text string) *unstructured.Unstructured {
	obj := &unstructured.Unstructured{}
	if err := obj.UnmarshalJSON(must(yaml.YAMLToJSON([]byte(text)))); err != nil {
		panic(err)
	}
	return obj
}

func TestJSONSchema(t *testing.T) {
	const claim, service = "apiVersion: v1\nkind: PersistentVolumeClaim\n", "apiVersion: v1\nkind: Service\n"
	for text, wantAt := range map[string]string{
		claim + "spec: {resources: {requests: {storage: 1Gi, other: 0.5}}}":                            "",
		claim + "metadata: {creationTimestamp: null, labels: null}\nspec: {volumeName: null}":          "",
		claim + "metadata: {managedFields: [{fieldsV1: {'f:spec': {}}}]}":                              "",
		claim + "spec: {resources: {claims: [{name: gpu}]}}":                                           "spec.resources.claims",
		claim + "spec: {accessModes: [ReadWriteTwice]}":                                                "spec.accessModes[0]",
		claim + "metadata: {labels: {version: 1.0}}":                                                   "metadata.labels.version",
		service + "spec: {ports: [{port: 80, targetPort: http}, {port: 81, targetPort: 8}], type: ''}": "",
		service + "spec: {ports: [{name: http}]}":                                                      "spec.ports[0].port",
		service + "spec: {ports: [{port: null}]}":                                                      "spec.ports[0].port",
		service + "spec: {ports: [{port: 80, targetPort: true}]}":                                      "spec.ports[0].targetPort",
	} {
		obj := object(text)
		err := validate.AgainstSchema(must(shipped.JSONSchema(obj.GroupVersionKind())), obj.Object, strfmt.Default)
		if (err == nil) != (wantAt == "") || err != nil && !strings.Contains(err.Error(), wantAt) {
			t.Errorf("%s\ngot %v, want an error at %q", text, err, wantAt)
		}
	}
}

func TestJSONSchemaFiles(t *testing.T) {
	files := must(shipped.JSONSchemaFiles())
	for _, name := range []string{"service-v1.json", "ingress-networking-v1.json", "customresourcedefinition-apiextensions-v1.json", "all.json"} {
		if files[name] == nil {
			t.Errorf("there is no %s", name)
		}
	}
	reference := regexp.MustCompile(`"\$ref":"([^"#]*)#/definitions/([^"]+)"`)
	defined := map[string]map[string]json.RawMessage{}
	for name, text := range files {
		var file struct{ Definitions map[string]json.RawMessage }
		if err := json.Unmarshal(text, &file); err != nil {
			t.Fatal(name, err)
		}
		defined[name] = file.Definitions
	}
	for name, text := range files {
		for _, match := range reference.FindAllStringSubmatch(string(text), -1) {
			in := name
			if name == "all.json" { // the one file that does not stand alone
				in = match[1]
			}
			if defined[in][match[2]] == nil {
				t.Errorf("%s: %s leads nowhere", name, match[0])
			}
		}
	}
}
