package apiserver

import (
	"errors"
	"fmt"
	"slices"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	"k8s.io/apiextensions-apiserver/pkg/registry/customresource/tableconvertor"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/runtime/serializer"
	"k8s.io/apimachinery/pkg/version"
	"k8s.io/apiserver/pkg/registry/generic"
	"k8s.io/apiserver/pkg/registry/rest"
	genericapiserver "k8s.io/apiserver/pkg/server"

	pipeline "github.com/kubevet/kubevet/internal/rest"
	"github.com/kubevet/kubevet/openapi"
	"github.com/kubevet/kubevet/registry"
	"github.com/kubevet/kubevet/types"
	"github.com/kubevet/kubevet/validation"
)

// An API is what [Install] serves.
type API struct {
	// Kinds are your own, or those of [registry.Builtin].
	Kinds []registry.Kind
	// Base holds the server's gates, settings and clock.
	Base validation.Request
	// RuntimeConfig turns the versions of built-in kinds on and off, as kube-apiserver's flag does.
	RuntimeConfig map[string]bool
	// Delegate answers what the server does not. It may be nil.
	Delegate genericapiserver.DelegationTarget
}

// Install completes a configuration, and returns a server that serves an API: each
// kind in all of its versions, with its subresources, selectable fields, columns and
// OpenAPI. Objects are stored as JSON, in the version that the rules are written for.
//
// The configuration needs its RESTOptionsGetter. Any OpenAPI definitions that it has
// are kept, so more groups can be installed on the server afterwards.
func Install(name string, config *genericapiserver.Config, api API) (*genericapiserver.GenericAPIServer, error) {
	if config == nil || config.RESTOptionsGetter == nil {
		return nil, errors.New("the server's configuration needs a RESTOptionsGetter; apply the etcd options to it first")
	}
	spec, err := openapi.New(openapi.Config{Gates: api.Base.Gates, RuntimeConfig: api.RuntimeConfig, Kinds: api.Kinds})
	if err != nil {
		return nil, err
	}
	in := installer{API: api, scheme: types.NewScheme(api.Base.Env()), storage: config.RESTOptionsGetter}
	in.served, _ = types.NewAPI(api.Base.Gates, api.RuntimeConfig) // openapi.New has checked it
	in.scheme.AddKnownTypeWithName(pipeline.ScaleKind.GroupKind().WithVersion(runtime.APIVersionInternal), &autoscalingv1.Scale{})
	for i := range api.Kinds {
		if err := in.addToScheme(&api.Kinds[i]); err != nil {
			return nil, err
		}
	}
	publish(config, spec, in.scheme, api.Kinds)
	if api.Delegate == nil {
		api.Delegate = genericapiserver.NewEmptyDelegate()
	}
	server, err := config.Complete(nil).New(name, api.Delegate)
	for i := 0; err == nil && i < len(api.Kinds); i++ {
		err = in.addStorage(&api.Kinds[i])
	}
	for i := 0; err == nil && i < len(in.groups); i++ {
		if group := in.groups[i]; group.PrioritizedVersions[0].Group == "" {
			err = server.InstallLegacyAPIGroup(genericapiserver.DefaultLegacyAPIPrefix, group)
		} else {
			err = server.InstallAPIGroup(group)
		}
	}
	if err != nil {
		for _, store := range in.stores {
			store.Destroy()
		}
		return nil, err
	}
	return server, nil
}

type installer struct {
	API
	served  types.API
	scheme  *runtime.Scheme
	storage generic.RESTOptionsGetter
	groups  []*genericapiserver.APIGroupInfo
	stores  []*Store
}

// hubOf returns the version that the server works in, or nil.
func hubOf(kind *registry.Kind) *registry.Version {
	for _, v := range kind.Versions {
		if v.Strategy != nil && !v.ViaHub && v.Kind.StoredAs == v.Kind.GroupKind {
			return v
		}
	}
	return nil
}

