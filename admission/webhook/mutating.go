package webhook

import (
	"context"
	"encoding/json"

	registrationv1 "k8s.io/api/admissionregistration/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/mutating"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/admission"
)

// A history says which hooks are to run in the second round.
type history struct {
	// stale has each hook with the reinvocation policy IfNeeded that has
	// been called, and says whether the object has changed since.
	stale map[string]bool
	// left is a copy of the object as the first round left it.
	left runtime.Object
	// patched says that a hook's patch has been applied.
	patched bool
}

func (h *history) objectChanged() {
	for uid := range h.stale {
		h.stale[uid] = true
	}
}

// mutate calls the matching hooks one by one. Each is matched against the object as those before it have left it.
func (p plugin) mutate(ctx context.Context, request *admission.Attributes) error {
	round := 0
	past, _ := request.Remembered().(*history)
	if request.Reinvoked() {
		if round = 1; past == nil { // no hook is called for the first time in the second round
			return nil
		}
		if !equality.Semantic.DeepEqual(past.left, request.Object) {
			past.objectChanged()
		}
	}
	hooks, err := mutatingHooks(ctx, request)
	if len(hooks) == 0 {
		return err
	}
	if round == 0 {
		past = &history{stale: map[string]bool{}}
		request.Remember(past)
	}
	matcher := p.matcher(ctx, request)
	for i, h := range hooks {
		c, err := matcher.match(ctx, h)
		if err != nil {
			return err
		} else if c == nil || round == 1 && !past.stale[h.GetUID()] {
			continue
		}
		changed, err := p.mutateWith(ctx, request, c, past, auditKey(mutating.PatchAuditAnnotationPrefix, round, i))
		audit(request, auditKey(mutating.MutationAuditAnnotationPrefix, round, i),
			mutating.MutationAuditAnnotation{Configuration: h.source.Name, Webhook: h.GetName(), Mutated: changed})
		if err := h.settle(ctx, request, err, auditKey(mutating.MutationAuditAnnotationFailedOpenKeyPrefix, round, i)); err != nil {
			return err
		}
		if changed {
			clear(matcher.versions)
			past.objectChanged()
			request.Reinvoke()
		}
		if stored, _ := h.GetMutatingWebhook(); ptr.Deref(stored.ReinvocationPolicy, "") == registrationv1.IfNeededReinvocationPolicy {
			past.stale[h.GetUID()] = false
		}
	}
	if round == 0 && len(past.stale) > 0 && request.Object != nil {
		past.left = request.Object.DeepCopyObject()
	}
	return nil
}

func (p plugin) mutateWith(ctx context.Context, request *admission.Attributes, c *call, past *history, patchKey string) (changed bool, _ error) {
	response, err := c.send(ctx, p.clients)
	if err == nil {
		err = c.heed(request, response)
	}
	if err != nil || len(response.Patch) == 0 {
		return false, err
	}
	return c.patch(request, response, past, patchKey)
}

func audit(request *admission.Attributes, key string, value any) {
	text, _ := json.Marshal(value) // it has only strings, and a patch that was read from JSON
	request.Audit(key, string(text))
}
