package fake

import (
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/fake/internal/tracker"
	"github.com/kubevet/kubevet/internal/server"
)

// A Cluster holds the objects that all of its clients see. Get one from
// [NewCluster]. It is safe for concurrent use, and needs no closing.
type Cluster server.Server

// NewCluster returns the cluster that config describes, with some initial
// objects or lists of them.
//
// Those are created like any other, so they get their defaults and have to be
// valid. But they keep their status, uid, generation, resourceVersion and times,
// and go to "default" if they lack a namespace. One of a type that the config
// does not know needs its apiVersion and kind set.
//
// A custom resource is served once its CustomResourceDefinition is there: in the
// config's Extension, among the objects, or created through a client.
func NewCluster(config kubevet.Config, objects ...runtime.Object) (*Cluster, error) {
	s, err := server.New(config)
	if err == nil {
		err = tracker.Tracker{Server: s}.Seed(objects...)
	}
	if err != nil {
		return nil, err
	}
	return (*Cluster)(s), nil
}

// Warnings returns the warnings of all writes so far, which a real client would have logged.
func (c *Cluster) Warnings() []kubevet.Warning { return c.server().Warnings() }

func (c *Cluster) server() *server.Server { return (*server.Server)(c) }
