package validation

import (
	"net/netip"
	"time"

	authenticationv1 "k8s.io/api/authentication/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/types/defaults"
)

// A Request is all that an answer depends on besides the objects. The zero
// Request goes to the newest release as shipped.
type Request struct {
	Gates featuregates.Set
	// Clock tells the time. Nil means [time.Now].
	Clock    func() time.Time
	Settings Settings

	// APIVersion is the version that the object was sent in, such as
	// "resource.k8s.io/v1beta1". Empty means the kind's hub version.
	APIVersion string
	// Subresource is the part of the object that an update writes, such as "status".
	Subresource string
	// User is who asks. Nil means nobody in particular.
	User *authenticationv1.UserInfo
	// NamespaceLabels returns those of the object's namespace. Nil means that they are not known.
	NamespaceLabels func() (map[string]string, error)
	// ListKeys returns the keys of the map list at a path of field names, or nil; see
	// [Cursor.Ratchet]. Without it they are read from the tag listMapKeys.
	ListKeys func(path []string) []string
}

// Env returns the part of the request that defaults depend on.
func (r *Request) Env() defaults.Env { return defaults.Env{Gates: r.Gates, Clock: r.Clock} }

// Settings are the flags of kube-apiserver, other than gates, that change an answer.
type Settings struct {
	// ServiceRanges is --service-cluster-ip-range: one range, or one of each
	// family with the primary first. With none, the cluster is dual-stack with
	// IPv4 first, and any address is taken to be in range.
	ServiceRanges []netip.Prefix
	// NodePorts is --service-node-port-range. The zero value means 30000-32767.
	NodePorts PortRange
	// DenyPrivileged is --allow-privileged=false.
	DenyPrivileged bool
}

// A PortRange holds the ports from First to Last, both included.
type PortRange struct{ First, Last int32 }

// NodePortRange returns the node ports in force.
func (s *Settings) NodePortRange() PortRange {
	if s.NodePorts == (PortRange{}) {
		return PortRange{First: 30000, Last: 32767}
	}
	return s.NodePorts
}
