package store

import (
	"fmt"
	"net/netip"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/internal/kube/servicespec"
	"github.com/kubevet/kubevet/validation"
)

// complete returns an accepted Service with the addresses and node ports that it
// leaves to the server, or refuses one that another has. Nothing is taken until
// the Service is kept. Old is nil for a new one.
func (a *allocator) complete(obj, old *Object) (*Object, error) {
	ownIPs, ownPorts := holdings(old)
	return edit(obj, func(service *corev1.Service) error {
		if keyOf(obj) == apiService && old == nil {
			ownIPs = append(ownIPs, a.apiIP)
		}
		if err := a.completeIPs(service, ownIPs); err != nil {
			return err
		}
		if err := a.checkNodePorts(service, ownPorts); err != nil {
			return err
		}
		if err := a.completeNodePorts(&service.Spec, old == nil); err != nil {
			return apierrors.NewInternalError(err)
		}
		return nil
	})
}

func (a *allocator) completeIPs(service *corev1.Service, own []netip.Addr) error {
	spec := &service.Spec
	if spec.Type == corev1.ServiceTypeExternalName || servicespec.IsHeadless(spec) {
		return nil
	}
	for _, text := range spec.ClusterIPs {
		ip := validation.ParseIP(text)
		holder, taken := a.ips[ip]
		if !taken && ip == a.apiIP {
			holder, taken = apiService, true
		}
		if taken && !slices.Contains(own, ip) {
			return invalidService(service, field.NewPath("spec", "clusterIPs"), spec.ClusterIPs, fmt.Sprintf("%s is taken by Service %s", text, holder))
		}
	}
	for i := len(spec.ClusterIPs); i < len(spec.IPFamilies); i++ {
		ip, err := a.freeIP(spec.IPFamilies[i])
		if err != nil {
			return apierrors.NewInternalError(err)
		}
		spec.ClusterIPs = append(spec.ClusterIPs, ip.String())
		spec.ClusterIP = spec.ClusterIPs[0]
	}
	return nil
}

func (a *allocator) checkNodePorts(service *corev1.Service, own []int32) error {
	taken := func(port int32) error {
		if holder, taken := a.ports[port]; taken && !slices.Contains(own, port) {
			return fmt.Errorf("node port %d is taken by Service %s", port, holder)
		}
		return nil
	}
	for i, port := range service.Spec.Ports {
		if err := taken(port.NodePort); err != nil {
			return invalidService(service, field.NewPath("spec", "ports").Index(i).Child("nodePort"), port.NodePort, err.Error())
		}
	}
	if err := taken(service.Spec.HealthCheckNodePort); err != nil {
		return apierrors.NewInternalError(fmt.Errorf("spec.healthCheckNodePort: %w", err))
	}
	return nil
}

// completeNodePorts gives the ports of one number, for TCP and UDP say, one node
// port if the Service is new.
func (a *allocator) completeNodePorts(spec *corev1.ServiceSpec, isNew bool) (err error) {
	byNumber := map[int32]int32{}
	for i := range spec.Ports {
		port := &spec.Ports[i]
		if port.NodePort != 0 || !servicespec.GetsNodePorts(spec) {
			continue
		}
		if !isNew || byNumber[port.Port] == 0 {
			if byNumber[port.Port], err = a.freePort(spec); err != nil {
				return err
			}
		}
		port.NodePort = byNumber[port.Port]
	}
	if spec.HealthCheckNodePort == 0 && servicespec.GetsHealthCheckNodePort(spec) {
		spec.HealthCheckNodePort, err = a.freePort(spec)
	}
	return err
}

func invalidService(service *corev1.Service, path *field.Path, value any, detail string) error {
	return apierrors.NewInvalid(serviceKind, service.Name, field.ErrorList{field.Invalid(path, value, detail)})
}
