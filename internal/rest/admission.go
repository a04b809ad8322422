package rest

import (
	"context"
	"errors"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/admission"
)

func (w *write) mutate(ctx context.Context, obj runtime.Object) error {
	for _, plugin := range w.config.Admission.Mutators {
		if err := plugin.Mutate(ctx, w.attributes(obj)); err != nil {
			return w.denied(obj, err)
		}
	}
	return nil
}

func (w *write) validate(ctx context.Context, obj runtime.Object) error {
	for _, plugin := range w.config.Admission.Validators {
		if err := plugin.Validate(ctx, w.attributes(obj)); err != nil {
			return w.denied(obj, err)
		}
	}
	return nil
}

func (w *write) attributes(obj runtime.Object) *admission.Attributes {
	return &admission.Attributes{
		Kind: w.target.GVK, Resource: w.Version.Resource(), Subresource: w.Subresource,
		Object: obj, OldObject: w.live,
		User: w.User, DryRun: w.DryRun, Gates: w.env.Gates, Reader: w.Reader,
	}
}

// denied is the refusal for a plugin's error.
func (w *write) denied(obj runtime.Object, err error) *Error {
	status, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok {
		status = apierrors.NewForbidden(w.Version.Resource().GroupResource(), metaOf(obj).Name, err)
	}
	refused := withCause(status, "admission.denied", "", nil, err.Error())
	refused.Cause = err
	return refused
}
