package webhook_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/admission/webhook"
)

func TestLoad(t *testing.T) {
	clean := string(must(os.ReadFile("testdata/manifests.yaml")))
	load := func(text string) ([]runtime.Object, error) {
		name := filepath.Join(t.TempDir(), "manifests.yaml")
		check(os.WriteFile(name, []byte(text), 0o600))
		return webhook.Load(name)
	}
	want := must(load(clean))
	same(t, len(want), 2)
	for _, text := range []string{
		"\ufeff" + strings.ReplaceAll(clean, "\n", "\r\n"),
		must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(clean)),
		"# only a comment\n---\n{apiVersion: v1, kind: Service}\n" + clean + "---\n",
		`{"kind": "List", "items": ` + string(must(json.Marshal(want))) + "}",
	} {
		same(t, must(load(text)), want)
	}
	for text, message := range map[string]string{
		"":        "holds no MutatingWebhookConfiguration",
		"a: b: c": "document 1",
		strings.ReplaceAll(clean, "rules:", "rule:"):                  "webhooks[0].rule",
		strings.ReplaceAll(clean, "sideEffects: None", ""):            "webhooks[0].sideEffects",
		strings.ReplaceAll(clean, "kind: Mutating", "kind: mutating"): "mutatingWebhookConfiguration",
	} {
		_, err := load(text)
		contains(t, err, message)
	}
	for name, message := range map[string]string{"testdata": "it is a folder", "nothing.yaml": "webhook: nothing.yaml: "} {
		_, err := webhook.Load(name)
		contains(t, err, message)
	}
}
