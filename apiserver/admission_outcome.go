package apiserver

import (
	"context"
	"errors"
	"fmt"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	utilruntime "k8s.io/apimachinery/pkg/util/runtime"
	hostadmission "k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/apis/audit"
	"k8s.io/apiserver/pkg/warning"

	"github.com/kubevet/kubevet/admission"
)

// updateStatuses returns a conflict only if it has written nothing, so that another try charges no quota twice.
func (a *Admission) updateStatuses(ctx context.Context, r *admission.Attributes) error {
	if r.DryRun {
		return nil
	}
	for i, obj := range r.Outcome().Updated {
		err := errors.New("the server's reader is no apiserver.StatusUpdater; give it one, or disable the plugin")
		if a.updater != nil {
			err = a.updater.UpdateStatus(ctx, obj)
		}
		if i == 0 && apierrors.IsConflict(err) {
			return err
		} else if err != nil {
			return apierrors.NewInternalError(fmt.Errorf("admission cannot update the status of the %T %q: %w", obj, obj.(metav1.Object).GetName(), err))
		}
	}
	return nil
}

// report passes warnings and annotations on to the host, and returns a refusal as the status that it looks for.
func report(ctx context.Context, host hostadmission.Attributes, r *admission.Attributes, refusal error) error {
	for _, w := range r.Outcome().Warnings {
		warning.AddWarning(ctx, "", w.String())
	}
	var errs []error
	for key, value := range r.Outcome().Audit {
		level := audit.LevelMetadata
		if strings.HasPrefix(key, "patch.webhook.admission.k8s.io/") { // a patch shows part of the object
			level = audit.LevelRequest
		}
		if err := host.AddAnnotationWithLevel(key, value, level); err != nil {
			errs = append(errs, fmt.Errorf("%s is left out of the audit log: it needs the form example.com/name, and one value", key))
		}
	}
	if errs != nil {
		utilruntime.HandleErrorWithContext(ctx, errors.Join(errs...), "Admission has an annotation that the host refuses")
	}
	_, err := forHost(nil, refusal)
	return err
}
