package core

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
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
		c.Field("restartPolicy").Required("container.rulesNeedPolicy", "restartPolicyRules are exceptions to the container's own policy, so set one")
	}
	c = c.Field("restartPolicyRules")
	MaxItems(c, len(rules), 20)
	for i := range rules {
		restartRule(c.Index(i), &rules[i])
	}
}

func restartRule(c Cursor, rule *corev1.ContainerRestartRule) {
	const restart, restartAll = corev1.ContainerRestartRuleActionRestart, corev1.ContainerRestartRuleActionRestartAllContainers
	switch action := c.Field("action"); {
	case c.Enabled(featuregates.RestartAllContainersOnContainerExits):
		OneOf(action, rule.Action, restart, restartAll)
	case rule.Action == restartAll && c.Since(featuregates.V1_35):
		OneOf(action.Waive("container.restartAll"), rule.Action, restart)
	default:
		OneOf(action, rule.Action, restart)
	}
	if c = c.Field("exitCodes"); Required(c, rule.ExitCodes) {
		OneOf(c.Field("operator"), rule.ExitCodes.Operator, corev1.ContainerRestartRuleOnExitCodesOpIn, corev1.ContainerRestartRuleOnExitCodesOpNotIn)
		MaxItems(c.Field("values"), len(rule.ExitCodes.Values), 255)
	}
}

// resizePolicy checks whether a container restarts when it is resized. Only a
// repeat has its item's index in the server's path.
func resizePolicy(c Cursor, policies []corev1.ContainerResizePolicy, spec *corev1.PodSpec) {
	if len(policies) == 0 {
		return
	}
	var names Seen[corev1.ResourceName]
	for i, policy := range policies {
		names.Unique(c.Index(i), policy.ResourceName)
		RequiredOneOf(c, policy.ResourceName, corev1.ResourceCPU, corev1.ResourceMemory)
		RequiredOneOf(c, policy.RestartPolicy, corev1.NotRequired, corev1.RestartContainer)
		if spec.RestartPolicy == corev1.RestartPolicyNever && policy.RestartPolicy != corev1.NotRequired {
			c.Invalid("container.resizeRestart", string(policy.RestartPolicy), "the pod's restartPolicy is Never, so a resize cannot restart a container; use NotRequired")
		}
	}
}

func initResizePolicy(c Cursor, container *corev1.Container) {
	if len(container.ResizePolicy) > 0 && c.Before(featuregates.V1_33) {
		c.Invalid("container.initResizePolicy", Omitted, "before 1.33 an init container cannot be resized")
	}
}
