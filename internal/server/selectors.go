package server

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/internalversion"
	listvalidation "k8s.io/apimachinery/pkg/apis/meta/internalversion/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/internal/rest"
	"github.com/kubevet/kubevet/registry"
)

// A selector picks the objects that a list or a watch is about.
type selector struct {
	*Kinds
	version   *registry.Version
	namespace string
	labels    labels.Selector
	fields    fields.Selector
}

// selector also checks the other options of a list or a watch.
func (a *attempt) selector(opts metav1.ListOptions) (_ *selector, err error) {
	errs := listvalidation.ValidateListOptions(&internalversion.ListOptions{
		Watch: opts.Watch, ResourceVersion: opts.ResourceVersion, ResourceVersionMatch: opts.ResourceVersionMatch,
		Continue: opts.Continue, SendInitialEvents: opts.SendInitialEvents,
	}, true)
	if err := rest.InvalidOptions("ListOptions", errs); err != nil {
		return nil, err
	}
	if _, err := strconv.ParseUint(cmp.Or(opts.ResourceVersion, "0"), 10, 64); err != nil {
		return nil, apierrors.NewBadRequest(fmt.Sprintf("resourceVersion %q is not one that a list has returned", opts.ResourceVersion))
	}
	s := &selector{Kinds: a.Kinds, version: a.version, namespace: a.Namespace}
	if s.labels, err = labels.Parse(opts.LabelSelector); err != nil {
		return nil, apierrors.NewBadRequest(fmt.Sprintf("label selector %q: %v", opts.LabelSelector, err))
	}
	if s.fields, err = fields.ParseSelector(opts.FieldSelector); err != nil {
		return nil, apierrors.NewBadRequest(fmt.Sprintf("field selector %q: %v", opts.FieldSelector, err))
	}
	for _, term := range s.fields.Requirements() {
		if !a.version.Selectable(term.Field) {
			return nil, apierrors.NewBadRequest(fmt.Sprintf("%s cannot be selected by %s, only by %s", a.Resource.Resource, term.Field,
				strings.Join(append([]string{"metadata.name", "metadata.namespace"}, a.version.SelectableFields...), ", ")))
		}
	}
	return s, nil
}

// selected returns a copy of a stored object if it is selected, and else nil. The object may be nil.
func (s *selector) selected(stored runtime.Object) (*Object, error) {
	if stored == nil {
		return nil, nil
	}
	meta := metaOf(stored)
	if name, byName := s.fields.RequiresExactMatch("metadata.name"); byName && name != meta.Name ||
		s.namespace != "" && meta.Namespace != s.namespace || !s.labels.Matches(labels.Set(meta.Labels)) {
		return nil, nil
	}
	typed, err := s.read(s.version, "", stored)
	if err != nil {
		return nil, err
	}
	obj, err := s.pipeline.Unstructured(typed)
	if err != nil {
		return nil, err
	}
	values := fields.Set{}
	for _, term := range s.fields.Requirements() {
		values[term.Field] = s.version.FieldValue(obj.Object, term.Field)
	}
	if !s.fields.Matches(values) {
		return nil, nil
	}
	return obj, nil
}
