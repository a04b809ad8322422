package core

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/podspec"
	. "github.com/kubevet/kubevet/validation"
)

// containerRestart checks a container's own restart policy, and the exceptions to it.
func containerRestart(c Cursor, container *corev1.Container) {
	rules := container.RestartPolicyRules
	OneOfIfSet(c.Field("restartPolicy"), container.RestartPolicy,
		corev1.ContainerRestartPolicyAlways, corev1.ContainerRestartPolicyOnFailure, corev1.ContainerRestartPolicyNever)
	if len(rules) == 0 {
		return
	}
	if container.RestartPolicy == nil {
		rulesNeedPolicy(c)
	}
	c = c.Field("restartPolicyRules")
	maxRestartItems(c, len(rules), 20)
	all := mayRestartAll(c, rules)
	for i := range rules {
		restartRule(c.Index(i), &rules[i], all)
	}
}

func initContainerRestart(c Cursor, container *corev1.Container) {
	rules := container.RestartPolicyRules
	if len(rules) > 0 && podspec.IsSidecar(container) && c.Since(featuregates.V1_35) {
		c.SetPrecedent(restartAllPrecedent)
	}
	switch {
	case c.Before(featuregates.V1_34):
		OneOfIfSet(c.Field("restartPolicy"), container.RestartPolicy, corev1.ContainerRestartPolicyAlways)
	case len(rules) > 0 && container.RestartPolicy == nil:
		if c.Since(featuregates.V1_35) {
			rulesNeedPolicy(c)
		}
	case len(rules) > 0 && podspec.IsSidecar(container) && !mayRestartAll(c, rules):
		c.Field("restartPolicyRules").Forbidden("container.sidecarRules", "a sidecar always restarts; its rules need the gate RestartAllContainersOnContainerExits")
	default:
		containerRestart(c, container)
	}
}

func rulesNeedPolicy(c Cursor) {
	c.Field("restartPolicy").Required("container.rulesNeedPolicy", "restartPolicyRules are exceptions to the container's own policy, so set one")
}

const restartAllPrecedent = "container.restartAll"

// mayRestartAll reports whether the action RestartAllContainers exists for this request.
func mayRestartAll(c Cursor, rules []corev1.ContainerRestartRule) bool {
	if c.Since(featuregates.V1_35) && slices.ContainsFunc(rules, restartsAll) {
		c.SetPrecedent(restartAllPrecedent)
	}
	return c.Enabled(featuregates.RestartAllContainersOnContainerExits) || c.HasPrecedent(restartAllPrecedent)
}

func restartsAll(rule corev1.ContainerRestartRule) bool {
	return rule.Action == corev1.ContainerRestartRuleActionRestartAllContainers
}

func restartRule(c Cursor, rule *corev1.ContainerRestartRule, mayRestartAll bool) {
	if mayRestartAll {
		OneOf(c.Field("action"), rule.Action, corev1.ContainerRestartRuleActionRestart, corev1.ContainerRestartRuleActionRestartAllContainers)
	} else {
		OneOf(c.Field("action"), rule.Action, corev1.ContainerRestartRuleActionRestart)
	}
	if c = c.Field("exitCodes"); Required(c, rule.ExitCodes) {
		OneOf(c.Field("operator"), rule.ExitCodes.Operator, corev1.ContainerRestartRuleOnExitCodesOpIn, corev1.ContainerRestartRuleOnExitCodesOpNotIn)
		maxRestartItems(c.Field("values"), len(rule.ExitCodes.Values), 255)
	}
}

func maxRestartItems(c Cursor, n, limit int) {
	if n > limit && c.Before(featuregates.V1_36) {
		c.Error(field.ErrorTypeTooLong, "maxItems", Omitted, "has %d items; the limit is %d", n, limit)
	} else {
		MaxItems(c, n, limit)
	}
}
