package fieldmanager

import (
	"cmp"
	"slices"
	"time"

	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/validation"
)

// A stamper puts the cluster's time on the entries that the field manager has
// just stamped from the host's clock.
type stamper struct {
	now    metav1.Time
	before []metav1.ManagedFieldsEntry
	since  time.Time
}

func newStamper(now metav1.Time, objects ...runtime.Object) stamper {
	s := stamper{now: now, since: time.Now().Truncate(time.Second)}
	for _, obj := range objects {
		s.before = append(s.before, accessor(obj).GetManagedFields()...)
	}
	return s
}

func (s stamper) stamp(obj runtime.Object) {
	entries := accessor(obj).GetManagedFields()
	if len(entries) == 0 {
		return
	}
	for i, entry := range entries {
		unchanged := func(was metav1.ManagedFieldsEntry) bool { return sameOwner(entry, was) && entry.Time.Equal(was.Time) }
		if entry.Time != nil && !entry.Time.Time.Before(s.since) && !slices.ContainsFunc(s.before, unchanged) {
			entries[i].Time = s.now.DeepCopy()
		}
	}
	slices.SortStableFunc(entries, func(a, b metav1.ManagedFieldsEntry) int {
		return cmp.Or(cmp.Compare(a.Operation, b.Operation), cmp.Compare(seconds(a.Time), seconds(b.Time)),
			cmp.Compare(a.Manager, b.Manager), cmp.Compare(a.APIVersion, b.APIVersion), cmp.Compare(a.Subresource, b.Subresource))
	})
	accessor(obj).SetManagedFields(entries)
}

func seconds(t *metav1.Time) int64 {
	if t == nil {
		return 0
	}
	return t.Unix()
}

func sameOwner(a, b metav1.ManagedFieldsEntry) bool {
	return a.Manager == b.Manager && a.Operation == b.Operation && a.APIVersion == b.APIVersion && a.Subresource == b.Subresource
}

// KeepTimes gives obj the entries of old if their times are all that tells the
// two objects apart, so that a write that changes nothing stores nothing new.
func KeepTimes(obj, old runtime.Object) {
	entries, before := accessor(obj).GetManagedFields(), accessor(old).GetManagedFields()
	if len(entries) == 0 || len(entries) != len(before) {
		return
	}
	for _, entry := range entries {
		if !slices.ContainsFunc(before, func(was metav1.ManagedFieldsEntry) bool {
			return sameOwner(entry, was) && equality.Semantic.DeepEqual(entry.FieldsV1, was.FieldsV1)
		}) {
			return
		}
	}
	accessor(obj).SetManagedFields(before)
	obj.GetObjectKind().SetGroupVersionKind(old.GetObjectKind().GroupVersionKind())
	if !validation.Equal(&obj, &old) {
		accessor(obj).SetManagedFields(entries)
	}
}
