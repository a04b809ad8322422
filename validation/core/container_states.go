package core

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	v1 "github.com/kubevet/kubevet/types/core/v1"
	. "github.com/kubevet/kubevet/validation"
)

// containerStatesTransition checks that no container comes back to life unless
// its restart policy lets it. The cursor is at the pod's status.
func containerStatesTransition(c Cursor, pod, old *corev1.Pod) {
	spec, now, before := &old.Spec, &pod.Status, &old.Status
	if c.Enabled(featuregates.RestartAllContainersOnContainerExits) && mayRestartAll(spec) {
		return
	}
	staysEnded(c.Field("containerStatuses"), now.ContainerStatuses, before.ContainerStatuses, spec.Containers, spec.RestartPolicy)
	staysEnded(c.Field("initContainerStatuses"), now.InitContainerStatuses, before.InitContainerStatuses, spec.InitContainers, spec.RestartPolicy)
	staysEnded(c.Field("ephemeralContainerStatuses"), now.EphemeralContainerStatuses, before.EphemeralContainerStatuses, nil, corev1.RestartPolicyNever)
}

func mayRestartAll(spec *corev1.PodSpec) bool {
	for container := range v1.AllContainers(spec) {
		for _, rule := range container.RestartPolicyRules {
			if rule.Action == corev1.ContainerRestartRuleActionRestartAllContainers {
				return true
			}
		}
	}
	return false
}

func staysEnded(c Cursor, statuses, old []corev1.ContainerStatus, containers []corev1.Container, policy corev1.RestartPolicy) {
	var alive Seen[string]
	for i := range statuses {
		if statuses[i].State.Terminated == nil {
			alive.Add(statuses[i].Name)
		}
	}
	var byName map[string]*corev1.Container
	for i := range old {
		ended := old[i].State.Terminated
		if ended == nil || !alive.Has(old[i].Name) {
			continue
		}
		if byName == nil {
			byName = containersByName(containers)
		}
		if !restarts(c, byName[old[i].Name], policy, ended.ExitCode) {
			c.Index(i).Field("state").Forbidden("container.staysEnded", "container %q has ended, and its restart policy does not start it again", old[i].Name)
		}
	}
}

// restarts reports whether a container, which may be unknown, runs again after an exit.
func restarts(c Cursor, container *corev1.Container, policy corev1.RestartPolicy, exitCode int32) bool {
	switch {
	case container == nil || container.RestartPolicy == nil:
	case c.Enabled(featuregates.ContainerRestartRules):
		policy = corev1.RestartPolicy(*container.RestartPolicy)
		for _, rule := range container.RestartPolicyRules {
			if codes := rule.ExitCodes; codes != nil && slices.Contains(codes.Values, exitCode) == (codes.Operator == corev1.ContainerRestartRuleOnExitCodesOpIn) {
				return true
			}
		}
	case v1.IsSidecar(container):
		return true
	}
	return policy == corev1.RestartPolicyAlways || policy == corev1.RestartPolicyOnFailure && exitCode != 0
}
