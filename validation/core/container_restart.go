package core

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/featuregates"
	v1 "github.com/kubevet/kubevet/types/core/v1"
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
	switch rules := container.RestartPolicyRules; {
	case c.Before(featuregates.V1_34):
		OneOfIfSet(c.Field("restartPolicy"), container.RestartPolicy, corev1.ContainerRestartPolicyAlways)
	case len(rules) > 0 && container.RestartPolicy == nil:
		rulesNeedPolicy(c)
	case len(rules) > 0 && v1.IsSidecar(container) && !mayRestartAll(c, rules):
		c.Field("restartPolicyRules").Forbidden("container.sidecarRules", "a sidecar always restarts; its rules need the gate RestartAllContainersOnContainerExits")
	default:
		containerRestart(c, container)
	}
}

func rulesNeedPolicy(c Cursor) {
	c.Field("restartPolicy").Required("container.rulesNeedPolicy", "restartPolicyRules are exceptions to the container's own policy, so set one")
}

// mayRestartAll reports whether the action RestartAllContainers exists for this request.
func mayRestartAll(c Cursor, rules []corev1.ContainerRestartRule) bool {
	const precedent = "container.restartAll"
	if c.Since(featuregates.V1_35) && slices.ContainsFunc(rules, restartsAll) {
		c.SetPrecedent(precedent)
	}
	return c.Enabled(featuregates.RestartAllContainersOnContainerExits) || c.HasPrecedent(precedent)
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
	if len(container.ResizePolicy) == 0 {
		return
	}
	const precedent = "container.sidecarResizePolicy"
	sidecar := v1.IsSidecar(container)
	if sidecar && c.Since(featuregates.V1_32) {
		c.SetPrecedent(precedent)
	}
	if (c.Before(featuregates.V1_33) || !c.Enabled(featuregates.InPlacePodVerticalScaling)) && !c.HasPrecedent(precedent) {
		c.Invalid("container.initResizePolicy", Omitted, "an init container can have this since 1.33, with the gate InPlacePodVerticalScaling on")
	}
	for i, policy := range container.ResizePolicy {
		if policy.RestartPolicy == corev1.RestartContainer && !sidecar && c.Since(featuregates.V1_36) {
			c.Index(i).Field("restartPolicy").Waive("container.initResizeRestart").
				Invalid("container.initResizeRestart", string(policy.RestartPolicy), "only a sidecar can restart on a resize; use NotRequired")
		}
	}
}
