package store

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/internalversion"
	listvalidation "k8s.io/apimachinery/pkg/apis/meta/internalversion/validation"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/fields"
	"k8s.io/apimachinery/pkg/labels"
)

// Selectable reports whether the server can select the resource's objects by a field.
func (r Resource) Selectable(field string) bool {
	return field == "metadata.name" || field == "metadata.namespace" || slices.Contains(r.selectable, field)
}

// checkListOptions fails for those of a list or a watch that the server refuses, selectors aside.
func checkListOptions(opts metav1.ListOptions) error {
	errs := listvalidation.ValidateListOptions(&internalversion.ListOptions{
		Watch: opts.Watch, ResourceVersion: opts.ResourceVersion, ResourceVersionMatch: opts.ResourceVersionMatch,
		Continue: opts.Continue, SendInitialEvents: opts.SendInitialEvents,
	}, true)
	switch version, err := strconv.ParseUint(cmp.Or(opts.ResourceVersion, "0"), 10, 64); {
	case len(errs) > 0:
		return invalidOptions("ListOptions", errs)
	case err != nil:
		return apierrors.NewBadRequest(fmt.Sprintf("resourceVersion %q is not one that a list has returned", opts.ResourceVersion))
	case opts.Continue != "" && !strings.HasPrefix(opts.Continue, continuePrefix):
		return apierrors.NewBadRequest(fmt.Sprintf("the continue token %q is not one that a list has returned", opts.Continue))
	case opts.Continue != "" && version != 0:
		return apierrors.NewBadRequest("a list takes a continue token or a resourceVersion, not both")
	}
	return nil
}

// selector returns the test for the objects that a list or a watch is about.
func (r Request) selector(opts metav1.ListOptions) (func(*Object) bool, error) {
	if err := checkListOptions(opts); err != nil {
		return nil, err
	}
	byLabel, err := labels.Parse(opts.LabelSelector)
	if err != nil {
		return nil, apierrors.NewBadRequest(fmt.Sprintf("label selector %q: %v", opts.LabelSelector, err))
	}
	byField, err := fields.ParseSelector(opts.FieldSelector)
	if err != nil {
		return nil, apierrors.NewBadRequest(fmt.Sprintf("field selector %q: %v", opts.FieldSelector, err))
	}
	named := byField.Requirements()
	for _, term := range named {
		if !r.Resource.Selectable(term.Field) {
			return nil, apierrors.NewBadRequest(fmt.Sprintf("%s cannot be selected by %s, only by %s", r.Resource.Plural, term.Field,
				strings.Join(append([]string{"metadata.name", "metadata.namespace"}, r.Resource.selectable...), ", ")))
		}
	}
	return func(obj *Object) bool {
		if r.Namespace != "" && obj.GetNamespace() != r.Namespace || r.Among != nil && !r.Among.Has(keyOf(obj)) {
			return false
		}
		values := fields.Set{}
		for _, term := range named {
			values[term.Field] = r.Resource.fieldValue(obj, term.Field)
		}
		return byLabel.Matches(labels.Set(obj.GetLabels())) && byField.Matches(values)
	}, nil
}

// fieldValue knows the names that are not paths, and the zero values that JSON leaves out.
func (r Resource) fieldValue(obj *Object, name string) string {
	if !r.custom {
		switch name {
		case "source":
			return cmp.Or(text(obj, "source.component"), text(obj, "reportingComponent"))
		case "status.successful":
			return cmp.Or(text(obj, "status.succeeded"), "0")
		case "spec.unschedulable", "spec.hostNetwork":
			return cmp.Or(text(obj, name), "false")
		}
	}
	return text(obj, name)
}

// text returns the scalar at a dotted path, or "".
func text(obj *Object, path string) string {
	if value, _, _ := unstructured.NestedFieldNoCopy(obj.Object, strings.Split(path, ".")...); value != nil {
		return fmt.Sprint(value)
	}
	return ""
}
