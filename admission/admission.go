// Package admission holds the interfaces of admission plugins: what they are
// told about a request, and how they read the cluster's other objects.
package admission

import (
	"context"

	authenticationv1 "k8s.io/api/authentication/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/featuregates"
)

// A Mutator may change the object of a request, or refuse it, before the
// kind's strategy runs. An error that is no API status becomes a 403.
type Mutator interface {
	Mutate(ctx context.Context, request *Attributes) error
}

// A Validator may refuse the object that the strategy has accepted. It must not change it.
type Validator interface {
	Validate(ctx context.Context, request *Attributes) error
}

// A Chain is the plugins of a cluster, each list in the order in which it runs.
type Chain struct {
	Mutators   []Mutator
	Validators []Validator
}

// Attributes describe a request. Only a [Mutator] may change anything, and only in Object.
type Attributes struct {
	// Kind is what the client sent, and Resource and Subresource are where to.
	Kind        schema.GroupVersionKind
	Resource    schema.GroupVersionResource
	Subresource string
	// Object and OldObject are in the version that the kind's strategy is
	// written for, with their defaults. OldObject is nil on create.
	Object, OldObject runtime.Object
	// User is nil if the caller has not said who asks.
	User   *authenticationv1.UserInfo
	DryRun bool
	Gates  featuregates.Set
	// Reader has the other objects. It is nil if the caller knows none.
	Reader Reader
}

// A Reader reads the objects of a cluster, as they were at one instant, in the
// version that is asked for. The caller owns what it gets.
type Reader interface {
	// Get returns an error for which apierrors.IsNotFound holds if there is no such object.
	Get(ctx context.Context, kind schema.GroupVersionKind, namespace, name string) (runtime.Object, error)
	// List returns the objects of one namespace, or of all if that is empty, in order of name.
	List(ctx context.Context, kind schema.GroupVersionKind, namespace string) ([]runtime.Object, error)
}
