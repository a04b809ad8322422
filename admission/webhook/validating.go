package webhook

import (
	"cmp"
	"context"
	"fmt"
	"sync"

	webhookrequest "k8s.io/apiserver/pkg/admission/plugin/webhook/request"
	"k8s.io/apiserver/pkg/admission/plugin/webhook/validating"

	"github.com/kubevet/kubevet/admission"
)

// validate calls all matching hooks at once. Of several refusals a server returns
// whichever comes in first; here it is always that of the first hook in their order.
func (p plugin) validate(ctx context.Context, request *admission.Attributes) error {
	hooks, err := validatingHooks(ctx, request)
	if len(hooks) == 0 {
		return err
	}
	var calls []*call
	matcher := p.matcher(ctx, request)
	for _, h := range hooks {
		c, err := matcher.match(ctx, h)
		if err != nil {
			return err
		} else if c != nil {
			calls = append(calls, c)
		}
	}
	responses, errs := make([]*webhookrequest.AdmissionResponse, len(calls)), make([]error, len(calls))
	var running sync.WaitGroup
	for i, c := range calls {
		running.Go(func() {
			defer survive(&errs[i]) // ResolveService runs here, where no caller could recover
			responses[i], errs[i] = c.send(ctx, p.clients)
		})
	}
	running.Wait()
	for i, c := range calls {
		if errs[i] == nil {
			errs[i] = c.heed(request, responses[i])
		}
		errs[i] = c.settle(ctx, request, errs[i], auditKey(validating.ValidatingAuditAnnotationFailedOpenKeyPrefix, 0, i))
	}
	return cmp.Or(errs...)
}

// survive, when it is deferred, turns a panic into an error.
func survive(err *error) {
	if cause := recover(); cause != nil {
		*err = fmt.Errorf("panic: %v", cause)
	}
}
