package server

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	apistorage "k8s.io/apiserver/pkg/storage"

	"github.com/kubevet/kubevet/internal/storage"
)

// Get answers a GET of one object, or of a subresource of it.
func (s *Server) Get(ctx context.Context, r Request) (*Object, error) {
	return s.answer(ctx, r, func(a *attempt) (runtime.Object, error) {
		if err := cmp.Or(a.checkView(), a.find()); err != nil {
			return nil, err
		}
		return a.read(a.version, a.Subresource, a.stored)
	})
}

// List returns the objects that a request selects, in the server's order. All
// pages of a list come from one snapshot.
func (s *Server) List(r Request, opts metav1.ListOptions) (*unstructured.UnstructuredList, error) {
	a, err := s.begin(r)
	if err != nil {
		return nil, err
	}
	list, err := a.list(opts)
	return list, statusOf(err)
}

func (a *attempt) list(opts metav1.ListOptions) (*unstructured.UnstructuredList, error) {
	selector, err := a.selector(opts)
	if err != nil {
		return nil, err
	}
	snapshot, from, err := a.startOf(opts)
	if err != nil {
		return nil, err
	}
	list := &unstructured.UnstructuredList{Items: []Object{}}
	list.SetGroupVersionKind(a.version.GVK.GroupVersion().WithKind(a.version.Kind.ListKind))
	list.SetResourceVersion(strconv.FormatUint(snapshot.Revision, 10))
	var remaining int64
	for key, stored := range snapshot.List(a.version.Kind.StoredAs, a.Namespace, from) {
		if remaining > 0 {
			remaining++
			continue
		}
		switch obj, err := selector.selected(stored); {
		case err != nil:
			return nil, err
		case obj == nil:
		case opts.Limit <= 0 || int64(len(list.Items)) < opts.Limit:
			list.Items = append(list.Items, *obj)
		default:
			remaining = 1
			a.server.store.Keep(snapshot)
			list.SetContinue(fmt.Sprintf(continueFormat, snapshot.Revision, key.Path()))
		}
	}
	if remaining > 0 && opts.LabelSelector == "" && opts.FieldSelector == "" {
		list.SetRemainingItemCount(&remaining)
	}
	return list, nil
}

// continueFormat makes a continue token of a revision, and of the path of the next page's first object.
const continueFormat = "%d:%q"

// startOf returns the snapshot that a list reads, and the path that it starts at.
func (a *attempt) startOf(opts metav1.ListOptions) (snapshot *storage.Snapshot, from string, err error) {
	revision, _ := strconv.ParseUint(opts.ResourceVersion, 10, 64) // 0 if there is none
	// For the sake of old clients, a limit makes a version exact.
	exact := opts.ResourceVersionMatch == metav1.ResourceVersionMatchExact || opts.ResourceVersionMatch == "" && opts.Limit > 0 && revision > 0
	if opts.Continue != "" {
		if revision != 0 {
			return nil, "", apierrors.NewBadRequest("a list takes a continue token or a resourceVersion, not both")
		}
		if _, err := fmt.Sscanf(opts.Continue, continueFormat, &revision, &from); err != nil {
			return nil, "", apierrors.NewBadRequest(fmt.Sprintf("the continue token %q is not one that a list has returned", opts.Continue))
		}
		exact = true
	}
	if revision > a.snapshot.Revision {
		return nil, "", apistorage.NewTooLargeResourceVersionError(revision, a.snapshot.Revision, 0)
	}
	if !exact {
		return a.snapshot, "", nil
	}
	if snapshot = a.server.store.At(revision); snapshot == nil {
		return nil, "", expired(revision)
	}
	return snapshot, from, nil
}

func expired(revision uint64) *apierrors.StatusError {
	return apierrors.NewResourceExpired(fmt.Sprintf("version %d is too old, and is forgotten; list again", revision))
}
