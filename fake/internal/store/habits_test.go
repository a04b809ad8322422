package store

import (
	"testing"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/registry/rest"

	"github.com/kubevet/kubevet/apiserver"
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy/core"
	"github.com/kubevet/kubevet/types"
	"github.com/kubevet/kubevet/validation"
)

// Package apiserver states by kind what the table here has recorded by resource.
func TestServerPoliciesAreTheRecordedHabits(t *testing.T) {
	for _, served := range types.Resources(featuregates.Newest) {
		r := Resource{Kind: served.GroupVersionKind(), Plural: served.GroupVersionResource().Resource}
		if types.KindNamed(r.Kind) == nil {
			continue
		}
		scheme := runtime.NewScheme() // a policy goes by the kind's name, so any type will do
		scheme.AddKnownTypeWithName(r.Kind.GroupKind().WithVersion(runtime.APIVersionInternal), &corev1.ConfigMap{})
		adapted, err := apiserver.NewStrategy(scheme, core.ConfigMap, validation.Request{})
		if err != nil {
			t.Fatal(err)
		}
		want := apiserver.Policy{CreateOnUpdate: r.has(createsOnUpdate), RequireResourceVersion: r.has(needsVersion)}
		if r.has(orphans) {
			want.GarbageCollection = rest.OrphanDependents
		} else if r.has(ownsNothing) {
			want.GarbageCollection = rest.Unsupported
		}
		if adapted.Policy != want {
			t.Errorf("%s: got %+v, want %+v", r.Kind, adapted.Policy, want)
		}
	}
}
