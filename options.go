package kubevet

import authenticationv1 "k8s.io/api/authentication/v1"

// An Option changes one call. A nil one changes nothing.
type Option func(*options)

type options struct {
	fieldManager  string
	subresource   string
	user          *authenticationv1.UserInfo
	unknownFields FieldValidation
	typedResult   bool
	force         bool
	patched       bool // the object comes of a patch or an apply
	applied       bool // and has its managedFields already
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

// Subresource directs an update at part of an object, such as "status" or "resize".
func Subresource(name string) Option { return func(o *options) { o.subresource = name } }

// User says who asks, for the kinds that record it. Nothing is authorized.
func User(user authenticationv1.UserInfo) Option { return func(o *options) { o.user = &user } }

// UnknownFields says what to do with fields that the release does not have.
func UnknownFields(do FieldValidation) Option { return func(o *options) { o.unknownFields = do } }

// TypedResult returns a built-in object as its Go type even if it was given
// unstructured, which saves converting it back.
func TypedResult() Option { return func(o *options) { o.typedResult = true } }

// FieldValidation is a way to treat unknown fields.
type FieldValidation int

// The ways to treat unknown fields. None of them stores one.
const (
	Warn   FieldValidation = iota // the server's default
	Strict                        // refuse the object, as kubectl asks the server to
	Ignore
)
