package apps

import (
	appsv1 "k8s.io/api/apps/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/pass"
	. "github.com/kubevet/kubevet/validation"
)

// StatefulSetTransition checks an update of a StatefulSet.
func StatefulSetTransition(c Cursor, set, old *appsv1.StatefulSet) {
	c, spec, was := c.Field("spec"), &set.Spec, &old.Spec
	if recreates(c, &spec.UpdateStrategy) && recreates(c, &was.UpdateStrategy) {
		notRolling(c.Field("updateStrategy"), &spec.UpdateStrategy)
	}
	// The pods of a set that was invalid in any way go unchecked.
	if req := c.Request(); !passes(req, statefulSetPods, spec, was) && passes(req, statefulSetPods, was, was) && passes(req, statefulSetSpec, was, was) {
		pass.Enforce(c, statefulSetPods, nil, spec, was)
	}

	if c.Since(featuregates.V1_37) {
		Immutable(c.Field("selector"), &spec.Selector, &was.Selector)
		Immutable(c.Field("serviceName"), &spec.ServiceName, &was.ServiceName)
		Immutable(c.Field("podManagementPolicy"), &spec.PodManagementPolicy, &was.PodManagementPolicy)
		Immutable(c.Field("volumeClaimTemplates"), &spec.VolumeClaimTemplates, &was.VolumeClaimTemplates)
	} else if now, before := fixedPart(c, spec), fixedPart(c, was); !Equal(&now, &before) {
		c.Forbidden("statefulSet.fixedFields", "this update changes %s, which cannot be changed; create the StatefulSet anew", Changes(c, &now, &before))
	}
}

func passes(req *Request, rules func(Cursor, *appsv1.StatefulSetSpec), spec, old *appsv1.StatefulSetSpec) bool {
	return len(CheckUpdate(*req, rules, nil, spec, old)) == 0
}

// fixedPart returns the fields of a spec that cannot change.
func fixedPart(c Cursor, spec *appsv1.StatefulSetSpec) appsv1.StatefulSetSpec {
	fixed := appsv1.StatefulSetSpec{
		Selector: spec.Selector, ServiceName: spec.ServiceName,
		PodManagementPolicy: spec.PodManagementPolicy, VolumeClaimTemplates: spec.VolumeClaimTemplates,
	}
	if c.Before(featuregates.V1_33) {
		fixed.RevisionHistoryLimit = spec.RevisionHistoryLimit
	}
	return fixed
}
