package builtin

import (
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/core"
	"github.com/kubevet/kubevet/strategy/discovery"
	"github.com/kubevet/kubevet/strategy/networking"
)

var networkKinds = []strategy.Kind{
	core.Endpoints,
	core.Service,
	discovery.EndpointSlice,
	networking.Ingress,
	networking.IngressClass,
	networking.IPAddress,
	networking.NetworkPolicy,
	networking.ServiceCIDR,
}
