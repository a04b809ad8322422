package webhook

import (
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/validation"
)

// The rule ids.
const (
	ruleDenied     = "webhook.denied"
	ruleFailed     = "webhook.failed"
	rulePatch      = "webhook.patch"
	ruleDryRun     = "webhook.dryRun"
	ruleSelector   = "webhook.selector"
	ruleCondition  = "webhook.matchCondition"
	ruleConversion = "webhook.conversion"
	ruleWarning    = "webhook.warning"
)

// refusal returns one that names no field.
func (h hook) refusal(rule string, status *apierrors.StatusError) *admission.Refusal {
	cause := &field.Error{Type: field.ErrorTypeForbidden, BadValue: validation.Omitted, Detail: status.Error(), Origin: rule}
	if rule != ruleDenied && apierrors.IsInternalError(status) {
		cause.Type = field.ErrorTypeInternal
	}
	return &admission.Refusal{Status: status, Errors: field.ErrorList{cause}, Sources: []admission.Reference{h.source}}
}

var errorTypes = []field.ErrorType{
	field.ErrorTypeNotFound, field.ErrorTypeRequired, field.ErrorTypeDuplicate, field.ErrorTypeInvalid, field.ErrorTypeNotSupported, field.ErrorTypeForbidden,
	field.ErrorTypeTooLong, field.ErrorTypeTooShort, field.ErrorTypeTooMany, field.ErrorTypeTooFew, field.ErrorTypeInternal, field.ErrorTypeTypeInvalid,
}

// denial returns the webhook's own refusal, with the causes of its status as the errors that they were made of.
func (h hook) denial(status *apierrors.StatusError) *admission.Refusal {
	refusal := h.refusal(ruleDenied, status)
	details := status.ErrStatus.Details
	if details == nil || len(details.Causes) == 0 {
		return refusal
	}
	refusal.Errors = nil
	for _, cause := range details.Causes {
		err := &field.Error{Type: field.ErrorType(cause.Type), Field: cause.Field, BadValue: validation.Omitted, Detail: cause.Message, Origin: ruleDenied}
		if !slices.Contains(errorTypes, err.Type) {
			err.Type = field.ErrorTypeForbidden
		}
		// A message starts with the name of its type, which printing the error adds again.
		if name := err.Type.String(); strings.HasPrefix(err.Detail+": ", name+": ") {
			err.Detail = strings.TrimPrefix(err.Detail[len(name):], ": ")
		}
		refusal.Errors = append(refusal.Errors, err)
	}
	return refusal
}
