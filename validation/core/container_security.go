package core

import (
	"math"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/internal/kube/podspec"
	. "github.com/kubevet/kubevet/validation"
)

func containerSecurity(c Cursor, security *corev1.SecurityContext, spec *corev1.PodSpec) {
	if security == nil {
		return
	}
	if isPrivileged(security) && c.Request().Settings.DenyPrivileged {
		c.Field("privileged").Forbidden("container.privileged", "this cluster runs no privileged containers")
	}
	unixID(c, "runAsUser", security.RunAsUser)
	unixID(c, "runAsGroup", security.RunAsGroup)
	if mount := security.ProcMount; mount != nil {
		OneOf(c.Field("procMount"), *mount, corev1.DefaultProcMount, corev1.UnmaskedProcMount)
		if *mount == corev1.UnmaskedProcMount && ptr.Deref(spec.HostUsers, true) {
			c.Field("procMount").Invalid("container.unmaskedProc", string(*mount), "needs a user namespace; set the pod's hostUsers to false")
		}
	}
	if !ptr.Deref(security.AllowPrivilegeEscalation, true) {
		if isPrivileged(security) {
			c.Invalid("container.escalation", Omitted, "a privileged container can always escalate, so allowPrivilegeEscalation cannot be false")
		}
		if security.Capabilities != nil && slices.Contains(security.Capabilities.Add, "CAP_SYS_ADMIN") {
			c.Invalid("container.escalation", Omitted, "a container with CAP_SYS_ADMIN can always escalate, so allowPrivilegeEscalation cannot be false")
		}
	}
	seccompProfile(c.Field("seccompProfile"), security.SeccompProfile)
	appArmorProfile(c.Field("appArmorProfile"), security.AppArmorProfile)
	windowsOptions(c.Field("windowsOptions"), security.WindowsOptions)
}

func isPrivileged(security *corev1.SecurityContext) bool {
	return security != nil && ptr.Deref(security.Privileged, false)
}

// unixID checks an optional field that holds the number of a user or a group.
func unixID(c Cursor, name string, id *int64) {
	if id != nil {
		Between(c.Field(name), *id, 0, math.MaxInt32)
	}
}

func seccompProfile(c Cursor, profile *corev1.SeccompProfile) {
	if profile == nil {
		return
	}
	RequiredOneOf(c.Field("type"), profile.Type, corev1.SeccompProfileTypeRuntimeDefault, corev1.SeccompProfileTypeLocalhost, corev1.SeccompProfileTypeUnconfined)
	if c = c.Field("localhostProfile"); localhostProfile(c, profile.Type == corev1.SeccompProfileTypeLocalhost, profile.LocalhostProfile) {
		relativePath(c, *profile.LocalhostProfile)
	}
}

func appArmorProfile(c Cursor, profile *corev1.AppArmorProfile) {
	if profile == nil || !RequiredOneOf(c.Field("type"), profile.Type,
		corev1.AppArmorProfileTypeRuntimeDefault, corev1.AppArmorProfileTypeLocalhost, corev1.AppArmorProfileTypeUnconfined) {
		return
	}
	if c = c.Field("localhostProfile"); localhostProfile(c, profile.Type == corev1.AppArmorProfileTypeLocalhost, profile.LocalhostProfile) {
		name := *profile.LocalhostProfile
		if Required(c, name) && strings.TrimSpace(name) != name {
			c.Invalid("pod.profilePadding", name, "remove the white space around it")
		}
		MaxLength(c, len(name), podspec.MaxAppArmorProfileName)
	}
}

// localhostProfile checks that a profile has a name just if it is one of the
// node's own, and reports whether there is such a name to check.
func localhostProfile(c Cursor, local bool, name *string) bool {
	switch {
	case local && name == nil:
		c.Required("pod.localhostProfile", "type Localhost needs the name of a profile on the node")
	case !local && name != nil:
		c.Invalid("pod.localhostProfile", *name, "goes with type Localhost only")
	}
	return local && name != nil
}
