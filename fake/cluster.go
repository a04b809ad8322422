package fake

import (
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/fake/internal/store"
)

// A Cluster holds the objects that all of its clients see. Get one from
// [NewCluster]. It is safe for concurrent use, and needs no closing.
type Cluster store.Store

// NewCluster returns the cluster that config describes, with some initial
// objects or lists of them.
//
// Those are created like any other, so they get their defaults and have to be
// valid. But they keep their status, uid, generation, resourceVersion and times,
// and go to "default" if they lack a namespace. One of a custom type needs its
// apiVersion and kind set.
//
// A custom resource is served once its CustomResourceDefinition is there: in the
// config's Extension, among the objects, or created through a client.
func NewCluster(config kubevet.Config, objects ...runtime.Object) (*Cluster, error) {
	s, err := store.New(config)
	if err == nil {
		err = s.Seed(nil, objects...)
	}
	if err != nil {
		return nil, err
	}
	return (*Cluster)(s), nil
}

// Warnings returns the warnings of all writes so far, which a real client would have logged.
func (c *Cluster) Warnings() []kubevet.Warning { return c.store().Warnings() }

func (c *Cluster) store() *store.Store { return (*store.Store)(c) }
