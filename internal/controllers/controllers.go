// Package controllers says what the controllers of kube-controller-manager make of an object, as pure functions.
package controllers

import (
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/types/defaults"
)

// A Child is an object that a controller creates. It stands for all of its like.
type Child struct {
	// Object is typed, and as the controller sends it. It may share memory with its owner.
	Object runtime.Object
	// Count is how many of them one owner has at once. It is 0 if the owner, as
	// written, has none: it has no replicas or is suspended.
	Count int64
	// CountField is the owner's field that sets Count, or "".
	CountField string
	// Account is the controller's ServiceAccount in kube-system.
	Account string
	// FieldOfOwner returns the path in the owner that a path in Object comes from. For "" it returns that of the template.
	FieldOfOwner func(path string) string
}

// Children returns what is made of a typed object that a server has stored.
func Children(env defaults.Env, owner runtime.Object) []Child { return nil }
