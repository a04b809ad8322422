package webhook_test

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/dynamic"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/admission/webhook"
	"github.com/kubevet/kubevet/crd"
	"github.com/kubevet/kubevet/fake"
)

func chain(config webhook.Config) admission.Plugins {
	return admission.Plugins{webhook.Mutating(config, nil), webhook.Validating(config, nil)}
}

func resourceOf(c dynamic.Interface, obj *unstructured.Unstructured) dynamic.ResourceInterface {
	resource, _ := meta.UnsafeGuessKindToResource(obj.GroupVersionKind())
	return c.Resource(resource).Namespace(obj.GetNamespace())
}

func TestAnswersAreTheServers(t *testing.T) {
	definitions := must(crd.New(definition))
	for _, release := range []string{"1.31", "1.37"} {
		for _, c := range serverCases {
			t.Run(release+"/"+c.name, func(t *testing.T) {
				hooks := &script{}
				client := must(fake.NewCluster(kubevet.Config{Release: release, Extension: definitions, Admission: chain(webhook.Config{Handler: hooks})})).Dynamic()
				for _, obj := range c.stored {
					must(create(obj)(t.Context(), client))
				}
				c.run(t, release, client, hooks)
			})
		}
	}
}

func (c serverCase) run(t *testing.T, release string, client dynamic.Interface, hooks *script) (answer string) {
	if c.request == nil {
		c.request = create(pod())
	}
	obj, err := c.request(t.Context(), client)
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok {
		answer = fmt.Sprint(status.Status().Code, " ", status)
	} else if answer = "200 "; must(obj, err) != nil {
		answer += string(must(json.Marshal(obj)))
	}
	if release == "1.31" {
		c.answer = cmp.Or(c.in131, c.answer)
	}
	if code, part, _ := strings.Cut(c.answer, " "); !strings.HasPrefix(answer, code) || !strings.Contains(answer, part) {
		t.Errorf("got %s\nwant %s", answer, c.answer)
	}
	if got := strings.Join(hooks.calls, " "); got != c.calls {
		t.Errorf("called %q, want %q", got, c.calls)
	}
	return answer
}
