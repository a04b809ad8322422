package apps

import (
	"strings"

	appsv1 "k8s.io/api/apps/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/core"
	"github.com/kubevet/kubevet/validation/internal/workload"
)

// DaemonSet checks a DaemonSet.
func DaemonSet(c Cursor, set *appsv1.DaemonSet) {
	if c.Creating() || c.Before(featuregates.V1_34) {
		ObjectName(c, &set.ObjectMeta, DNSSubdomain)
	}
	c, spec := c.Field("spec"), &set.Spec
	NonNegative(c.Field("minReadySeconds"), spec.MinReadySeconds)
	NonNegativeIfSet(c.Field("revisionHistoryLimit"), spec.RevisionHistoryLimit)
	LabelSelectorShape(c.Field("selector"), spec.Selector)
	LabelSelectorValues(c.Field("selector").Waive("daemonSet.selectorValues"), spec.Selector)
	workload.NarrowSelector(c.Field("selector"), spec.Selector)
	if workload.ValidSelector(spec.Selector) {
		workload.Selected(c.Field("template"), spec.Selector, spec.Template.Labels)
	}
	core.PodTemplateSpec(c.Field("template"), &spec.Template)
	workload.LongRunning(c.Field("template"), &spec.Template)
	daemonSetStrategy(c.Field("updateStrategy"), &spec.UpdateStrategy)

	// The annotation stands for a field of the retired versions.
	if generation := set.Annotations[appsv1.DeprecatedTemplateGeneration]; strings.HasPrefix(generation, "-") {
		c.Field("templateGeneration").Invalid("daemonSet.templateGeneration", generation, "the annotation %s has to be 0 or more", appsv1.DeprecatedTemplateGeneration)
	}
}

func daemonSetStrategy(c Cursor, strategy *appsv1.DaemonSetUpdateStrategy) {
	OneOf(c, strategy.Type, appsv1.RollingUpdateDaemonSetStrategyType, appsv1.OnDeleteDaemonSetStrategyType)
	c, rolling := c.Field("rollingUpdate"), strategy.RollingUpdate
	if strategy.Type != appsv1.RollingUpdateDaemonSetStrategyType || !Required(c, rolling) {
		return
	}
	unavailable, surge := workload.SomePods(c.Field("maxUnavailable"), rolling.MaxUnavailable), workload.SomePods(c.Field("maxSurge"), rolling.MaxSurge)
	switch Count(unavailable != 0, surge != 0) {
	case 0:
		c.Field("maxUnavailable").Required("daemonSet.stuckRollout", "with maxSurge 0 as well, no pod could ever be replaced; raise one of them")
	case 2:
		c.Field("maxSurge").Invalid("daemonSet.surgeOrStop", rolling.MaxSurge.String(), "a new pod starts either before or after the old one stops; to surge, set maxUnavailable to 0")
	}
}

// DaemonSetTransition checks an update of a DaemonSet.
func DaemonSetTransition(c Cursor, set, old *appsv1.DaemonSet) {
	Immutable(c.Field("spec").Field("selector"), &set.Spec.Selector, &old.Spec.Selector)
}

// DaemonSetStatus checks the status of a DaemonSet.
func DaemonSetStatus(c Cursor, set *appsv1.DaemonSet) {
	c, status := c.Field("status"), &set.Status
	NonNegative(c.Field("observedGeneration"), status.ObservedGeneration)
	NonNegative(c.Field("currentNumberScheduled"), status.CurrentNumberScheduled)
	NonNegative(c.Field("desiredNumberScheduled"), status.DesiredNumberScheduled)
	NonNegative(c.Field("updatedNumberScheduled"), status.UpdatedNumberScheduled)
	NonNegative(c.Field("numberMisscheduled"), status.NumberMisscheduled)
	NonNegative(c.Field("numberReady"), status.NumberReady)
	NonNegative(c.Field("numberAvailable"), status.NumberAvailable)
	NonNegative(c.Field("numberUnavailable"), status.NumberUnavailable)
	NonNegativeIfSet(c.Field("collisionCount"), status.CollisionCount)
}

// DaemonSetStatusTransition checks an update of a DaemonSet's status.
func DaemonSetStatusTransition(c Cursor, set, old *appsv1.DaemonSet) {
	collisionsStay(c, set.Status.CollisionCount, old.Status.CollisionCount)
}
