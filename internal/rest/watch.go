package rest

import (
	"context"
	"fmt"
	"sync/atomic"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/admission"
)

// Watching returns a reader for one request that keeps its first error for [ReadFailure]. A reader
// that is not of this package is left as it is: one that [Pipeline.Defaulting] trusts answers for its own errors.
func (p *Pipeline) Watching(reader admission.Reader) admission.Reader {
	switch reader.(type) {
	case *Objects, defaulting:
		return &watched{pipeline: p, reader: reader}
	}
	return reader
}

// ReadFailure returns the first error of a reader from [Pipeline.Watching], whatever the plugin has made of it.
func ReadFailure(reader admission.Reader) error {
	if w, ok := reader.(*watched); ok && w.failure.Load() != nil {
		return *w.failure.Load()
	}
	return nil
}

type watched struct {
	pipeline *Pipeline
	reader   admission.Reader
	failure  atomic.Pointer[error]
}

func (w *watched) Get(ctx context.Context, kind schema.GroupVersionKind, namespace, name string) (runtime.Object, error) {
	obj, err := w.reader.Get(ctx, kind, namespace, name)
	if err != nil && !apierrors.IsNotFound(err) {
		w.fail(kind, err)
	}
	return obj, err
}

func (w *watched) List(ctx context.Context, kind schema.GroupVersionKind, namespace string) ([]runtime.Object, error) {
	objects, err := w.reader.List(ctx, kind, namespace)
	if err != nil {
		w.fail(kind, err)
	}
	return objects, err
}

func (w *watched) fail(kind schema.GroupVersionKind, err error) {
	if _, unknown := w.pipeline.Readable(kind); unknown == nil { // a kind that the cluster lacks is the plugin's business
		w.failure.CompareAndSwap(nil, new(fmt.Errorf("admission cannot read the cluster's %s objects: %w", kind.Kind, err)))
	}
}
