package core

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/podspec"
	. "github.com/kubevet/kubevet/validation"
)

// containerStatesTransition checks that no container comes back to life unless
// its restart policy lets it. The cursor is at the pod's status.
func containerStatesTransition(c Cursor, pod, old *corev1.Pod) {
	spec, now, before := &old.Spec, &pod.Status, &old.Status
	staysEnded(c.Field("ephemeralContainerStatuses"), now.EphemeralContainerStatuses, before.EphemeralContainerStatuses, nil,
		func(*corev1.Container, int32) bool { return false })

	ownPolicies, restartAll := restartFeatures(spec)
	if restartAll && c.Since(featuregates.V1_35) {
		return
	}
	ownPolicies = c.Enabled(featuregates.ContainerRestartRules) || ownPolicies && c.Since(featuregates.V1_35)
	staysEnded(c.Field("containerStatuses"), now.ContainerStatuses, before.ContainerStatuses, spec.Containers,
		func(container *corev1.Container, exitCode int32) bool {
			if ownPolicies {
				return containerRestarts(container, spec.RestartPolicy, exitCode)
			}
			return policyRestarts(spec.RestartPolicy, exitCode)
		})
	staysEnded(c.Field("initContainerStatuses"), now.InitContainerStatuses, before.InitContainerStatuses, spec.InitContainers,
		func(container *corev1.Container, exitCode int32) bool {
			if ownPolicies && c.Since(featuregates.V1_35) {
				return containerRestarts(container, spec.RestartPolicy, exitCode)
			}
			return container != nil && podspec.IsSidecar(container) || policyRestarts(spec.RestartPolicy, exitCode)
		})
}

// restartFeatures reports whether a container other than a sidecar has its own
// restart policy, and whether any has a rule that restarts all.
func restartFeatures(spec *corev1.PodSpec) (ownPolicies, restartAll bool) {
	for i := range spec.InitContainers {
		container := &spec.InitContainers[i]
		ownPolicies = ownPolicies || container.RestartPolicy != nil && !podspec.IsSidecar(container)
	}
	for i := range spec.Containers {
		ownPolicies = ownPolicies || spec.Containers[i].RestartPolicy != nil
	}
	for container := range podspec.AllContainers(spec) {
		restartAll = restartAll || slices.ContainsFunc(container.RestartPolicyRules, restartsAll)
	}
	return ownPolicies, restartAll
}

// staysEnded checks one list of statuses. Restarts gets nil for a container that the spec lacks.
func staysEnded(c Cursor, statuses, old []corev1.ContainerStatus, containers []corev1.Container, restarts func(*corev1.Container, int32) bool) {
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
		if !restarts(byName[old[i].Name], ended.ExitCode) {
			c.Index(i).Field("state").Forbidden("container.staysEnded", "container %q has ended, and its restart policy does not start it again", old[i].Name)
		}
	}
}

func containerRestarts(container *corev1.Container, podPolicy corev1.RestartPolicy, exitCode int32) bool {
	if container == nil || container.RestartPolicy == nil {
		return container != nil && policyRestarts(podPolicy, exitCode)
	}
	for _, rule := range container.RestartPolicyRules {
		codes := rule.ExitCodes
		if rule.Action == corev1.ContainerRestartRuleActionRestart && codes != nil &&
			slices.Contains(codes.Values, exitCode) == (codes.Operator == corev1.ContainerRestartRuleOnExitCodesOpIn) {
			return true
		}
	}
	return policyRestarts(corev1.RestartPolicy(*container.RestartPolicy), exitCode)
}

func policyRestarts(policy corev1.RestartPolicy, exitCode int32) bool {
	return policy == corev1.RestartPolicyAlways || policy == corev1.RestartPolicyOnFailure && exitCode != 0
}
