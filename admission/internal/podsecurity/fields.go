package podsecurity

import (
	"fmt"
	"iter"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/pod-security-admission/api"
	"k8s.io/pod-security-admission/policy"

	"github.com/kubevet/kubevet/internal/kube/podspec"
	"github.com/kubevet/kubevet/validation"
)

// fields says where each check looks, in a pod's spec and in a container, since
// the library names a culprit only in words. Empty stands for the whole.
var fields = map[policy.CheckID]struct{ pod, container string }{
	"allowPrivilegeEscalation":  {"", "securityContext.allowPrivilegeEscalation"},
	"appArmorProfile":           {"securityContext.appArmorProfile", "securityContext.appArmorProfile"},
	"capabilities_baseline":     {"", "securityContext.capabilities.add"},
	"capabilities_restricted":   {"", "securityContext.capabilities"},
	"hostPorts":                 {"", "ports"},
	"privileged":                {"", "securityContext.privileged"},
	"procMount":                 {"", "securityContext.procMount"},
	"procMount_restricted":      {"", "securityContext.procMount"},
	"runAsNonRoot":              {"securityContext.runAsNonRoot", "securityContext.runAsNonRoot"},
	"runAsUser":                 {"securityContext.runAsUser", "securityContext.runAsUser"},
	"seLinuxOptions":            {"securityContext.seLinuxOptions", "securityContext.seLinuxOptions"},
	"seccompProfile_baseline":   {"securityContext.seccompProfile", "securityContext.seccompProfile"},
	"seccompProfile_restricted": {"securityContext.seccompProfile", "securityContext.seccompProfile"},
	"sysctls":                   {"securityContext.sysctls", ""},
	"windowsHostProcess":        {"securityContext.windowsOptions.hostProcess", "securityContext.windowsOptions.hostProcess"},
}

// violations returns an error for each part of a pod that fails a check of a level.
func (p *plugin) violations(level api.LevelVersion, pod *corev1.Pod) (errs field.ErrorList) {
	all := p.library.Evaluator.EvaluatePod(level, &pod.ObjectMeta, &pod.Spec)
	for _, check := range p.checks {
		judge := p.versionOf(check, level.Version)
		if judge == nil || check.Level == api.LevelRestricted && level.Level != api.LevelRestricted {
			continue
		}
		// One that is not among all has been replaced by a stricter one.
		if result := judge(&pod.ObjectMeta, &pod.Spec); result.Allowed || !slices.Contains(all, result) {
			continue
		}
		name, _, _ := strings.Cut(string(check.ID), "_")
		for path, result := range culprits(check.ID, judge, pod) {
			errs = append(errs, &field.Error{
				Type: field.ErrorTypeForbidden, Field: path, BadValue: validation.Omitted, Origin: "podSecurity." + name,
				Detail: fmt.Sprintf("the namespace enforces %s: %s (%s)", level, result.ForbiddenReason, result.ForbiddenDetail),
			})
		}
	}
	return errs
}

// versionOf returns a check as a version of the standards has it, or nil.
func (p *plugin) versionOf(check policy.Check, version api.Version) (judge policy.CheckPodFn) {
	for _, v := range check.Versions {
		if !version.Older(v.MinimumVersion) && !p.release.Older(v.MinimumVersion) {
			judge = v.CheckPod
		}
	}
	return judge
}

// culprits finds the parts of a pod that fail a check, by showing it one at a time.
func culprits(id policy.CheckID, judge policy.CheckPodFn, pod *corev1.Pod) iter.Seq2[string, policy.CheckResult] {
	return func(yield func(string, policy.CheckResult) bool) {
		more, spec := true, &pod.Spec
		try := func(path string, meta metav1.ObjectMeta, part corev1.PodSpec, without policy.CheckResult) policy.CheckResult {
			part.OS, part.HostUsers = spec.OS, spec.HostUsers // which exempt a pod from some checks
			result := judge(&meta, &part)
			if more && !result.Allowed && result != without {
				more = yield(strings.TrimSuffix(path, "."), result)
			}
			return result
		}
		var none metav1.ObjectMeta
		var passed policy.CheckResult
		try("spec.hostNetwork", none, corev1.PodSpec{HostNetwork: spec.HostNetwork}, passed)
		try("spec.hostPID", none, corev1.PodSpec{HostPID: spec.HostPID}, passed)
		try("spec.hostIPC", none, corev1.PodSpec{HostIPC: spec.HostIPC}, passed)
		for i := range spec.Volumes {
			try(fmt.Sprintf("spec.volumes[%d]", i), none, corev1.PodSpec{Volumes: spec.Volumes[i : i+1]}, passed)
		}
		shared := try("spec."+fields[id].pod, none, corev1.PodSpec{SecurityContext: spec.SecurityContext}, passed)
		var names []corev1.Container
		for container := range podspec.AllContainers(spec) {
			path := "spec." + podspec.ContainerPath(spec, len(names)) + "." + fields[id].container
			try(path, none, corev1.PodSpec{SecurityContext: spec.SecurityContext, Containers: []corev1.Container{*container}}, shared)
			names = append(names, corev1.Container{Name: container.Name})
		}
		bare := corev1.PodSpec{Containers: names, OS: spec.OS, HostUsers: spec.HostUsers}
		try("metadata.annotations", metav1.ObjectMeta{Annotations: pod.Annotations}, bare, judge(&none, &bare))
	}
}
