package apiserver

import (
	"cmp"
	"context"
	"errors"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/client-go/dynamic"
	"k8s.io/client-go/rest"

	pipeline "github.com/kubevet/kubevet/internal/rest"
)

// NewClientReader returns a reader of the built-in kinds and of an API's, for [NewAdmission]. The client is that of
// the cluster which the server extends, or its own loopback client. A kind that is not served there has no objects.
//
// Each read is a request, so the answers are current, and the client should have no rate limit.
func NewClientReader(api API, client dynamic.Interface) (StatusUpdater, error) {
	if client == nil {
		return nil, errors.New("the reader needs a client, and got nil")
	}
	p, err := api.pipeline(nil)
	if err != nil {
		return nil, err
	}
	return clientReader{p, client}, nil
}

type clientReader struct {
	pipeline *pipeline.Pipeline
	client   dynamic.Interface
}

// ask makes a request in one version of a kind after another, until one is found. Plugins read the newest, which the cluster may lack.
func (c clientReader) ask(kind schema.GroupVersionKind, namespace string, request func(dynamic.ResourceInterface) error) error {
	wanted, err := c.pipeline.Readable(kind)
	if err != nil {
		return err
	}
	if !wanted.Kind.Namespaced {
		namespace = ""
	}
	err = request(c.client.Resource(wanted.Resource()).Namespace(namespace))
	for _, v := range wanted.Kind.Versions {
		if apierrors.IsNotFound(err) && v != wanted && v.Codec != nil {
			err = request(c.client.Resource(v.Resource()).Namespace(namespace))
		}
	}
	return err
}

func (c clientReader) Get(ctx context.Context, kind schema.GroupVersionKind, namespace, name string) (obj runtime.Object, err error) {
	if name == "" || rest.IsValidPathSegmentName(name) != nil { // a client would not even ask
		return nil, apierrors.NewNotFound(schema.GroupResource{Group: kind.Group, Resource: kind.Kind}, name)
	}
	err = c.ask(kind, namespace, func(resource dynamic.ResourceInterface) (err error) {
		obj, err = resource.Get(ctx, name, metav1.GetOptions{})
		return err
	})
	if err != nil {
		return nil, err
	}
	return c.read(kind, obj)
}

func (c clientReader) List(ctx context.Context, kind schema.GroupVersionKind, namespace string) ([]runtime.Object, error) {
	var list *unstructured.UnstructuredList
	err := c.ask(kind, namespace, func(resource dynamic.ResourceInterface) (err error) {
		list, err = resource.List(ctx, metav1.ListOptions{})
		return err
	})
	if apierrors.IsNotFound(err) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	slices.SortStableFunc(list.Items, func(a, b unstructured.Unstructured) int { return cmp.Compare(a.GetName(), b.GetName()) })
	objects := make([]runtime.Object, len(list.Items))
	for i := 0; err == nil && i < len(objects); i++ {
		objects[i], err = c.read(kind, &list.Items[i])
	}
	return objects, err
}

func (c clientReader) read(kind schema.GroupVersionKind, obj runtime.Object) (runtime.Object, error) {
	v, _ := c.pipeline.Readable(kind) // ask has found it
	return c.pipeline.Stored(v, obj)
}

func (c clientReader) UpdateStatus(ctx context.Context, obj runtime.Object) error {
	v, err := c.pipeline.VersionOf(obj)
	if err != nil {
		return err
	}
	content, err := c.pipeline.AsSent(obj.DeepCopyObject())
	if err == nil {
		content.SetGroupVersionKind(v.GVK)
		_, err = c.client.Resource(v.Resource()).Namespace(content.GetNamespace()).UpdateStatus(ctx, content, metav1.UpdateOptions{})
	}
	return err
}
