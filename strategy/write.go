package strategy

import (
	"fmt"
	"net/http"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/types/defaults"
	"github.com/kubevet/kubevet/validation"
)

// Create takes a new object through every step, in place. The object needs its
// name, and its namespace if the kind has one.
func (s *Strategy[T]) Create(req validation.Request, obj *T) validation.Report {
	s.setDefaults(req.Env(), obj)
	return validation.Run(req, s.write, obj, nil)
}

// Update takes an object that replaces old through every step, in place.
// The request may name a subresource. Old has its defaults, as a stored object
// does. It is not changed, but obj may come to share memory with it.
func (s *Strategy[T]) Update(req validation.Request, obj, old *T) validation.Report {
	s.setDefaults(req.Env(), obj)
	return validation.Run(req, s.write, obj, old)
}

// UpdateStatus is [Strategy.Update] of the status subresource.
func (s *Strategy[T]) UpdateStatus(req validation.Request, obj, old *T) validation.Report {
	req.Subresource = statusName
	return s.Update(req, obj, old)
}

// Prepare runs only the steps between defaulting and validation: it resets what
// the request may not set, drops gated fields, and sets what the server
// decides. Old is nil on create.
func (s *Strategy[T]) Prepare(req validation.Request, obj, old *T) validation.Report {
	return validation.Run(req, func(c validation.Cursor, obj, old *T) {
		if steps, ok := s.stepsFor(c); ok {
			s.prepare(c, &steps, obj, old)
		}
	}, obj, old)
}

// Validate only checks a prepared object, metadata included. Old is nil on create.
func (s *Strategy[T]) Validate(req validation.Request, obj, old *T) field.ErrorList {
	return s.Check(req, obj, old).Errors
}

// Check is [Strategy.Validate], with any warnings that the rules give on their way.
func (s *Strategy[T]) Check(req validation.Request, obj, old *T) validation.Report {
	return validation.Run(req, func(c validation.Cursor, obj, old *T) {
		if steps, ok := s.stepsFor(c); ok {
			s.validate(c, &steps, obj, old)
		}
	}, obj, old)
}

// Warn only returns the warnings about a valid object. Old is nil on create.
func (s *Strategy[T]) Warn(req validation.Request, obj, old *T) []validation.Warning {
	return validation.Run(req, func(c validation.Cursor, obj, old *T) {
		if steps, _ := s.stepsFor(c); steps.Warnings != nil {
			steps.Warnings(c, obj, old)
		}
	}, obj, old).Warnings
}

// write takes an object that has its defaults through the other steps.
func (s *Strategy[T]) write(c validation.Cursor, obj, old *T) {
	steps, ok := s.stepsFor(c)
	if !ok || !s.prepare(c, &steps, obj, old) || !s.validate(c, &steps, obj, old) {
		return
	}
	if steps.Warnings != nil {
		steps.Warnings(c, obj, old)
	}
	if s.Canonicalize != nil && c.Request().Subresource == "" {
		s.Canonicalize(obj)
	}
	env := c.Request().Env()
	env.Stored = true
	s.setDefaults(env, obj)
}

func (s *Strategy[T]) setDefaults(env defaults.Env, obj *T) {
	if s.Default != nil {
		s.Default(env, obj)
	}
}

const statusName = "status"

// stepsFor picks the steps for the part of the object that the request writes, or refuses it.
func (s *Strategy[T]) stepsFor(c validation.Cursor) (steps Subresource[T], ok bool) {
	switch name, status := c.Request().Subresource, s.Status; {
	case name == "":
		return Subresource[T]{
			PrepareUpdate: s.PrepareUpdate, Generation: s.Generation,
			Rules: s.Rules, Transition: s.Transition, Warnings: s.Warnings,
		}, true
	case c.Creating():
		c.Refuse("request.subresource", apierrors.NewBadRequest(fmt.Sprintf("subresource %q is updated, not created", name)))
	case name == statusName && status != nil:
		return Subresource[T]{
			AnyFinalizer: status.AnyFinalizer, PrepareUpdate: status.PrepareUpdate,
			Rules: status.Rules, Transition: status.Transition, Warnings: status.Warnings,
		}, true
	case s.Subresources[name] != nil:
		return *s.Subresources[name], true
	default:
		c.Refuse("request.subresource", &apierrors.StatusError{ErrStatus: metav1.Status{
			Status: metav1.StatusFailure, Code: http.StatusNotFound, Reason: metav1.StatusReasonNotFound,
			Message: fmt.Sprintf("this kind has no subresource %q that can be updated", name),
		}})
	}
	return steps, false
}
