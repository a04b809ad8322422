package kubevet

import (
	"errors"
	"reflect"

	"k8s.io/apimachinery/pkg/runtime"
	apitypes "k8s.io/apimachinery/pkg/types"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/types"
	"github.com/kubevet/kubevet/validation"
)

// A Cluster answers as the kube-apiserver of one release, with one set of gates,
// would. It stores nothing and never changes its arguments. It is immutable and
// safe for concurrent use. The zero Cluster is the newest release as shipped.
type Cluster struct {
	request    validation.Request
	api        types.API
	extension  Extension
	newUID     func() apitypes.UID
	nameSuffix func() string
}

// New returns the cluster that config describes, or says why no kube-apiserver would start so.
func New(config Config) (*Cluster, error) {
	release, err := featuregates.ParseRelease(config.Release)
	if err != nil {
		return nil, err
	}
	gates, err := featuregates.New(release, config.FeatureGates)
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
	return &Cluster{
		request:    validation.Request{Gates: gates, Clock: config.Clock, Settings: settings},
		api:        api,
		extension:  config.Extension,
		newUID:     config.NewUID,
		nameSuffix: config.NameSuffix,
	}, nil
}

// Gates returns the cluster's release and feature gates.
func (c *Cluster) Gates() featuregates.Set { return c.request.Gates }

// API returns the kinds and versions that the cluster serves.
func (c *Cluster) API() types.API { return c.api }

// Create answers a request to create obj, which is typed or unstructured. An
// object without a namespace goes to "default". A refusal is an [*Error].
func (c *Cluster) Create(obj runtime.Object, opts ...Option) (Result, error) {
	if isNil(obj) {
		return Result{}, errors.New("kubevet: Create needs an object, and got nil")
	}
	return c.writeWhole(obj, nil, gather(opts))
}

// Update answers a request to replace old with obj. Old is taken as it stands,
// valid or not, and gets its defaults as any object read from storage does. If
// obj lacks a namespace or a resourceVersion, it has old's.
func (c *Cluster) Update(obj, old runtime.Object, opts ...Option) (Result, error) {
	if isNil(obj) || isNil(old) {
		return Result{}, errors.New("kubevet: an update needs the new and the old object, and got nil")
	}
	return c.writeWhole(obj, old, gather(opts))
}

// writeWhole is a write that sends the whole object, as opposed to a patch.
func (c *Cluster) writeWhole(obj, old runtime.Object, o options) (Result, error) {
	if o.force {
		return Result{}, errors.New("kubevet: Force is for Apply; a create or an update has no conflicts to override")
	}
	return c.write(obj, old, o)
}

// UpdateStatus is [Cluster.Update] of the status subresource.
func (c *Cluster) UpdateStatus(obj, old runtime.Object, opts ...Option) (Result, error) {
	return c.Update(obj, old, append(opts[:len(opts):len(opts)], Subresource("status"))...)
}

func isNil(obj runtime.Object) bool {
	v := reflect.ValueOf(obj)
	return !v.IsValid() || v.Kind() == reflect.Pointer && v.IsNil()
}
