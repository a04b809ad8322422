package rest

import (
	"fmt"
	"net/http"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/internal/decode"
	"github.com/kubevet/kubevet/registry"
	"github.com/kubevet/kubevet/validation"
)

// decode returns a copy of an object that a client has sent.
func (w *write) decode(v *registry.Version, sent runtime.Object) (runtime.Object, error) {
	if content, ok := sent.(runtime.Unstructured); ok {
		if err := checkBody(content.UnstructuredContent()); err != nil {
			return nil, err
		}
	}
	obj, findings := v.Decode(w.env, sent)
	return obj, w.judge(v, findings)
}

// judge returns the refusal that the findings of decoding amount to, if any, and
// adds the others to the result.
func (w *write) judge(v *registry.Version, findings []decode.Finding) error {
	var fatal []decode.Finding
	for _, f := range findings {
		switch {
		case f.Rule == decode.Dropped:
			w.result.Dropped = append(w.result.Dropped, validation.Drop{Field: f.Path, Gate: f.Gate})
		case f.Rule == decode.OverLimit:
			return overLimit(f.Path, f.Message)
		case f.Rule != decode.UnknownField, w.UnknownFields == Strict:
			fatal = append(fatal, f)
		case w.UnknownFields == Warn:
			w.warn(f.Path, f.Rule, f.Message)
		case w.UnknownFields != Ignore:
			return fmt.Errorf("kubevet: UnknownFields takes Warn, Strict or Ignore, and got %d", w.UnknownFields)
		}
	}
	if fatal == nil {
		return nil
	}
	return unreadable(v, fatal)
}

// unreadable is the refusal of an object that cannot be decoded.
func unreadable(v *registry.Version, findings []decode.Finding) *Error {
	const named = 20
	code, cause := int32(http.StatusNotImplemented), &decode.Error{Findings: findings}
	var errs field.ErrorList
	var unknown []error
	for _, f := range findings {
		err := &field.Error{Type: field.ErrorTypeForbidden, Field: f.Path, BadValue: f.Value, Detail: f.Message, Origin: f.Rule}
		if f.Value == nil {
			err.BadValue = validation.Omitted
		}
		switch f.Rule {
		case decode.WrongType:
			code, err.Type = http.StatusBadRequest, field.ErrorTypeTypeInvalid
		case decode.UnknownField:
			code, unknown = http.StatusBadRequest, append(unknown, fmt.Errorf("unknown field %q", f.Path))
		}
		errs = append(errs, err)
	}
	message := cause.Error()
	if len(unknown) == len(findings) { // clients match on apimachinery's wording
		message = fmt.Sprintf("%v (%s)", runtime.NewStrictDecodingError(unknown[:min(len(unknown), named)]), message)
	}
	return &Error{Errors: errs, Status: StatusError(code, "cannot read the %s: %s", v.GVK.Kind, message), Cause: cause}
}
