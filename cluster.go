package kubevet

import (
	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/rest"
	"github.com/kubevet/kubevet/registry"
	"github.com/kubevet/kubevet/types"
	"github.com/kubevet/kubevet/validation"
)

// A Cluster answers as the kube-apiserver of one release, with one set of gates,
// would. It stores nothing and never changes its arguments. It is immutable and
// safe for concurrent use. The zero Cluster is the newest release as shipped.
type Cluster rest.Pipeline

func (c *Cluster) pipeline() *rest.Pipeline { return (*rest.Pipeline)(c) }

// New returns the cluster that config describes, or says why no kube-apiserver would start so.
func New(config Config) (*Cluster, error) {
	kinds, err := registryOf(config.Extension).Add(config.Kinds...)
	if err != nil {
		return nil, err
	}
	gates, err := config.gates()
	if err != nil {
		return nil, err
	}
	api, err := types.NewAPI(gates, config.RuntimeConfig)
	if err != nil {
		return nil, err
	}
	settings, err := config.settings()
	if err != nil {
		return nil, err
	}
	var plugins admission.Plugins
	if config.Admission != nil {
		if plugins, err = config.Admission.For(gates); err != nil {
			return nil, err
		} else if plugins == nil {
			plugins = admission.Plugins{} // unlike nil, an empty chain can be given other objects
		}
	}
	var defined []*registry.Kind
	for _, kind := range config.Kinds {
		defined = append(defined, kinds.Kind(kind.GroupKind))
	}
	return (*Cluster)(rest.New(rest.Config{
		Base: validation.Request{Gates: gates, Clock: config.Clock, Settings: settings},
		API:  api, Registry: kinds, Defined: defined, Admission: plugins,
		NewUID: config.NewUID, NameSuffix: config.NameSuffix,
	})), nil
}

// WithExtension returns a cluster like c with another [Config.Extension]. Unless c
// has [Config.Kinds], which hide any definition of their name, it costs one small allocation.
func (c *Cluster) WithExtension(e Extension) *Cluster {
	return (*Cluster)(c.pipeline().WithRegistry(registryOf(e)))
}

func registryOf(e Extension) *registry.Registry {
	if e == nil {
		return registry.Builtin()
	}
	return e.Registry()
}

// Gates returns the cluster's release and feature gates.
func (c *Cluster) Gates() featuregates.Set { return c.pipeline().Config().Base.Gates }

// API returns the built-in kinds and versions that the cluster serves.
func (c *Cluster) API() types.API { return c.pipeline().Config().API }

// Registry returns the kinds that the cluster knows, served or not.
func (c *Cluster) Registry() *registry.Registry { return c.pipeline().Registry() }
