package store

import (
	"cmp"
	"fmt"
	"iter"
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/types"
	utilnet "k8s.io/apimachinery/pkg/util/net"

	"github.com/kubevet/kubevet"
	networking "github.com/kubevet/kubevet/types/networking/v1"
	"github.com/kubevet/kubevet/validation"
)

// defaultRanges is where addresses come from if the config names no ranges.
var defaultRanges = []string{"10.96.0.0/16", "fd00:10:96::/112"}

// apiService is the Service that has the first address in every cluster.
var apiService = types.NamespacedName{Namespace: "default", Name: "kubernetes"}

// An allocator knows which Service has which cluster IP and node port.
type allocator struct {
	ranges    map[corev1.IPFamily]netip.Prefix
	apiIP     netip.Addr
	portRange *utilnet.PortRange
	ips       map[netip.Addr]types.NamespacedName
	ports     map[int32]types.NamespacedName
}

// newAllocator takes a config that kubevet.New has accepted.
func newAllocator(config kubevet.Config) *allocator {
	a := &allocator{
		ranges:    map[corev1.IPFamily]netip.Prefix{},
		portRange: utilnet.ParsePortRangeOrDie(cmp.Or(config.NodePortRange, "30000-32767")),
		ips:       map[netip.Addr]types.NamespacedName{},
		ports:     map[int32]types.NamespacedName{},
	}
	ranges := config.ServiceRanges
	if len(ranges) == 0 {
		ranges = defaultRanges
	}
	for _, text := range ranges {
		if prefix := netip.MustParsePrefix(text); prefix.Addr().Is4() {
			a.ranges[corev1.IPv4Protocol] = prefix
		} else {
			a.ranges[corev1.IPv6Protocol] = prefix
		}
	}
	a.apiIP = networking.UsableAddresses(netip.MustParsePrefix(ranges[0])).First
	return a
}

// replace frees what old has and takes what obj has. Either may be nil.
func (a *allocator) replace(obj, old *Object) {
	ips, ports := holdings(old)
	for _, ip := range ips {
		delete(a.ips, ip)
	}
	for _, port := range ports {
		delete(a.ports, port)
	}
	ips, ports = holdings(obj)
	for _, ip := range ips {
		a.ips[ip] = keyOf(obj)
	}
	for _, port := range ports {
		a.ports[port] = keyOf(obj)
	}
}

func holdings(obj *Object) (ips []netip.Addr, ports []int32) {
	var service corev1.Service
	if obj == nil || Decode(obj, &service) != nil {
		return nil, nil
	}
	for _, text := range append(service.Spec.ClusterIPs, service.Spec.ClusterIP) {
		if ip := validation.ParseIP(text); ip.IsValid() {
			ips = append(ips, ip)
		}
	}
	return ips, nodePorts(&service.Spec)
}

func nodePorts(spec *corev1.ServiceSpec) []int32 {
	ports := []int32{spec.HealthCheckNodePort}
	for _, port := range spec.Ports {
		ports = append(ports, port.NodePort)
	}
	return slices.DeleteFunc(ports, func(port int32) bool { return port == 0 })
}

// freeIP returns the lowest free address, from the static band only as a last resort.
func (a *allocator) freeIP(family corev1.IPFamily) (netip.Addr, error) {
	static, dynamic := networking.AddressBands(a.ranges[family])
	for _, band := range [...]iter.Seq[netip.Addr]{dynamic.All(), static.All()} {
		for ip := range band {
			if _, taken := a.ips[ip]; !taken && ip != a.apiIP {
				return ip, nil
			}
		}
	}
	return netip.Addr{}, fmt.Errorf("every address of the service range %s is taken", a.ranges[family])
}

// freePort is freeIP for node ports. It passes over those that the spec has.
func (a *allocator) freePort(spec *corev1.ServiceSpec) (int32, error) {
	size, own := a.portRange.Size, nodePorts(spec)
	static := min(max(size/32, 16), 128)
	for i := range size {
		port := int32(a.portRange.Base + (static+i)%size)
		if _, taken := a.ports[port]; !taken && !slices.Contains(own, port) {
			return port, nil
		}
	}
	return 0, fmt.Errorf("every node port of the range %s is taken", a.portRange)
}