func (in *installer) addToScheme(kind *registry.Kind) error {
	hub := hubOf(kind)
	if hub == nil {
		return fmt.Errorf("%s cannot be installed: it has no version with rules of its own", kind.GroupKind)
	}
	if in.scheme.Recognizes(kind.WithVersion(runtime.APIVersionInternal)) {
		return fmt.Errorf("%s is among the kinds twice", kind.GroupKind)
	}
	if !in.scheme.Recognizes(hub.GVK) {
		if err := kind.AddToScheme(in.scheme); err != nil {
			return err
		}
	}
	errs := []error{hub.AddConversions(in.scheme, in.Base.Env()), addInternal(in.scheme, hub.GVK)}
	for _, v := range kind.Versions {
		errs = append(errs, in.scheme.AddFieldLabelConversionFunc(v.GVK, func(label, value string) (string, string, error) {
			if !v.Selectable(label) {
				return "", "", fmt.Errorf("%s cannot be selected by %s", kind.Plural, label)
			}
			return label, value, nil
		}))
	}
	return errors.Join(errs...)
}

func (in *installer) addStorage(kind *registry.Kind) error {
	hub := hubOf(kind)
	steps := newStrategy[runtime.Object](in.scheme, kind.GroupKind, hub.Strategy, in.Base)
	steps.Policy, steps.gracePeriod = hostPolicy(hub.Policy), hub.Policy.GracePeriod
	store, err := steps.newStore(kind.Plural, &generic.StoreOptions{RESTOptions: storedAs{in.storage, in.scheme, hub}, AttrFunc: attributesOf(hub)})
	if err != nil {
		return err
	}
	if in.stores = append(in.stores, store); hub.Columns != nil {
		if store.TableConvertor, err = tableconvertor.New(columnsOf(hub)); err != nil {
			return err
		}
	}
	for _, v := range kind.Versions {
		if _, err := v.Check(in.served, ""); err != nil || v != hub && !v.ViaHub {
			continue
		}
		endpoints := in.endpointsOf(v)
		endpoints[kind.Plural] = &namedStore{store, kind}
		for _, name := range v.Strategy.SubresourceNames() {
			if _, err := v.Check(in.served, name); err != nil {
				continue
			}
			if sub, err := steps.Subresource(name); err == nil {
				endpoints[kind.Plural+"/"+name] = NewSubresource(store, sub)
			} else {
				endpoints[kind.Plural+"/"+name] = &scaleStore{store, v, in.Base}
			}
		}
	}
	return nil
}

// endpointsOf returns the storage of a version's API version, by path.
func (in *installer) endpointsOf(v *registry.Version) map[string]rest.Storage {
	i := slices.IndexFunc(in.groups, func(g *genericapiserver.APIGroupInfo) bool { return g.PrioritizedVersions[0].Group == v.GVK.Group })
	if i < 0 {
		group := genericapiserver.NewDefaultAPIGroupInfo(v.GVK.Group, in.scheme, runtime.NewParameterCodec(in.scheme), serializer.NewCodecFactory(in.scheme))
		group.PrioritizedVersions = nil
		i, in.groups = len(in.groups), append(in.groups, &group)
	}
	group := in.groups[i]
	if _, ok := v.New().(interface{ Marshal() ([]byte, error) }); !ok {
		group.NegotiatedSerializer = withoutProtobuf{group.NegotiatedSerializer}
	}
	if group.VersionedResourcesStorageMap[v.GVK.Version] == nil {
		group.VersionedResourcesStorageMap[v.GVK.Version] = map[string]rest.Storage{}
		group.PrioritizedVersions = append(group.PrioritizedVersions, v.GVK.GroupVersion())
		slices.SortFunc(group.PrioritizedVersions, func(a, b schema.GroupVersion) int {
			return version.CompareKubeAwareVersionStrings(b.Version, a.Version)
		})
	}
	return group.VersionedResourcesStorageMap[v.GVK.Version]
}
