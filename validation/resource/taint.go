package resource

import (
	resourcev1 "k8s.io/api/resource/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// DeviceTaintRule checks a rule that taints devices, apart from its status.
func DeviceTaintRule(c Cursor, rule *resourcev1.DeviceTaintRule) {
	if c.Creating() {
		ObjectName(c, &rule.ObjectMeta, DNSSubdomain)
	}
	c = c.Field("spec")
	if selector := rule.Spec.DeviceSelector; selector != nil {
		c := c.Field("deviceSelector")
		if selector.Driver != nil {
			driverName(c.Field("driver"), *selector.Driver)
		}
		if selector.Pool != nil {
			poolName(c.Field("pool"), *selector.Pool)
		}
		IsIfSet(c.Field("device"), selector.Device, DNSLabel)
	}

	c, taint := c.Field("taint"), &rule.Spec.Taint
	taintLabel(c, taint)
	if c.Since(featuregates.V1_35) {
		c = c.Ratchet() // the effect may be one that a later release knows
	}
	taintEffect(c.Field("effect"), taint.Effect)
}

// DeviceTaintRuleStatus checks the status of a rule that taints devices.
func DeviceTaintRuleStatus(c Cursor, rule *resourcev1.DeviceTaintRule) {
	c, conditions := c.Field("status").Field("conditions"), rule.Status.Conditions
	MaxItems(c, len(conditions), resourcev1.DeviceTaintRuleStatusMaxConditions)
	Conditions(c, conditions)
}

// taints checks the taints of a device. Since 1.35 the server's own rules pass
// over those that an update keeps, which leaves only the markers.
func taints(c Cursor, list []resourcev1.DeviceTaint, kept bool) {
	limit := resourcev1.DeviceTaintsMaxLength
	if c.Before(featuregates.V1_35) {
		limit = 4
	}
	walked := !kept && fits(c, len(list), limit)
	for i := range list {
		if c := c.Index(i); walked {
			taintLabel(c, &list[i])
			taintEffect(marked(c.Field("effect")), list[i].Effect)
		} else if byMarkers(c) {
			taintEffect(markerOnly(c.Field("effect")), list[i].Effect)
		}
	}
}

func taintLabel(c Cursor, taint *resourcev1.DeviceTaint) {
	Is(c.Field("key"), taint.Key, LabelKey)
	Is(c.Field("value"), taint.Value, LabelValue)
}

func taintEffect(c Cursor, effect resourcev1.DeviceTaintEffect) {
	RequiredOneOf(c, effect, effects(c)...)
}

var allEffects = []resourcev1.DeviceTaintEffect{
	resourcev1.DeviceTaintEffectNoSchedule, resourcev1.DeviceTaintEffectNoExecute, resourcev1.DeviceTaintEffectNone,
}

func effects(c Cursor) []resourcev1.DeviceTaintEffect {
	if c.Before(featuregates.V1_35) {
		return allEffects[:2]
	}
	return allEffects
}

// tolerations checks those of a request. The server does not enforce the
// documented limit on their number.
func tolerations(c Cursor, list []resourcev1.DeviceToleration) {
	for i := range list {
		c, toleration := c.Index(i), &list[i]
		markedToleration(marked(c), toleration)
		switch value := c.Field("value"); {
		case toleration.Operator == resourcev1.DeviceTolerationOpEqual:
			Is(value, toleration.Value, LabelValue)
		case toleration.Operator == resourcev1.DeviceTolerationOpExists && toleration.Value != "":
			value.Invalid("resourceClaim.tolerationValue", toleration.Value, "operator Exists matches any value; leave it out, or use Equal")
		}
	}
}

// markedToleration is the part of a toleration's rules that markers state.
func markedToleration(c Cursor, toleration *resourcev1.DeviceToleration) {
	IsOrEmpty(c.Field("key"), toleration.Key, LabelKey)
	RequiredOneOf(c.Field("operator"), toleration.Operator, resourcev1.DeviceTolerationOpEqual, resourcev1.DeviceTolerationOpExists)
	// The markers of 1.35 forget that the effect is optional.
	if toleration.Effect != "" || markersAlone(c) {
		OneOf(c.Field("effect"), toleration.Effect, effects(c)...)
	}
}
