package rest

import (
	"cmp"
	"context"
	"errors"
	"net/http"

	corev1 "k8s.io/api/core/v1"
	schedulingv1 "k8s.io/api/scheduling/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/managedfields"

	"github.com/kubevet/kubevet/admission"
)

// Admits reports whether the pipeline has admission plugins.
func (p *Pipeline) Admits() bool { return len(p.config.Admission) > 0 }

// attributes returns those of a request to the pipeline's plugins, or nil if it has none.
func (p *Pipeline) attributes(r *Request, operation admission.Operation, kind schema.GroupVersionKind, about *metav1.ObjectMeta) *admission.Attributes {
	if !p.Admits() {
		return nil
	}
	request := &admission.Attributes{
		Operation: operation, Kind: kind, Resource: r.Version.Resource(), Subresource: r.Subresource,
		Namespace: about.Namespace, Name: about.Name, User: r.User, DryRun: r.DryRun,
		Reader: r.Reader, Env: p.config.Base.Env(), API: p.config.API, Registry: p.Registry(), NameSuffix: p.config.NameSuffix,
	}
	if r.Version.Kind.GroupKind == namespaceKind {
		request.Namespace = about.Name
	}
	return request
}

// options returns those that plugins are shown, for which a patch is an update or a create.
func (r *Request) options(operation admission.Operation) runtime.Object {
	options := metav1.UpdateOptions{TypeMeta: optionsType("UpdateOptions"), FieldManager: r.FieldManager}
	if r.DryRun {
		options.DryRun = []string{metav1.DryRunAll}
	}
	switch r.UnknownFields {
	case Strict:
		options.FieldValidation = metav1.FieldValidationStrict
	case Ignore:
		options.FieldValidation = metav1.FieldValidationIgnore
	}
	if operation == admission.Update {
		return &options
	}
	options.Kind = "CreateOptions"
	return (*metav1.CreateOptions)(&options)
}

func optionsType(kind string) metav1.TypeMeta {
	return metav1.TypeMeta{APIVersion: metav1.SchemeGroupVersion.String(), Kind: kind}
}

// mutate returns the object as the mutating plugins leave it.
func (w *write) mutate(ctx context.Context, obj runtime.Object) (runtime.Object, error) {
	operation := admission.Update
	if w.live == nil {
		operation = admission.Create
	}
	if w.admission = w.attributes(&w.Request, operation, w.target.GVK, metaOf(obj)); w.admission == nil {
		return obj, nil
	}
	w.admission.Object, w.admission.OldObject, w.admission.Options = obj, w.live, w.options(operation)
	managers := metaOf(obj).ManagedFields
	if err := w.config.Admission.Mutate(ctx, w.admission); err != nil {
		return nil, err
	}
	obj = w.admission.Object
	if len(w.admission.Outcome().Mutations) == 0 {
		return obj, nil
	}
	meta := metaOf(obj)
	if err := managedfields.ValidateManagedFields(meta.ManagedFields); err != nil {
		meta.ManagedFields = managers
		w.warn("metadata.managedFields", "admission.managedFields", "admission has left them unreadable, so its changes to them are undone")
	}
	w.dropRepeatedOwners(meta)
	if w.Version.Kind.Namespaced && cmp.Or(meta.Namespace, w.admission.Namespace) != w.admission.Namespace {
		return nil, refusal(http.StatusBadRequest, "request.otherObject", "metadata.namespace", meta.Namespace,
			"admission cannot move an object from namespace %q to %q", w.admission.Namespace, meta.Namespace)
	}
	setNamespace(w.Version, meta, w.admission.Namespace)
	return obj, nil
}

// namespaceLabels lets a strategy see the namespace, which is known only under admission.
func namespaceLabels(ctx context.Context, request *admission.Attributes) func() (map[string]string, error) {
	return func() (map[string]string, error) {
		namespace, err := admission.Get[*corev1.Namespace](ctx, request, "", request.Namespace)
		if namespace == nil {
			return nil, cmp.Or[error](err, apierrors.NewNotFound(corev1.Resource("namespaces"), request.Namespace))
		}
		return namespace.Labels, nil
	}
}

// validate shows the accepted object to the validating plugins, or its Scale if that is what was written.
func (w *write) validate(ctx context.Context, obj runtime.Object) (err error) {
	if w.admission == nil {
		return nil
	}
	if w.Subresource == scaleSubresource {
		if obj, err = ScaleOf(w.Version, obj); err != nil {
			return err
		}
	}
	w.admission.Object, w.admission.Name = obj, metaOf(obj).Name
	return w.config.Admission.Validate(ctx, w.admission)
}

// Admit puts a request that no strategy judges before the plugins: a delete, whose
// options are the body, or a POST to a subresource, such as an Eviction. The
// request has the stored object as its Old. The result has the body as the plugins leave it.
func (p *Pipeline) Admit(ctx context.Context, r Request, body runtime.Object) (Result, error) {
	if _, err := r.Version.Check(p.config.API, ""); err != nil {
		return Result{}, refusalOf(err)
	}
	old, err := p.readStored(oldObject, r.Version, r.Old)
	if err != nil {
		return Result{}, err
	}
	request := p.attributes(&r, admission.Create, body.GetObjectKind().GroupVersionKind(), metaOf(old))
	if request == nil {
		return Result{Object: body}, nil
	}
	options, isDelete := body.(*metav1.DeleteOptions)
	if class, ok := old.(*schedulingv1.PriorityClass); ok && isSystemClass(class.Name) {
		why := errors.New("every cluster needs this class, so it cannot be deleted")
		return Result{}, withCause(apierrors.NewForbidden(request.Resource.GroupResource(), class.Name, why), "priorityClass.system", "metadata.name", class.Name, why.Error())
	}
	if isDelete {
		options = options.DeepCopy()
		options.TypeMeta = optionsType("DeleteOptions")
		request.Operation, request.Kind, request.OldObject, request.Options = admission.Delete, r.Version.GVK, old, options
	} else {
		request.Object, request.Options = body, r.options(admission.Create)
	}
	if err = p.config.Admission.Mutate(ctx, request); err == nil {
		err = p.config.Admission.Validate(ctx, request)
	}
	result := Result{Object: request.Object}
	result.add(request)
	return result, refusalOf(err)
}

// add gives a result what the plugins have said. The request may be nil.
func (r *Result) add(request *admission.Attributes) {
	if request != nil {
		outcome := request.Outcome()
		r.Warnings = append(r.Warnings, outcome.Warnings...)
		r.Mutations, r.Audit, r.Updated = outcome.Mutations, outcome.Audit, outcome.Updated
	}
}
