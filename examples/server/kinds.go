package main

import (
	"errors"
	"net/netip"

	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	resourcev1 "k8s.io/api/resource/v1"
	resourcev1beta1 "k8s.io/api/resource/v1beta1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apiserver/pkg/registry/generic"
	"k8s.io/apiserver/pkg/registry/rest"
	genericapiserver "k8s.io/apiserver/pkg/server"

	"github.com/kubevet/kubevet/apiserver"
	"github.com/kubevet/kubevet/examples/widgets"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/core"
	"github.com/kubevet/kubevet/strategy/networking"
	"github.com/kubevet/kubevet/strategy/resource"
	"github.com/kubevet/kubevet/types/defaults"
	"github.com/kubevet/kubevet/validation"
)

var (
	settings = validation.Settings{ServiceRanges: []netip.Prefix{netip.MustParsePrefix("10.96.0.0/16"), netip.MustParsePrefix("fd00:10:96::/112")}}

	// storedVersions has the version of each group that goes into etcd.
	storedVersions = []schema.GroupVersion{corev1.SchemeGroupVersion, networkingv1.SchemeGroupVersion, resourcev1.SchemeGroupVersion, widgets.GroupVersion}
)

func newScheme(env defaults.Env) (*runtime.Scheme, error) {
	scheme := runtime.NewScheme()
	return scheme, errors.Join(
		corev1.AddToScheme(scheme),
		networkingv1.AddToScheme(scheme),
		resourcev1.AddToScheme(scheme),
		resourcev1beta1.AddToScheme(scheme),
		widgets.AddToScheme(scheme),

		apiserver.Register(scheme, core.Service, env),
		apiserver.Register(scheme, core.PersistentVolumeClaim, env),
		apiserver.Register(scheme, networking.ServiceCIDR, env),
		apiserver.Register(scheme, resource.ResourceClaim, env),
		apiserver.Register(scheme, widgets.Strategy, env),
	)
}

// storage is what the stores of all kinds share.
type storage struct {
	scheme *runtime.Scheme
	base   validation.Request
	etcd   generic.RESTOptionsGetter
}

// resources are the endpoints of one API group, by path.
type resources = map[string]rest.Storage

// add gives a group one kind, and its status.
func add[T any](to resources, s storage, steps *strategy.Strategy[T], name string, shortNames ...string) error {
	kind, err := apiserver.NewStrategy(s.scheme, steps, s.base)
	if err != nil {
		return err
	}
	status, err := kind.Subresource("status")
	if err != nil {
		return err
	}
	store, err := kind.NewStore(name, s.etcd)
	if err != nil {
		return err
	}
	to[name] = withShortNames{store, shortNames}
	to[name+"/status"] = apiserver.NewSubresource(store, status)
	return nil
}

type withShortNames struct {
	*apiserver.Store
	names []string
}

func (s withShortNames) ShortNames() []string { return s.names }

// install serves each kind in every version of its group that the scheme has.
func install(server *genericapiserver.GenericAPIServer, s storage) error {
	legacy, network, devices, own := resources{}, resources{}, resources{}, resources{}
	if err := errors.Join(
		add(legacy, s, core.Service, "services", "svc"),
		add(legacy, s, core.PersistentVolumeClaim, "persistentvolumeclaims", "pvc"),
		add(network, s, networking.ServiceCIDR, "servicecidrs"),
		add(devices, s, resource.ResourceClaim, "resourceclaims"),
		add(own, s, widgets.Strategy, "widgets"),
	); err != nil {
		return err
	}
	group := func(name string, served resources) *genericapiserver.APIGroupInfo {
		info := genericapiserver.NewDefaultAPIGroupInfo(name, s.scheme, runtime.NewParameterCodec(s.scheme), serializer.NewCodecFactory(s.scheme))
		for _, version := range info.PrioritizedVersions {
			info.VersionedResourcesStorageMap[version.Version] = served
		}
		return &info
	}
	return errors.Join(
		server.InstallLegacyAPIGroup(genericapiserver.DefaultLegacyAPIPrefix, group(corev1.GroupName, legacy)),
		server.InstallAPIGroups(group(networkingv1.GroupName, network), group(resourcev1.GroupName, devices), group(widgets.GroupVersion.Group, own)),
	)
}
