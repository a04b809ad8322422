package fake

import (
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/version"
	discoveryfake "k8s.io/client-go/discovery/fake"
	kubefake "k8s.io/client-go/kubernetes/fake"
	"k8s.io/client-go/kubernetes/scheme"
	clienttesting "k8s.io/client-go/testing"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/fake/internal/tracker"
	"github.com/kubevet/kubevet/internal/server"
)

// A Clientset is client-go's fake clientset, answered by a [Cluster]. It records
// its actions as ever, and the reactors that a test prepends come first.
type Clientset struct {
	*kubefake.Clientset
	tracker clienttesting.ObjectTracker
}

// NewClientset returns a clientset for a cluster of its own; see [NewCluster].
func NewClientset(config kubevet.Config, objects ...runtime.Object) (*Clientset, error) {
	cluster, err := NewCluster(config, objects...)
	if err != nil {
		return nil, err
	}
	return cluster.Clientset(), nil
}

// Clientset returns a new clientset for the cluster. Its discovery has the
// cluster's release, and follows its definitions as they come and go.
func (c *Cluster) Clientset() *Clientset {
	client := kubefake.NewSimpleClientset()
	c.Serve(&client.Fake, scheme.Scheme)

	release := c.server().Kinds().Release().String()
	major, minor, _ := strings.Cut(release, ".")
	client.Discovery().(*discoveryfake.FakeDiscovery).FakedServerVersion = &version.Info{Major: major, Minor: minor, GitVersion: "v" + release + ".0"}

	// The fake discovery shows the field Resources, once it has passed an action to the reactors.
	var shown *server.Kinds
	refresh := func() {
		if kinds := c.server().Kinds(); kinds != shown {
			shown, client.Resources = kinds, kinds.Discovery()
		}
	}
	refresh()
	client.PrependReactor("get", "*", func(action clienttesting.Action) (bool, runtime.Object, error) {
		if action.GetResource().Version == "" {
			refresh()
		}
		return false, nil, nil
	})
	return &Clientset{Clientset: client, tracker: tracker.Tracker{Server: c.server(), Scheme: scheme.Scheme}}
}

// Tracker returns the way to the cluster's objects that records no action and
// passes no reactor. Add and Create add an object as [NewCluster] does. Update
// and Patch store what they are given unchecked, and Delete ignores finalizers.
func (c *Clientset) Tracker() clienttesting.ObjectTracker { return c.tracker }
