package resource

import (
	resourcev1 "k8s.io/api/resource/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy"
	v1 "github.com/kubevet/kubevet/types/resource/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/resource"
)

// DeviceTaintRule is the strategy of a DeviceTaintRule.
var DeviceTaintRule = &strategy.Strategy[resourcev1.DeviceTaintRule]{
	ClusterScoped: true,
	Default:       v1.DefaultDeviceTaintRule,
	Status: &strategy.Status[resourcev1.DeviceTaintRule]{
		Copy:         func(to, from *resourcev1.DeviceTaintRule) { to.Status = from.Status },
		KeepMetadata: true,
		Rules:        rules.DeviceTaintRuleStatus,
	},
	PrepareUpdate: restampTaint,
	Generation:    func(rule, old *resourcev1.DeviceTaintRule) bool { return !Equal(&rule.Spec, &old.Spec) },
	Rules:         rules.DeviceTaintRule,
}

// restampTaint starts the clock again when the effect changes, unless the update
// brings a time of its own. Tolerations count their seconds from it.
func restampTaint(c Cursor, rule, old *resourcev1.DeviceTaintRule) {
	taint, was := &rule.Spec.Taint, &old.Spec.Taint
	if c.Since(featuregates.V1_36) && taint.Effect != was.Effect && taint.TimeAdded.Equal(was.TimeAdded) {
		taint.TimeAdded = new(c.Request().Env().Now())
	}
}
