package strategy

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/internal/pass"
	"github.com/kubevet/kubevet/validation"
)

func metaOf[T any](obj *T) *metav1.ObjectMeta {
	return any(obj).(metav1.ObjectMetaAccessor).GetObjectMeta().(*metav1.ObjectMeta)
}

// prepare reports whether the request goes on.
func (s *Strategy[T]) prepare(c validation.Cursor, steps *Subresource[T], obj, old *T) bool {
	s.reset(c, steps, obj, old)
	changedAsSent := s.GenerationAsSent && old != nil && steps.Generation != nil && steps.Generation(obj, old)
	if s.Gates != nil {
		pass.Prune(c, s.Gates, obj, old)
	}
	meta := metaOf(obj)
	if old == nil {
		if s.PrepareCreate != nil {
			s.PrepareCreate(c, obj)
		}
		if s.Generation != nil {
			meta.Generation = 1
		}
		return c.ErrorCount() == 0
	}

	meta.Generation = metaOf(old).Generation
	if steps.PrepareUpdate != nil {
		steps.PrepareUpdate(c, obj, old)
	}
	if changedAsSent || !s.GenerationAsSent && steps.Generation != nil && steps.Generation(obj, old) {
		meta.Generation++
	}
	keepIdentity(meta, metaOf(old))
	return c.ErrorCount() == 0
}

// reset undoes what a write to one part of the object says about the others.
func (s *Strategy[T]) reset(c validation.Cursor, steps *Subresource[T], obj, old *T) {
	switch status := s.Status; {
	case steps.Reset != nil:
		steps.Reset(obj, old)
	case status == nil:
	case c.Request().Subresource == statusName:
		sent := *obj
		*obj = *old
		if original, ok := any(old).(interface{ DeepCopyInto(*T) }); ok {
			original.DeepCopyInto(obj) // some gated fields are dropped even from what old had
		}
		status.Copy(obj, &sent)
		*metaOf(obj) = *metaOf(&sent)
		if status.KeepMetadata {
			metav1.ResetObjectMetaForStatus(metaOf(obj), metaOf(old))
		}
	case status.Open != nil && status.Open(c):
	case old != nil:
		status.Copy(obj, old)
	case status.Clear != nil:
		status.Clear(c, obj)
	case !status.SetOnCreate:
		status.Copy(obj, &status.empty)
	}
}

// keepIdentity carries over the metadata that the server owns.
func keepIdentity(meta, old *metav1.ObjectMeta) {
	if meta.UID == "" {
		meta.UID = old.UID
	}
	if !old.CreationTimestamp.IsZero() {
		meta.CreationTimestamp = old.CreationTimestamp
	}
	if !old.DeletionTimestamp.IsZero() {
		meta.DeletionTimestamp = old.DeletionTimestamp
	}
	if meta.DeletionGracePeriodSeconds == nil {
		meta.DeletionGracePeriodSeconds = old.DeletionGracePeriodSeconds
	}
}

// validate reports whether the object is accepted.
func (s *Strategy[T]) validate(c validation.Cursor, steps *Subresource[T], obj, old *T) bool {
	pass.Enforce(c, steps.Rules, steps.Transition, obj, old)
	if s.MetadataLast && old == nil && c.ErrorCount() > 0 {
		return false
	}

	meta, at := metaOf(obj), c.Field("metadata")
	validation.ObjectMeta(at, meta, !s.ClusterScoped)
	if !s.AnyFinalizer && !steps.AnyFinalizer {
		for i, name := range meta.Finalizers {
			validation.FinalizerDomain(at.Field("finalizers").Index(i), name)
		}
	}
	if old != nil {
		validation.ObjectMetaTransition(at, meta, metaOf(old))
	}
	// Whatever a kind's own rules allow, the name has to fit into a URL.
	if old != nil || c.ErrorCount() == 0 {
		validation.ObjectName(c, meta, validation.PathSegment)
	}
	return c.ErrorCount() == 0
}
