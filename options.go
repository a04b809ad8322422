package kubevet

import (
	authenticationv1 "k8s.io/api/authentication/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/internal/rest"
)

// An Option changes one call. A nil one changes nothing.
type Option func(*options)

type options struct {
	fieldManager  string
	subresource   string
	user          *authenticationv1.UserInfo
	others        others
	unknownFields FieldValidation
	typedResult   bool
	force         bool
}

// addressed returns the object whose kind and version say where a write goes. A Scale does not.
func (o options) addressed(sent, old runtime.Object) runtime.Object {
	if o.subresource == "scale" && old != nil {
		return old
	}
	return sent
}

func gather(opts []Option) options {
	if len(opts) == 0 {
		return options{}
	}
	var o options
	for _, apply := range opts {
		if apply != nil {
			apply(&o)
		}
	}
	return o
}

// FieldManager names the program that writes, and has the fields that it sets
// recorded in metadata.managedFields. Without it, only an object that already
// has managedFields gets them updated, in the name of "kubevet".
func FieldManager(name string) Option { return func(o *options) { o.fieldManager = name } }

// Force makes an apply take over the fields that it would conflict over.
func Force() Option { return func(o *options) { o.force = true } }

// Subresource directs an update at part of an object, such as "status" or "resize".
func Subresource(name string) Option { return func(o *options) { o.subresource = name } }

// User says who asks, for admission and for the kinds that record it. The request itself is not authorized.
func User(user authenticationv1.UserInfo) Option { return func(o *options) { o.user = &user } }

// UnknownFields says what to do with fields that the release does not have.
func UnknownFields(do FieldValidation) Option { return func(o *options) { o.unknownFields = do } }

// TypedResult returns an object as its Go type even if it was given unstructured,
// which saves converting it back. The type of a custom resource is the one that
// it was given as, or the one in the scheme of its crd.Set.
func TypedResult() Option { return func(o *options) { o.typedResult = true } }

// FieldValidation is a way to treat unknown fields.
type FieldValidation int

// The ways to treat unknown fields. None of them stores one.
const (
	Warn   = FieldValidation(rest.Warn)   // the server's default
	Strict = FieldValidation(rest.Strict) // refuse the object, as kubectl asks the server to
	Ignore = FieldValidation(rest.Ignore)
)
