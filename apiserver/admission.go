package apiserver

import (
	"context"
	"errors"
	"fmt"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	hostadmission "k8s.io/apiserver/pkg/admission"
	"k8s.io/apiserver/pkg/endpoints/request"

	"github.com/kubevet/kubevet/admission"
	pipeline "github.com/kubevet/kubevet/internal/rest"
	"github.com/kubevet/kubevet/registry"
	"github.com/kubevet/kubevet/types"
)

// An Admission is a chain of plugins as the AdmissionControl of a server's configuration.
type Admission struct {
	pipeline *pipeline.Pipeline
	reader   admission.Reader
	updater  StatusUpdater // or nil
	// registries has, by resource, the pipeline's registry with one of the host's own kinds added.
	registries sync.Map
	// mutated holds a request's attributes from Admit to Validate, by requestKey.
	mutated sync.Map
}

var _ interface {
	hostadmission.MutationInterface
	hostadmission.ValidationInterface
} = (*Admission)(nil)

// A StatusUpdater is a Reader that can also write the status of its objects, as ResourceQuota needs.
type StatusUpdater interface {
	admission.Reader
	// UpdateStatus returns a conflict if the object has changed since it was read.
	UpdateStatus(ctx context.Context, obj runtime.Object) error
}

// NewAdmission returns a chain, such as Default() of package admission/plugins, for a server with an
// API's gates and kinds. A kind that the API does not name is converted and defaulted by the
// server's own scheme. The reader has the other objects; see [NewClientReader].
//
// A quota's new usage is written before the request's object, if the reader is
// a [StatusUpdater]. Otherwise a request that is charged to a quota fails.
func NewAdmission(api API, chain admission.Chain, reader admission.Reader) (*Admission, error) {
	if chain == nil || reader == nil {
		return nil, errors.New("a chain of plugins and a reader are needed, and one is nil")
	}
	plugins, err := chain.For(api.Base.Gates)
	if err != nil {
		return nil, err
	}
	p, err := api.pipeline(plugins)
	if err != nil {
		return nil, err
	}
	updater, _ := reader.(StatusUpdater)
	return &Admission{pipeline: p, reader: p.Defaulting(reader), updater: updater}, nil
}

// pipeline returns one that knows the built-in kinds and the API's.
func (api API) pipeline(plugins admission.Plugins) (*pipeline.Pipeline, error) {
	served, err := types.NewAPI(api.Base.Gates, api.RuntimeConfig)
	if err != nil {
		return nil, err
	}
	var kinds []*registry.Kind
	for _, kind := range api.Kinds {
		if err := kind.Err(); err != nil {
			return nil, err
		}
		kinds = append(kinds, &kind)
	}
	p := pipeline.New(pipeline.Config{Base: api.Base, API: served, Admission: plugins})
	return p.WithRegistry(p.Registry().With(kinds...)), nil
}

// Handles reports true: plugins see every operation.
func (*Admission) Handles(hostadmission.Operation) bool { return true }

// Admit runs the mutating plugins, and writes their changes into the host's object.
func (a *Admission) Admit(ctx context.Context, host hostadmission.Attributes, scheme hostadmission.ObjectInterfaces) error {
	r := &admission.Attributes{}
	if err := a.describe(r, host, scheme); err != nil {
		return err
	}
	var before runtime.Object
	if r.Object != nil {
		before = r.Object.DeepCopyObject()
	}
	if err := report(ctx, host, r, a.pipeline.Config().Admission.Mutate(ctx, r)); err != nil {
		return err
	}
	if err := writeBack(r, before, host.GetObject(), scheme); err != nil {
		return apierrors.NewInternalError(fmt.Errorf("the %s that admission has changed cannot be converted back: %w", r.Kind.Kind, err))
	}
	key := keyOf(ctx, host)
	if key.info == nil || ctx.Done() == nil { // it is no HTTP request, so nothing links it to a Validate
		return a.updateStatuses(ctx, r)
	}
	a.mutated.Store(key, r)
	context.AfterFunc(ctx, func() { a.mutated.Delete(key) })
	return nil
}

// A requestKey is the same in the Admit and the Validate of one object.
type requestKey struct {
	info    *request.RequestInfo
	deleted metav1.Object // since one request may delete many
}

func keyOf(ctx context.Context, host hostadmission.Attributes) (key requestKey) {
	if key.info, _ = request.RequestInfoFrom(ctx); host.GetOperation() == hostadmission.Delete {
		key.deleted, _ = host.GetOldObject().(metav1.Object)
	}
	return key
}

// maxCharges is how often a request is validated while others keep changing its quota.
const maxCharges = 10

// Validate runs the validating plugins, and writes the statuses that plugins have updated.
func (a *Admission) Validate(ctx context.Context, host hostadmission.Attributes, scheme hostadmission.ObjectInterfaces) error {
	// The host's attributes are new, and a plugin may have remembered something in ours.
	start := &admission.Attributes{}
	if mutated, ok := a.mutated.LoadAndDelete(keyOf(ctx, host)); ok {
		start = mutated.(*admission.Attributes)
	}
	if err := a.describe(start, host, scheme); err != nil {
		return err
	}
	for try := 1; ; try++ {
		r := *start
		if err := report(ctx, host, &r, a.pipeline.Config().Admission.Validate(ctx, &r)); err != nil {
			return err
		}
		if err := a.updateStatuses(ctx, &r); !apierrors.IsConflict(err) || try == maxCharges {
			return err
		}
	}
}
