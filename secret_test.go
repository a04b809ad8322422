package kubevet_test

import (
	"encoding/base64"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/types"

	"github.com/kubevet/kubevet"
)

func TestSecretValuesNeverShow(t *testing.T) {
	const value, number = "hunter2!", int64(73519824)
	encoded := base64.StdEncoding.EncodeToString([]byte(value))
	spellings := []string{value, encoded, hex.EncodeToString([]byte(value)), strings.Trim(fmt.Sprintf("%d", []byte(value)), "[]"), fmt.Sprint(number)}

	type fields = map[string]any
	secret := func(f fields) *unstructured.Unstructured {
		obj := &unstructured.Unstructured{Object: f}
		obj.SetAPIVersion("v1")
		obj.SetKind("Secret")
		obj.SetName("keys")
		return obj
	}
	pem := "-----BEGIN " + value + "-----\n" + encoded + "\n-----END " + value + "-----\n"
	cluster, err := kubevet.New(kubevet.Config{})
	if err != nil {
		t.Fatal(err)
	}
	for name, test := range map[string]struct{ obj, old fields }{
		"bad key":         {obj: fields{"stringData": fields{"a b": value}}},
		"too large":       {obj: fields{"stringData": fields{"a": strings.Repeat(value, 1<<18)}}},
		"not JSON":        {obj: fields{"type": "kubernetes.io/dockercfg", "stringData": fields{".dockercfg": value}}},
		"no key pair":     {obj: fields{"type": "kubernetes.io/tls", "stringData": fields{"tls.crt": pem, "tls.key": pem}}},
		"not base64":      {obj: fields{"data": fields{"a": value}}},
		"number":          {obj: fields{"stringData": fields{"a": number}}},
		"number in data":  {obj: fields{"data": fields{"a": number}}},
		"list":            {obj: fields{"stringData": fields{"a": []any{value}}}},
		"no map":          {obj: fields{"stringData": value}},
		"frozen":          {obj: fields{"immutable": true, "data": fields{"a": encoded}}, old: fields{"immutable": true, "data": fields{"b": encoded}}},
		"old, not base64": {obj: fields{}, old: fields{"data": fields{"a": value}}},
	} {
		result, err := cluster.Create(secret(test.obj))
		if test.old != nil {
			result, err = cluster.Update(secret(test.obj), secret(test.old))
		}
		if err == nil && len(result.Warnings) == 0 {
			t.Errorf("%s: no finding", name)
		}
		said := fmt.Sprint(err, result.Warnings)
		if refusal, ok := errors.AsType[*kubevet.Error](err); ok {
			status, _ := json.Marshal(errors.Unwrap(refusal))
			said += string(status)
			for _, e := range refusal.Errors {
				said += fmt.Sprint(e.BadValue, e.Detail)
			}
		}
		for _, spelling := range spellings {
			if strings.Contains(said, spelling) {
				t.Errorf("%s: %q shows in %.300s", name, spelling, said)
			}
		}
	}
}

func TestAFailedPatchRepeatsNoSecret(t *testing.T) {
	const value = "aHVudGVyMg=="
	old := flowObject("v1 Secret", "data: {p: "+value+"}")
	const header = `{"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "a"}, `
	for patchType, patches := range map[types.PatchType][]string{
		types.StrategicMergePatchType: {`{"data": {"$patch": "x", "p": "V"}}`, `{"data": ["V"]}`, `{"data": {"$retainKeys": "V"}}`, `{"immutable": "V"}`},
		types.MergePatchType:          {`{"data": "V"}`, `["V"]`},
		types.JSONPatchType:           {`[{"op": "V", "path": "/data"}]`, `[{"op": "test", "path": "/V", "value": "V"}]`},
		types.ApplyPatchType:          {header + `"data": "V"}`, header + `"data": ["V"]}`, header + `"data": {"p": ["V"]}}`, `{kind: Secret, data: {{p: "V"}}}`},
	} {
		for _, patch := range patches {
			_, err := new(kubevet.Cluster).Patch(old, patchType, []byte(strings.ReplaceAll(patch, `V"`, value+`"`)), kubevet.FieldManager("m"))
			if err == nil || strings.Contains(err.Error(), value) {
				t.Errorf("%s: got %v", patch, err)
			}
		}
	}
}
