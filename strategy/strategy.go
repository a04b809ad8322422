// Package strategy puts a kind's defaults, gated fields and rules in the order
// in which the server applies them. The strategies of the built-in kinds are in
// the packages below it, and the same [Strategy] serves a kind of your own.
package strategy

import (
	"github.com/kubevet/kubevet/types/defaults"
	"github.com/kubevet/kubevet/validation"
)

// A Strategy is all that the server knows about writing one kind. T is the
// kind's struct, which embeds metav1.ObjectMeta. The steps run in the order of
// the fields, and any may be left out. Old is nil on create, and is never changed.
type Strategy[T any] struct {
	// ClusterScoped says that objects of the kind belong to no namespace.
	ClusterScoped bool
	// AnyFinalizer allows finalizers without a domain, which most kinds refuse.
	AnyFinalizer bool
	// MetadataLast checks a new object's metadata only once its rules have passed.
	MetadataLast bool

	// Default fills in what was left out. It runs again on an accepted object,
	// as it does when the server reads one back from storage.
	Default func(env defaults.Env, obj *T)
	// Status, if the kind has one, keeps it apart from the rest of the object.
	Status *Status[T]
	// Gates states the gated fields, those of the status too; see [validation.Gated].
	Gates func(c validation.Cursor, obj *T)
	// PrepareCreate and PrepareUpdate set what the server decides. If they find
	// an error, the request ends there.
	PrepareCreate func(c validation.Cursor, obj *T)
	PrepareUpdate func(c validation.Cursor, obj, old *T)
	// Generation, if the kind counts generations, reports whether an update starts a new one.
	Generation func(obj, old *T) bool
	// GenerationAsSent asks Generation before gated fields are dropped, so that they count as a change.
	GenerationAsSent bool
	// Rules checks the object, on create and on update. That includes the format
	// of its name, but not the rest of its metadata, which is checked for it.
	Rules func(c validation.Cursor, obj *T)
	// Transition checks what an update changes.
	Transition func(c validation.Cursor, obj, old *T)
	// Warnings advises on an object that is accepted.
	Warnings func(c validation.Cursor, obj, old *T)
	// Canonicalize puts an accepted object into the form that is stored. A subresource skips it.
	Canonicalize func(obj *T)

	// Subresources are the other ways to update the object, by name.
	Subresources map[string]*Subresource[T]
	// Scale, if the kind has that subresource, returns the part of an object that it shows.
	Scale func(obj *T) Replicas
}

// A Subresource is an update of part of an object. Its steps replace the
// strategy's steps of the same name.
type Subresource[T any] struct {
	// AnyFinalizer allows finalizers without a domain, even if the strategy does not.
	AnyFinalizer bool
	// Reset undoes, before gated fields are dropped, what the update may not change.
	Reset         func(obj, old *T)
	PrepareUpdate func(c validation.Cursor, obj, old *T)
	Generation    func(obj, old *T) bool
	Rules         func(c validation.Cursor, obj *T)
	Transition    func(c validation.Cursor, obj, old *T)
	Warnings      func(c validation.Cursor, obj, old *T)
}

// Status is the status subresource. Creating an object clears its status,
// updating it keeps the old status, and updating the status keeps all else but
// the metadata.
type Status[T any] struct {
	// Copy assigns one object's status to another: to.Status = from.Status.
	Copy func(to, from *T)
	// SetOnCreate lets a new object bring its status along.
	SetOnCreate bool
	// Clear, if set, resets the status of a new object, for a kind that keeps a part of it.
	Clear func(c validation.Cursor, obj *T)
	// Open reports whether any write of the object may set its status too. Nil means never.
	Open func(c validation.Cursor) bool
	// KeepMetadata stops a status update from changing the labels, annotations,
	// finalizers and owners.
	KeepMetadata bool
	// AnyFinalizer allows finalizers without a domain, even if the strategy does not.
	AnyFinalizer bool

	// These replace the strategy's steps of the same name.
	PrepareUpdate func(c validation.Cursor, obj, old *T)
	Rules         func(c validation.Cursor, obj *T)
	Transition    func(c validation.Cursor, obj, old *T)
	Warnings      func(c validation.Cursor, obj, old *T)

	empty T
}
