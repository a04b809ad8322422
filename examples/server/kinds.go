package main

import (
	"net/netip"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/runtime"
	genericapiserver "k8s.io/apiserver/pkg/server"

	"github.com/kubevet/kubevet/apiserver"
	"github.com/kubevet/kubevet/examples/widgets"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/registry"
	"github.com/kubevet/kubevet/validation"
)

// install returns a server for the Widget and four built-in kinds.
func install(config *genericapiserver.Config, gates featuregates.Set) (*genericapiserver.GenericAPIServer, error) {
	kinds := []registry.Kind{widgets.Kind}
	for _, obj := range []runtime.Object{&corev1.Service{}, &corev1.PersistentVolumeClaim{}, &networkingv1.ServiceCIDR{}, &resourcev1.ResourceClaim{}} {
		kinds = append(kinds, *registry.Builtin().ByGoType(obj).Kind)
	}
	base := validation.Request{Gates: gates}
	base.Settings.ServiceRanges = []netip.Prefix{netip.MustParsePrefix("10.96.0.0/16"), netip.MustParsePrefix("fd00:10:96::/112")}
	older := map[string]bool{"resource.k8s.io/v1beta1": true}
	return apiserver.Install("widgets", config, apiserver.API{Kinds: kinds, Base: base, RuntimeConfig: older})
}
