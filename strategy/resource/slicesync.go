package resource

import (
	"slices"
	"time"

	resourcev1 "k8s.io/api/resource/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// SliceUpToDate reports whether a stored slice already has the spec that a driver
// wants, as far as a server with these gates can store it. The fields that the
// server would drop do not count. Neither does a timeAdded that desired leaves
// to the server, or that differs by less than the second that storing rounds off.
func SliceUpToDate(gates featuregates.Set, desired, stored *resourcev1.ResourceSlice) bool {
	if stored == nil {
		return false
	}
	update := SliceUpdate(desired, stored)
	ResourceSlice.Prepare(Request{Gates: gates}, update, stored)
	return Equal(&update.Spec, &stored.Spec)
}

// SliceUpdate returns the object to send to give a stored slice the spec of
// desired. A taint that the device already has keeps its timeAdded, unless
// desired names another: tolerations count their seconds from it, and the
// server would start the count again. If stored is nil, the result is a copy of
// desired, to create. The arguments are not changed.
func SliceUpdate(desired, stored *resourcev1.ResourceSlice) *resourcev1.ResourceSlice {
	if stored == nil {
		return desired.DeepCopy()
	}
	update := &resourcev1.ResourceSlice{TypeMeta: stored.TypeMeta, ObjectMeta: *stored.ObjectMeta.DeepCopy(), Spec: *desired.Spec.DeepCopy()}
	had := make(map[string][]resourcev1.DeviceTaint, len(stored.Spec.Devices))
	for i := range stored.Spec.Devices {
		had[stored.Spec.Devices[i].Name] = stored.Spec.Devices[i].Taints
	}
	for i := range update.Spec.Devices {
		device := &update.Spec.Devices[i]
		keepTimesAdded(device.Taints, slices.Clone(had[device.Name]))
	}
	return update
}

// keepTimesAdded uses up old, so that taints that are alike each keep their own time.
func keepTimesAdded(taints, old []resourcev1.DeviceTaint) {
	for i := range taints {
		taint := &taints[i]
		at := slices.IndexFunc(old, func(was resourcev1.DeviceTaint) bool {
			return was.Key == taint.Key && was.Value == taint.Value && was.Effect == taint.Effect &&
				(taint.TimeAdded == nil || was.TimeAdded != nil && taint.TimeAdded.Sub(was.TimeAdded.Time).Abs() < time.Second)
		})
		if at >= 0 {
			taint.TimeAdded = old[at].TimeAdded.DeepCopy()
			old = slices.Delete(old, at, at+1)
		}
	}
}
