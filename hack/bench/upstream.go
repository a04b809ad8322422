package main

import (
	"context"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/endpoints/request"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/kubernetes/pkg/api/legacyscheme"

	// Each adds a group's types, defaults, conversions and declarative rules to the scheme.
	_ "k8s.io/kubernetes/pkg/apis/apps/install"
	_ "k8s.io/kubernetes/pkg/apis/core/install"
	_ "k8s.io/kubernetes/pkg/apis/networking/install"
)

type upstreamStrategy = rest.RESTCreateUpdateStrategy

// upstream takes one kind through the code of k8s.io/kubernetes, with its gates as shipped.
type upstream struct {
	strategy           upstreamStrategy
	version            runtime.GroupVersioner
	creating, updating context.Context
}

func newUpstream(strategy upstreamStrategy, version schema.GroupVersion, resource, namespace string) upstream {
	// Declarative validation finds its rules through the request in the context.
	contextOf := func(verb string) context.Context {
		return request.WithRequestInfo(request.WithNamespace(context.Background(), namespace), &request.RequestInfo{
			IsResourceRequest: true, Verb: verb, Namespace: namespace,
			APIGroup: version.Group, APIVersion: version.Version, Resource: resource,
		})
	}
	return upstream{strategy, version, contextOf("create"), contextOf("update")}
}

// read returns a defaulted copy of obj in the internal version. Like the
// server's codec, it converts without copying again.
func (u *upstream) read(obj runtime.Object) runtime.Object {
	obj = obj.DeepCopyObject()
	legacyscheme.Scheme.Default(obj)
	return must(legacyscheme.Scheme.UnsafeConvertToVersion(obj, runtime.InternalGroupVersioner))
}

func (u *upstream) create(sent runtime.Object) (runtime.Object, error) {
	obj := u.read(sent)
	rest.FillObjectMetaSystemFields(obj.(metav1.Object))
	if err := rest.BeforeCreate(u.strategy, u.creating, obj); err != nil {
		return nil, err
	}
	return legacyscheme.Scheme.UnsafeConvertToVersion(obj, u.version)
}

func (u *upstream) update(sent, old runtime.Object) (runtime.Object, error) {
	obj := u.read(sent)
	if err := rest.BeforeUpdate(u.strategy, u.updating, obj, u.read(old)); err != nil {
		return nil, err
	}
	return legacyscheme.Scheme.UnsafeConvertToVersion(obj, u.version)
}
