package apiserver

import (
	"context"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/apiserver/pkg/warning"

	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/validation"
)

// PrepareForCreate clears the status, drops gated fields, and sets what the
// server decides. If that finds errors, [Strategy.Validate] returns them.
func (s *Strategy[T]) PrepareForCreate(ctx context.Context, obj runtime.Object) {
	s.prepare(ctx, obj, nil)
}

// PrepareForUpdate is [Strategy.PrepareForCreate] for an update, and [Strategy.ValidateUpdate] returns its errors.
func (s *Strategy[T]) PrepareForUpdate(ctx context.Context, obj, old runtime.Object) {
	s.prepare(ctx, obj, old)
}

// Validate checks a new object that is prepared, metadata included.
func (s *Strategy[T]) Validate(ctx context.Context, obj runtime.Object) field.ErrorList {
	return s.validate(ctx, obj, nil)
}

// ValidateUpdate checks an update that is prepared, metadata included.
func (s *Strategy[T]) ValidateUpdate(ctx context.Context, obj, old runtime.Object) field.ErrorList {
	return s.validate(ctx, obj, old)
}

// WarningsOnCreate advises on a new object that is valid.
func (s *Strategy[T]) WarningsOnCreate(ctx context.Context, obj runtime.Object) []string {
	return texts(s.steps.Step(strategy.Warning, s.requestOf(ctx), obj, nil).Warnings)
}

// WarningsOnUpdate advises on an update that is valid.
func (s *Strategy[T]) WarningsOnUpdate(ctx context.Context, obj, old runtime.Object) []string {
	return texts(s.steps.Step(strategy.Warning, s.requestOf(ctx), obj, old).Warnings)
}

// Canonicalize puts a valid object into the form that is stored.
func (s *Strategy[T]) Canonicalize(obj runtime.Object) {
	s.steps.Step(strategy.Canonicalizing, s.request, obj, nil)
}

func (s *Strategy[T]) prepare(ctx context.Context, obj, old runtime.Object) {
	report := s.steps.Step(strategy.Preparing, s.requestOf(ctx), obj, old)
	warnEarly(ctx, report.Warnings)
	if len(report.Errors) > 0 {
		s.unprepared.Store(obj, validation.Report{Errors: report.Errors, Status: report.Status})
	} else {
		s.unprepared.Delete(obj)
	}
}

func (s *Strategy[T]) validate(ctx context.Context, obj, old runtime.Object) field.ErrorList {
	var report validation.Report
	if earlier, failed := s.unprepared.LoadAndDelete(obj); failed {
		report = earlier.(validation.Report)
	} else {
		report = s.steps.Step(strategy.Checking, s.requestOf(ctx), obj, old)
	}
	warnEarly(ctx, report.Warnings)
	noteStatus(ctx, report.Status)
	return report.Errors
}

// warnEarly sends the warnings of a step that the host expects none from.
func warnEarly(ctx context.Context, warnings []validation.Warning) {
	for _, w := range warnings {
		warning.AddWarning(ctx, "", w.String())
	}
}

func texts(warnings []validation.Warning) (all []string) {
	for _, w := range warnings {
		all = append(all, w.String())
	}
	return all
}
