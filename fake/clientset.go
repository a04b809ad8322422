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
// cluster's release, and the resources that are served by now.
func (c *Cluster) Clientset() *Clientset {
	client := kubefake.NewSimpleClientset()
	c.Serve(&client.Fake, scheme.Scheme)

	release := c.store().Cluster().Gates().Release().String()
	major, minor, _ := strings.Cut(release, ".")
	client.Discovery().(*discoveryfake.FakeDiscovery).FakedServerVersion = &version.Info{Major: major, Minor: minor, GitVersion: "v" + release + ".0"}
	client.Resources = c.store().Discovery()
	return &Clientset{Clientset: client, tracker: c.store().Tracker(scheme.Scheme)}
}

// Tracker returns the way to the cluster's objects that records no action and
// passes no reactor. Add and Create add an object as [NewCluster] does. Update
// and Patch store what they are given unchecked, and Delete ignores finalizers.
func (c *Clientset) Tracker() clienttesting.ObjectTracker { return c.tracker }
