package server

import (
	"context"
	"errors"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/internal/rest"
	"github.com/kubevet/kubevet/internal/storage"
)

// A charge is a request as the plugin ResourceQuota saw it. Most writes to a namespace
// change its quotas, so a request that comes second is charged again, and not admitted again.
type charge struct {
	plugin  admission.Plugin
	request admission.Attributes
	// from and to are where the quotas are among the request's updated objects.
	from, to int
}

// notingCharges returns a pipeline like p, in which ResourceQuota leaves its charge with the attempt.
func notingCharges(p *rest.Pipeline) *rest.Pipeline {
	config := p.Config()
	i := slices.IndexFunc(config.Admission, func(p admission.Plugin) bool { return p.Name == "ResourceQuota" && p.Validator != nil })
	if i < 0 {
		return p
	}
	plugin := config.Admission[i]
	config.Admission = slices.Clone(config.Admission)
	config.Admission[i].Validator = admission.Func(func(ctx context.Context, request *admission.Attributes) error {
		before := *request
		err := admission.Plugins{plugin}.Validate(ctx, request)
		if r, ok := request.Reader.(reader); ok {
			r.attempt.charge = charge{plugin, before, len(before.Outcome().Updated), len(request.Outcome().Updated)}
		}
		return err
	})
	return rest.New(config)
}

// charged calls commit with the writes of the updated objects, and again for as long as it is a quota that is stale.
func (a *attempt) charged(updated []runtime.Object, commit func([]storage.Write) error) error {
	c := &a.charge
	writes, err := a.statusWrites(a.snapshot, updated)
	if err != nil {
		return err
	}
	quotas := slices.Clone(writes[c.from:c.to])
	others := slices.Delete(writes, c.from, c.to)
	for {
		if err = commit(slices.Concat(quotas, others)); !errors.Is(err, storage.ErrStale) || a.ctx.Err() != nil {
			return err
		}
		now := a.server.store.Snapshot()
		if !slices.ContainsFunc(quotas, func(w storage.Write) bool { return now.Get(w.Key) != w.Old }) {
			return err
		}
		request := c.request
		request.Reader = reader{a, now}
		if err := (admission.Plugins{c.plugin}).Validate(a.ctx, &request); err != nil {
			return err
		}
		if quotas, err = a.statusWrites(now, request.Outcome().Updated[c.from:]); err != nil {
			return err
		}
	}
}
