package core

import (
	"math"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/podwalk"
	. "github.com/kubevet/kubevet/validation"
)

// podSecurity checks the pod's security context and its namespaces. The cursor is at the spec.
func podSecurity(c Cursor, pod *podScope) {
	spec := pod.spec
	if spec.SecurityContext != nil {
		podSecurityContext(c.Field("securityContext"), spec)
	}
	if spec.HostPID && ptr.Deref(spec.ShareProcessNamespace, false) {
		at := c
		if c.Before(featuregates.V1_37) {
			at = c.Field("securityContext") // the server's path
		}
		at.Field("shareProcessNamespace").Invalid("pod.sharedHostPID", true, "with hostPID the containers share the node's processes already; keep one of them")
	}
	if !ptr.Deref(spec.HostUsers, true) {
		userNamespace(c, spec)
	}
	hostProcesses(c, spec)
}

func podSecurityContext(c Cursor, spec *corev1.PodSpec) {
	security := spec.SecurityContext
	unixID(c, "runAsUser", security.RunAsUser)
	unixID(c, "runAsGroup", security.RunAsGroup)
	unixID(c, "fsGroup", security.FSGroup)
	for i, group := range security.SupplementalGroups {
		Between(c.Field("supplementalGroups").Index(i), group, 0, math.MaxInt32)
	}
	OneOfIfSet(c.Field("supplementalGroupsPolicy"), security.SupplementalGroupsPolicy, corev1.SupplementalGroupsPolicyMerge, corev1.SupplementalGroupsPolicyStrict)
	OneOfIfSet(c.Field("fsGroupChangePolicy"), security.FSGroupChangePolicy, corev1.FSGroupChangeAlways, corev1.FSGroupChangeOnRootMismatch)
	if security.SELinuxChangePolicy != nil {
		seLinuxChangePolicy(c.Field("seLinuxChangePolicy"), *security.SELinuxChangePolicy)
	}
	if len(security.Sysctls) > 0 {
		sysctls(c.Field("sysctls"), spec)
	}
	seccompProfile(c.Field("seccompProfile"), security.SeccompProfile)
	appArmorProfile(c.Field("appArmorProfile"), security.AppArmorProfile)
	windowsOptions(c.Field("windowsOptions"), security.WindowsOptions)
}

func seLinuxChangePolicy(c Cursor, policy corev1.PodSELinuxChangePolicy) {
	c.SetPrecedent("pod.seLinuxMount") // by either policy
	if OneOf(c, policy, corev1.SELinuxChangePolicyRecursive, corev1.SELinuxChangePolicyMountOption) &&
		policy == corev1.SELinuxChangePolicyMountOption && !c.Enabled(featuregates.SELinuxMount) && !c.HasPrecedent("pod.seLinuxMount") {
		c.NotSupported("pod.seLinuxMount", string(policy), `use "Recursive", or turn on the gate SELinuxMount`)
	}
}

func userNamespace(c Cursor, spec *corev1.PodSpec) {
	const rule, why = "pod.userNamespace", "a pod with hostUsers false cannot have this"
	if spec.HostNetwork && !c.Enabled(featuregates.UserNamespacesHostNetworkSupport) {
		waiveSince(c, featuregates.V1_35, "pod.userNamespaceNetwork").Field("hostNetwork").Forbidden(rule, why)
	}
	forbidSet(c, rule, why, setField{"HostPID", spec.HostPID}, setField{"HostIPC", spec.HostIPC}) // the server's capitals
	if c.Since(featuregates.V1_34) {
		podwalk.Containers(c, spec, func(c Cursor, container *corev1.Container) {
			forbidSet(c.Waive("pod.userNamespaceDevices"), rule, why, setField{"volumeDevices", len(container.VolumeDevices) > 0})
		})
	}
}

func sysctls(c Cursor, spec *corev1.PodSpec) {
	var names Seen[string]
	for i, sysctl := range spec.SecurityContext.Sysctls {
		c := c.Index(i).Field("name")
		if RequiredAs(c, sysctl.Name, sysctlName) {
			names.Unique(c, sysctl.Name)
		}
		if spec.HostNetwork && sysctlUnder(sysctl.Name, "net") || spec.HostIPC && isIPCSysctl(sysctl.Name) {
			c.Waive("pod.hostSysctl").Invalid("pod.hostSysctl", sysctl.Name, "would change the node, as the pod shares that namespace through hostNetwork or hostIPC")
		}
	}
}

func sysctlUnder(name, group string) bool {
	rest, found := strings.CutPrefix(name, group)
	return found && rest != "" && (rest[0] == '.' || rest[0] == '/')
}

func isIPCSysctl(name string) bool {
	if sysctlUnder(name, "kernel") {
		switch name[len("kernel."):] {
		case "sem", "shm", "shmall", "shmmax", "shmmni", "shm_rmid_forced", "msg", "msgmax", "msgmnb", "msgmni":
			return true
		}
	}
	return strings.HasPrefix(name, "fs.mqueue.") || strings.HasPrefix(name, "fs/mqueue/")
}

var sysctlName = &Format{
	Rule: "format.sysctl",
	Want: "at most 253 characters: words of lower-case letters, digits, and inner '-' and '_', joined by '.' or '/'",
	Valid: func(s string) bool {
		for part := range strings.SplitSeq(s, "/") {
			for word := range strings.SplitSeq(part, ".") {
				if !isLowerWord(word) {
					return false
				}
			}
		}
		return len(s) <= 253
	},
}

// isLowerWord reports whether s is lower-case letters and digits, with any '-' and '_' between them.
func isLowerWord(s string) bool {
	for i := range len(s) {
		switch b := s[i]; {
		case 'a' <= b && b <= 'z', '0' <= b && b <= '9':
		case b != '-' && b != '_', i == 0, i == len(s)-1:
			return false
		}
	}
	return s != ""
}
