package apiserver_test

import (
	"context"
	"encoding/json"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/apiserver/pkg/warning"
	clientscheme "k8s.io/client-go/kubernetes/scheme"

	"github.com/kubevet/kubevet/apiserver"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/conformance/cases"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/apps"
	"github.com/kubevet/kubevet/strategy/batch"
	"github.com/kubevet/kubevet/strategy/core"
	"github.com/kubevet/kubevet/strategy/networking"
	"github.com/kubevet/kubevet/strategy/resource"
	"github.com/kubevet/kubevet/types"
	"github.com/kubevet/kubevet/validation"
)

// TestHostAgreesWithStrategy sends the recorded cases through the host's steps,
// and wants each error, each warning and the object to be as from the strategy alone.
func TestHostAgreesWithStrategy(t *testing.T) {
	var requests []cases.Request
	for _, topic := range must(cases.Topics("../testdata")) {
		for _, c := range must(cases.Load("../testdata", topic)) {
			requests = append(requests, c.Request(c.Clusters[len(c.Clusters)-1]))
		}
	}
	agrees(t, requests, core.ConfigMap)
	agrees(t, requests, core.Event)
	agrees(t, requests, core.Namespace)
	agrees(t, requests, core.PersistentVolumeClaim)
	agrees(t, requests, core.Pod)
	agrees(t, requests, core.Service)
	agrees(t, requests, apps.Deployment)
	agrees(t, requests, batch.Job)
	agrees(t, requests, networking.ServiceCIDR)
	agrees(t, requests, resource.ResourceClaim)
}

type outcome struct {
	Errors, Warnings []string
	Object           runtime.Object
}

func (o *outcome) AddWarning(_, text string) { o.Warnings = append(o.Warnings, text) }

func agrees[T any](t *testing.T, requests []cases.Request, steps *strategy.Strategy[T]) {
	gvk, now := types.KindOf(steps.New()).GroupVersionKind(), time.Now()
	scheme, compared := newScheme(steps), 0
	for _, r := range requests {
		if r.Object["apiVersion"] != gvk.GroupVersion().String() || r.Object["kind"] != gvk.Kind {
			continue
		}
		gates := must(featuregates.New(must(featuregates.ParseRelease(r.Release)), must(featuregates.Parse(r.FeatureGates))))
		req := validation.Request{Gates: gates, Subresource: r.Subresource, Clock: func() time.Time { return now }}
		adapted, err := apiserver.NewStrategy(scheme, steps, req)
		if err == nil && r.Subresource != "" {
			adapted, err = adapted.Subresource(r.Subresource)
		}
		obj, old := received(steps, req, r.Object), received(steps, req, r.OldObject)
		if err != nil || obj == nil || old == nil && r.OldObject != nil {
			continue // the request ends before it gets to a strategy
		}
		want, got := alone(steps, req, received(steps, req, r.Object), old), throughHost(t, adapted, obj, old)
		if got.Object != nil {
			types.KindOf(obj).Default(req.Env(), obj) // as reading it back does
		}
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("%s\n%s", must(json.Marshal(r)), diff)
		}
		compared++
	}
	if compared == 0 {
		t.Errorf("no case is about a %s", gvk.Kind)
	}
	t.Logf("%s: %d cases", gvk.Kind, compared)
}

func newScheme[T any](steps *strategy.Strategy[T]) *runtime.Scheme {
	scheme := runtime.NewScheme()
	if err := errors.Join(clientscheme.AddToScheme(scheme), apiserver.Register(scheme, steps, new(validation.Request).Env())); err != nil {
		panic(err)
	}
	return scheme
}

// received returns an object as the host's handler and store leave it, or nil.
func received(kind strategy.Kind, req validation.Request, content cases.Object) runtime.Object {
	obj := kind.New()
	if content == nil || json.Unmarshal(must(json.Marshal(content)), obj) != nil {
		return nil
	}
	types.KindOf(obj).Default(req.Env(), obj)
	meta := obj.(metav1.Object)
	meta.SetUID("1")
	meta.SetResourceVersion("1")
	meta.SetCreationTimestamp(metav1.Unix(1, 0))
	if meta.GetName() == "" && meta.GetGenerateName() != "" {
		meta.SetName(meta.GetGenerateName() + "abcde")
	}
	if !kind.Namespaced() {
		meta.SetNamespace("")
	} else if meta.GetNamespace() == "" {
		meta.SetNamespace("default")
	}
	return obj
}

func alone(kind strategy.Kind, req validation.Request, obj, old runtime.Object) (o outcome) {
	report := kind.Write(req, obj, old)
	for _, err := range report.Errors {
		o.Errors = append(o.Errors, err.Field+": "+err.ErrorBody())
	}
	for _, w := range report.Warnings {
		o.Warnings = append(o.Warnings, w.String())
	}
	if o.Errors = slices.Compact(o.Errors); o.Errors == nil {
		o.Object = obj
	}
	return o
}

func throughHost(t *testing.T, adapted rest.RESTCreateUpdateStrategy, obj, old runtime.Object) (o outcome) {
	ctx := warning.WithWarningRecorder(request.WithNamespace(context.Background(), obj.(metav1.Object).GetNamespace()), &o)
	var err error
	if old == nil {
		err = rest.BeforeCreate(adapted, ctx, obj)
	} else {
		err = rest.BeforeUpdate(adapted, ctx, obj, old)
	}
	var refusal *apierrors.StatusError
	switch {
	case err == nil:
		o.Object = obj
	case errors.As(err, &refusal) && apierrors.IsInvalid(err):
		for _, cause := range refusal.ErrStatus.Details.Causes {
			o.Errors = append(o.Errors, cause.Field+": "+cause.Message)
		}
	default:
		t.Error(err)
	}
	return o
}
