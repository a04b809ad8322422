package kubevet

import (
	"fmt"
	"net/netip"
	"time"

	apitypes "k8s.io/apimachinery/pkg/types"
	utilnet "k8s.io/apimachinery/pkg/util/net"
	"k8s.io/apimachinery/pkg/util/version"

	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/registry"
	"github.com/kubevet/kubevet/validation"
)

// Config describes a cluster. The zero Config is the newest release as shipped.
type Config struct {
	// Release is a version of Kubernetes, such as "1.34" or "v1.34.3".
	Release string
	// FeatureGates is kube-apiserver's --feature-gates, AllAlpha and AllBeta included.
	FeatureGates map[string]bool
	// RuntimeConfig is --runtime-config, which turns APIs on and off, as in
	// {"resource.k8s.io/v1beta1": true} or {"api/all": true}.
	RuntimeConfig map[string]bool
	// Extension opts into CustomResourceDefinition, APIService and custom
	// resources. It is a Set of package crd.
	Extension Extension
	// Kinds are your own, from [registry.Define]. Their gates can be set in FeatureGates.
	Kinds []registry.Kind
	// ComponentVersion is the version of your own component, such as "2.1", at
	// which the histories of those gates are read. Without it they follow the
	// Release, unless their definition has fixed a version.
	ComponentVersion string
	// Admission names the admission plugins. For those of a real cluster, it is
	// Default() of package admission/plugins. Nil is a server that has none.
	Admission admission.Chain

	// ServiceRanges is --service-cluster-ip-range: one range, or one of each
	// family with the primary first. With none, the cluster is dual-stack with
	// IPv4 first, and any address is taken to be in range.
	ServiceRanges []string
	// NodePortRange is --service-node-port-range. Empty means "30000-32767".
	NodePortRange string
	// DenyPrivileged refuses privileged containers, as --allow-privileged=false does.
	DenyPrivileged bool

	// Clock, NewUID and NameSuffix are the sources of the current time, of a new
	// object's uid, and of the five characters that complete a generateName. Set
	// them to get repeatable results. They must be safe for concurrent use.
	Clock      func() time.Time
	NewUID     func() apitypes.UID
	NameSuffix func() string
}

// An Extension adds CustomResourceDefinition, APIService and custom resources to
// a cluster. It is a *crd.Set: the interface keeps the libraries that those
// kinds need out of programs that do not.
type Extension interface {
	// Registry returns the built-in kinds and the extension's own.
	Registry() *registry.Registry
}

func (c *Config) settings() (validation.Settings, error) {
	settings := validation.Settings{DenyPrivileged: c.DenyPrivileged}
	for _, text := range c.ServiceRanges {
		prefix, err := netip.ParsePrefix(text)
		if err != nil {
			return settings, fmt.Errorf("service range %q is not an address range such as 10.96.0.0/16", text)
		}
		settings.ServiceRanges = append(settings.ServiceRanges, prefix.Masked())
	}
	if ranges := settings.ServiceRanges; len(ranges) > 2 || len(ranges) == 2 && ranges[0].Addr().Is4() == ranges[1].Addr().Is4() {
		return settings, fmt.Errorf("service ranges %q: a cluster has at most one for IPv4 and one for IPv6", c.ServiceRanges)
	}
	if c.NodePortRange != "" {
		ports, err := utilnet.ParsePortRange(c.NodePortRange)
		if err != nil || ports.Size == 0 || ports.Base < 1 {
			return settings, fmt.Errorf("node port range %q is not a range of ports such as 30000-32767", c.NodePortRange)
		}
		settings.NodePorts = validation.PortRange{First: int32(ports.Base), Last: int32(ports.Base + ports.Size - 1)}
	}
	return settings, nil
}

// gates returns the built-in gates and those of the config's kinds.
func (c *Config) gates() (featuregates.Set, error) {
	release, err := featuregates.ParseRelease(c.Release)
	if err != nil {
		return featuregates.Set{}, err
	}
	var own []featuregates.Gate
	for _, kind := range c.Kinds {
		own = append(own, kind.Gates...)
	}
	if c.ComponentVersion != "" {
		parsed, err := version.ParseGeneric(c.ComponentVersion)
		if err != nil {
			return featuregates.Set{}, fmt.Errorf("the component version %q is not a version such as 2.1", c.ComponentVersion)
		}
		for i := range own {
			own[i] = own[i].At(featuregates.Version{Major: int(parsed.Major()), Minor: int(parsed.Minor())})
		}
	}
	return featuregates.New(release, c.FeatureGates, own...)
}
