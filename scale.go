package kubevet

import (
	"errors"
	"fmt"
	"net/http"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/managedfields"

	"github.com/kubevet/kubevet/internal/extension"
	"github.com/kubevet/kubevet/types"
	"github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/autoscaling"
)

const scaleName = "scale"

// Scale answers a request to read the scale subresource of a stored object.
// To write it, pass the changed Scale and the stored object to
// [Cluster.Update] with Subresource("scale"), or use [Cluster.Patch] or
// [Cluster.Apply] with that option. The scaled object is the result's Parent.
func (c *Cluster) Scale(stored runtime.Object) (*autoscalingv1.Scale, error) {
	if isNil(stored) {
		return nil, errors.New("kubevet: Scale needs the stored object, and got nil")
	}
	s, err := c.scalable(stored)
	return s.scale, err
}

// scales reports whether a request goes to the scale subresource.
func scales(old runtime.Object, o options) bool {
	return o.subresource == scaleName && old != nil
}

func scaleRoute() route { return route{version: types.Scale(), gvk: types.Scale().GroupVersionKind()} }

// A scalable is a copy of a stored object, and its Scale.
type scalable struct {
	parent   runtime.Object
	replicas extension.Replicas // of the parent
	custom   bool               // the parent is a custom resource
	scale    *autoscalingv1.Scale
	owners   *managedfields.ScaleHandler
}

func (c *Cluster) scalable(stored runtime.Object) (s scalable, err error) {
	kind, err := c.route(stored, scaleName, &Result{})
	if err != nil {
		return s, err
	}
	if s.parent, err = c.readStored(kind, stored); err != nil {
		return s, err
	}
	if s.replicas, err = replicasOf(kind, s.parent); err != nil {
		return s, err
	}
	s.custom = kind.extended != nil
	meta := metaOf(s.parent)
	s.scale = &autoscalingv1.Scale{
		ObjectMeta: metav1.ObjectMeta{
			Name: meta.Name, Namespace: namespaceOf(meta.Namespace, metav1.NamespaceDefault, kind.strategy.Namespaced()),
			UID: meta.UID, ResourceVersion: meta.ResourceVersion, CreationTimestamp: meta.CreationTimestamp,
		},
		Spec:   autoscalingv1.ScaleSpec{Replicas: s.replicas.Wanted},
		Status: autoscalingv1.ScaleStatus{Replicas: s.replicas.Observed, Selector: s.replicas.Selector},
	}
	s.scale.SetGroupVersionKind(types.Scale().GroupVersionKind())
	s.owners = managedfields.NewScaleHandler(meta.ManagedFields, kind.gvk.GroupVersion(), s.replicas.Paths)
	return s, nil
}

// scaleToWrite returns a stored object, with the owners of its replicas in its Scale.
func (c *Cluster) scaleToWrite(stored runtime.Object) (scalable, error) {
	s, err := c.scalable(stored)
	if err != nil || len(metaOf(s.parent).ManagedFields) == 0 {
		return s, err
	}
	if s.scale.ManagedFields, err = s.owners.ToSubresource(); err != nil {
		return s, fmt.Errorf("kubevet: the managedFields of the old object cannot be read: %w", err)
	}
	return s, nil
}

// scaleTarget is the target of a patch of the scale subresource.
func (c *Cluster) scaleTarget(stored runtime.Object) (target, error) {
	s, err := c.scaleToWrite(stored)
	return target{route: scaleRoute(), kind: c.owned(scaleRoute()), live: s.scale}, err
}

// writeScale checks a Scale, and then updates the whole object with its replicas.
func (c *Cluster) writeScale(sent, old runtime.Object, o options) (Result, error) {
	var result Result
	s, err := c.scaleToWrite(old)
	if err != nil {
		return result, err
	}
	scale, err := c.readScale(sent, s.scale, o, &result)
	if err != nil {
		return result, err
	}
	// Of a custom resource, only the parent is checked.
	if errs := validation.Check(c.request, autoscaling.Scale, scale); len(errs) > 0 && !s.custom {
		return result, invalid(scaleRoute().gvk.GroupKind(), scale.Name, errs)
	}
	s.replicas.Set(scale.Spec.Replicas)
	if meta := metaOf(s.parent); len(meta.ManagedFields)+len(scale.ManagedFields) > 0 {
		if meta.ManagedFields, err = s.owners.ToParent(scale.ManagedFields); err != nil {
			return result, refusal(http.StatusBadRequest, metav1.StatusReasonBadRequest, "scale.managedFields", "metadata.managedFields", validation.Omitted, "%v", err)
		}
	}

	updated, err := c.write(s.parent, old, options{user: o.user, unknownFields: Ignore, applied: true})
	result.Warnings, result.Dropped = append(result.Warnings, updated.Warnings...), append(result.Dropped, updated.Dropped...)
	if err != nil {
		return result, err
	}
	s.scale.Spec, s.scale.ManagedFields = scale.Spec, nil
	if result.Parent, err = c.inFormOf(old, updated.Object, o); err == nil {
		result.Object, err = c.inFormOf(sent, s.scale, o)
	}
	return result, err
}

// readScale returns a copy of the Scale that was sent to replace live.
func (c *Cluster) readScale(sent runtime.Object, live *autoscalingv1.Scale, o options, result *Result) (*autoscalingv1.Scale, error) {
	kind := scaleRoute()
	if _, typed := sent.(*autoscalingv1.Scale); !typed && sent.GetObjectKind().GroupVersionKind() != kind.gvk {
		return nil, refusal(http.StatusBadRequest, metav1.StatusReasonBadRequest, "scale.kind", "kind", sent.GetObjectKind().GroupVersionKind().Kind,
			"the scale subresource takes a Scale of autoscaling/v1")
	}
	obj, err := c.decode(kind.version, sent, o, result)
	if err != nil {
		return nil, err
	}
	scale := obj.(*autoscalingv1.Scale)
	scale.TypeMeta = live.TypeMeta
	if err := identifyUpdate(&scale.ObjectMeta, &live.ObjectMeta, live.Namespace != "", o.patched); err != nil {
		return nil, err
	}
	if err := c.recordOwner(kind, scale, live, o); err != nil {
		return nil, err
	}
	return scale, nil
}
