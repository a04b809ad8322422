package store

import (
	"cmp"
	"errors"
	"fmt"
	"net/http"
	"strconv"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"sigs.k8s.io/yaml"

	"github.com/kubevet/kubevet"
)

// Create answers a POST. To a subresource, the request has to name the object.
func (s *Store) Create(r Request, sent runtime.Object, opts metav1.CreateOptions) (*Object, error) {
	w := writeOptions{dryRun: len(opts.DryRun) > 0, manager: opts.FieldManager, validation: opts.FieldValidation}
	return s.locked(r, func(r Request) (*Object, error) {
		if err := invalidOptions("CreateOptions", metavalidation.ValidateCreateOptions(&opts)); err != nil {
			return nil, err
		}
		if r.Subresource != "" {
			return s.post(r, sent, w)
		}
		obj, err := r.body(sent)
		if err != nil {
			return nil, err
		}
		return s.create(r, obj, w)
	})
}

func (s *Store) create(r Request, obj *Object, w writeOptions) (*Object, error) {
	const nameAttempts = 8
	for attempt := 1; ; attempt++ {
		result, err := s.cluster.Create(obj, w.forCluster(r)...)
		if version, _ := strconv.ParseUint(obj.GetResourceVersion(), 10, 64); err == nil && version != 0 && !w.dryRun {
			return nil, statusError(http.StatusInternalServerError, metav1.StatusReasonUnknown,
				"a new object has no resourceVersion yet; clear it, or update the object that has it")
		}
		created, err := s.conclude(r, result, err, nil, w)
		if err == nil && w.dryRun {
			created.SetResourceVersion(obj.GetResourceVersion()) // only storing it would object
		}
		if !apierrors.IsAlreadyExists(err) || obj.GetName() != "" || attempt == nameAttempts {
			return created, err
		}
	}
}

// Update answers a PUT.
func (s *Store) Update(r Request, sent runtime.Object, opts metav1.UpdateOptions) (*Object, error) {
	w := writeOptions{dryRun: len(opts.DryRun) > 0, manager: opts.FieldManager, validation: opts.FieldValidation}
	return s.locked(r, func(r Request) (*Object, error) {
		if err := cmp.Or(invalidOptions("UpdateOptions", metavalidation.ValidateUpdateOptions(&opts)), s.checkView(r)); err != nil {
			return nil, err
		}
		obj, err := r.body(sent)
		if err != nil {
			return nil, err
		}
		r.Name = cmp.Or(r.Name, obj.GetName())
		old, err := s.read(r)
		if apierrors.IsNotFound(err) && r.Subresource == "" && r.Resource.has(createsOnUpdate) {
			if obj.GetUID() != "" {
				return nil, apierrors.NewConflict(r.Resource.GroupResource(), r.Name, errors.New("the object with this uid is gone"))
			}
			obj.SetResourceVersion("")
			return s.create(r, obj, w)
		} else if err != nil {
			return nil, err
		}
		if r.needsVersion() && !hasVersion(obj) {
			return nil, r.versionMissing()
		}
		result, err := s.cluster.Update(obj, old, w.forCluster(r)...)
		return s.conclude(r, result, err, old, w)
	})
}

// Patch answers a PATCH, which may be an apply.
func (s *Store) Patch(r Request, patchType types.PatchType, data []byte, opts metav1.PatchOptions) (*Object, error) {
	w := writeOptions{dryRun: len(opts.DryRun) > 0, manager: opts.FieldManager, validation: opts.FieldValidation, force: opts.Force != nil && *opts.Force}
	return s.locked(r, func(r Request) (*Object, error) {
		if err := cmp.Or(invalidOptions("PatchOptions", metavalidation.ValidatePatchOptions(&opts, patchType)), s.checkView(r)); err != nil {
			return nil, err
		}
		old, err := s.read(r)
		if apierrors.IsNotFound(err) && patchType == types.ApplyPatchType && r.Subresource == "" {
			return s.applyNew(r, data, w)
		} else if err != nil {
			return nil, err
		}
		if r.needsVersion() && erasesVersion(old, patchType, data) {
			return nil, r.versionMissing()
		}
		result, err := s.cluster.Patch(old, patchType, data, w.forCluster(r)...)
		return s.conclude(r, result, err, old, w)
	})
}

func (s *Store) applyNew(r Request, data []byte, w writeOptions) (*Object, error) {
	config := &Object{}
	data, err := yaml.YAMLToJSON(data)
	if err == nil {
		err = config.UnmarshalJSON(data)
	}
	if err != nil {
		return nil, apierrors.NewBadRequest(fmt.Sprintf("the applied configuration is not an object with an apiVersion and a kind: %v", err))
	}
	if config, err = r.body(config); err != nil {
		return nil, err
	}
	result, err := s.cluster.Apply(config, nil, w.forCluster(r)...)
	return s.conclude(r, result, err, nil, w)
}

// conclude keeps what the cluster has accepted in place of old, which is nil for a new object.
func (s *Store) conclude(r Request, result kubevet.Result, err error, old *Object, w writeOptions) (*Object, error) {
	s.warnings = append(s.warnings, result.Warnings...)
	if err != nil {
		return nil, withDetails(err, r)
	}
	obj := cmp.Or(result.Parent, result.Object).(*Object)
	if r.Resource.is(serviceKind) {
		if obj, err = s.services.complete(obj, old); err != nil {
			return nil, err
		}
	}
	switch {
	case old == nil && s.objects[r.Resource.shelf][keyOf(obj)] != nil:
		return nil, apierrors.NewAlreadyExists(r.Resource.GroupResource(), obj.GetName())
	case w.dryRun:
	case old != nil && finalized(r.Resource, obj, old):
		s.remove(r.Resource, old)
	default:
		if obj, err = s.put(r.Resource, obj, old); err != nil {
			return nil, err
		}
	}
	return s.view(r, obj)
}
