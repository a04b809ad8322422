// Package admission holds the interfaces of admission plugins: what they are
// told about a request, how they read the cluster's other objects, and how they
// refuse. A plugin of your own is a function:
//
//	noLatest := admission.Validating("NoLatest", func(ctx context.Context, request *admission.Attributes) error { … })
//	cluster, err := kubevet.New(kubevet.Config{Admission: admission.Plugins{noLatest}})
//
// Package plugins below has those of kube-apiserver.
package admission

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/kubevet/kubevet/featuregates"
)

// A Mutator may change the object of a request, or refuse it, before the
// kind's strategy runs. An error that is no API status becomes a 403.
type Mutator interface {
	Mutate(ctx context.Context, request *Attributes) error
}

// A Validator may refuse the object that the strategy has accepted. It must not change it.
type Validator interface {
	Validate(ctx context.Context, request *Attributes) error
}

// A Func is a function as a [Mutator] or a [Validator].
type Func func(ctx context.Context, request *Attributes) error

// Mutate calls f.
func (f Func) Mutate(ctx context.Context, request *Attributes) error { return f(ctx, request) }

// Validate calls f.
func (f Func) Validate(ctx context.Context, request *Attributes) error { return f(ctx, request) }

// A Plugin is a named Mutator, Validator or both. It sees the requests for all
// kinds, and must be safe for concurrent use.
type Plugin struct {
	Name      string
	Mutator   Mutator
	Validator Validator
	// Records says that the Mutator reports its changes with [Attributes.Record]
	// or [Attributes.Replace]. Otherwise they are found by comparing with a copy, the
	// Mutator gets a custom resource as an *unstructured.Unstructured, and an object that
	// it has changed loses its unknown fields and gets its defaults, as after a webhook.
	Records bool
}

// Mutating returns a plugin whose function may change the request's Object.
func Mutating(name string, f Func) Plugin { return Plugin{Name: name, Mutator: f} }

// Validating returns a plugin whose function may refuse a request.
func Validating(name string, f Func) Plugin { return Plugin{Name: name, Validator: f} }

// A Chain names the plugins of a cluster. It is [Plugins], or a Set of package plugins.
type Chain interface {
	// For returns the plugins for a release and its gates, or says why there can be no such chain.
	For(gates featuregates.Set) (Plugins, error)
}

// Plugins run in their order: first all Mutators, then the strategy, then all Validators.
type Plugins []Plugin

// For returns p in every release, once it is sure that each plugin has a name of its own and something to run.
func (p Plugins) For(featuregates.Set) (Plugins, error) {
	named := map[string]bool{}
	for _, plugin := range p {
		switch {
		case plugin.Name == "":
			return nil, errors.New("an admission plugin has no name")
		case named[plugin.Name]:
			return nil, fmt.Errorf("two admission plugins are named %s", plugin.Name)
		case isNil(plugin.Mutator) && isNil(plugin.Validator):
			return nil, fmt.Errorf("the admission plugin %s has neither a Mutator nor a Validator", plugin.Name)
		}
		named[plugin.Name] = true
	}
	return slices.Clone(p), nil
}

func isNil(step any) bool {
	f, isFunc := step.(Func)
	return step == nil || isFunc && f == nil
}

// Mutate runs the Mutators, and all of them once more if one has asked for that.
// Its error is a [*Refusal].
func (p Plugins) Mutate(ctx context.Context, request *Attributes) error {
	err := p.mutateOnce(ctx, request)
	if err == nil && request.reinvoke {
		request.reinvoked = true
		err = p.mutateOnce(ctx, request)
	}
	return err
}

func (p Plugins) mutateOnce(ctx context.Context, request *Attributes) error {
	for _, plugin := range p {
		if isNil(plugin.Mutator) {
			continue
		}
		request.plugin = plugin.Name
		if err := request.mutate(ctx, plugin); err != nil {
			return request.refusal(err)
		}
	}
	return nil
}

// Validate runs the Validators until one refuses. Its error is a [*Refusal].
func (p Plugins) Validate(ctx context.Context, request *Attributes) error {
	for _, plugin := range p {
		if isNil(plugin.Validator) {
			continue
		}
		request.plugin = plugin.Name
		if err := plugin.Validator.Validate(ctx, request); refuses(err) {
			return request.refusal(err)
		}
	}
	return nil
}
