package apiserver

import (
	"context"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/operation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/registry/rest"

	"github.com/kubevet/kubevet/validation"
)

// ValidateDeclaratively runs no generated validators. It is the one call that
// sees the host's errors about the metadata beside the strategy's, and it keeps
// any from coming twice: the host's count only where the strategy has none.
func (s *Strategy[T]) ValidateDeclaratively(ctx context.Context, obj, old runtime.Object, errs field.ErrorList, op operation.Type, _ rest.DeclarativeValidationConfig) field.ErrorList {
	if len(errs) < 2 {
		return errs
	}
	if op == operation.Update { // on create, the host already waits for the strategy to pass
		hosts := errorTexts(rest.ValidateUpdate(ctx, obj, old, withoutRules{s}))
		if own := slices.DeleteFunc(slices.Clone(errs), func(err *field.Error) bool { return hosts.Has(err.Error()) }); len(own) > 0 {
			errs = own
		}
	}
	var seen validation.Seen[string]
	return slices.DeleteFunc(errs, func(err *field.Error) bool { return !seen.Add(err.Error()) })
}

// DeclarativeValidationConfig is empty; see [Strategy.ValidateDeclaratively].
func (s *Strategy[T]) DeclarativeValidationConfig(context.Context, runtime.Object, runtime.Object) rest.DeclarativeValidationConfig {
	return rest.DeclarativeValidationConfig{}
}

// withoutRules leaves an update to the host's own checks.
type withoutRules struct{ rest.RESTUpdateStrategy }

func (withoutRules) ValidateUpdate(context.Context, runtime.Object, runtime.Object) field.ErrorList {
	return nil
}

func errorTexts(errs field.ErrorList) (all validation.Seen[string]) {
	for _, err := range errs {
		all.Add(err.Error())
	}
	return all
}

// A statusNote carries a refusal's own status past the host, which answers all
// that a strategy refuses with 422 Invalid.
type statusNote struct{ status *apierrors.StatusError }

type statusNoteKey struct{}

func withStatusNote(ctx context.Context) (context.Context, *statusNote) {
	note := &statusNote{}
	return context.WithValue(ctx, statusNoteKey{}, note), note
}

// noteStatus replaces any earlier note, since an update may be tried again on a fresher object.
func noteStatus(ctx context.Context, status *apierrors.StatusError) {
	if note, ok := ctx.Value(statusNoteKey{}).(*statusNote); ok {
		note.status = status
	}
}

// restore returns the error that the client is to see in place of the host's.
func (n *statusNote) restore(err error) error {
	if n.status != nil && apierrors.IsInvalid(err) {
		return n.status
	}
	return err
}
