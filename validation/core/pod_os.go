package core

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/internal/kube/podwalk"
	. "github.com/kubevet/kubevet/validation"
)

// podOS checks that a pod which names its system has no fields of the other. The cursor is at the spec.
func podOS(c Cursor, spec *corev1.PodSpec) {
	switch {
	case spec.OS == nil:
	case spec.OS.Name == corev1.Linux:
		linuxPod(c, spec)
	case spec.OS.Name == corev1.Windows:
		windowsPod(c, spec)
	case Required(c.Field("os").Field("name"), spec.OS.Name):
		OneOf(c.Field("os"), spec.OS.Name, corev1.Linux, corev1.Windows)
	}
}

func linuxPod(c Cursor, spec *corev1.PodSpec) {
	const rule, why = "pod.windowsOnly", "is for Windows, and the pod's os.name is linux"
	if s := spec.SecurityContext; s != nil {
		forbidSet(c.Field("securityContext"), rule, why, setField{"windowsOptions", s.WindowsOptions != nil})
	}
	podwalk.Containers(c, spec, func(c Cursor, container *corev1.Container) {
		if s := container.SecurityContext; s != nil {
			forbidSet(c.Field("securityContext"), rule, why, setField{"windowsOptions", s.WindowsOptions != nil})
		}
	})
}

func windowsPod(c Cursor, spec *corev1.PodSpec) {
	const rule, why = "pod.linuxOnly", "is for Linux, and the pod's os.name is windows"
	forbidSet(c, rule, why,
		setField{"hostUsers", spec.HostUsers != nil},
		setField{"hostPID", spec.HostPID},
		setField{"hostIPC", spec.HostIPC},
		setField{"shareProcessNamespace", spec.ShareProcessNamespace != nil})
	if s := spec.SecurityContext; s != nil {
		forbidSet(c.Field("securityContext"), rule, why,
			setField{"appArmorProfile", s.AppArmorProfile != nil},
			setField{"seccompProfile", s.SeccompProfile != nil},
			setField{"seLinuxOptions", s.SELinuxOptions != nil},
			setField{"seLinuxChangePolicy", s.SELinuxChangePolicy != nil},
			setField{"fsGroup", s.FSGroup != nil},
			setField{"fsGroupChangePolicy", s.FSGroupChangePolicy != nil},
			setField{"runAsUser", s.RunAsUser != nil},
			setField{"runAsGroup", s.RunAsGroup != nil},
			setField{"supplementalGroups", s.SupplementalGroups != nil},
			setField{"supplementalGroupsPolicy", s.SupplementalGroupsPolicy != nil},
			setField{"sysctls", len(s.Sysctls) > 0})
	}
	podwalk.Containers(c, spec, func(c Cursor, container *corev1.Container) {
		if s := container.SecurityContext; s != nil {
			forbidSet(c.Field("securityContext"), rule, why,
				setField{"appArmorProfile", s.AppArmorProfile != nil},
				setField{"seccompProfile", s.SeccompProfile != nil},
				setField{"seLinuxOptions", s.SELinuxOptions != nil},
				setField{"readOnlyRootFilesystem", s.ReadOnlyRootFilesystem != nil},
				setField{"privileged", s.Privileged != nil},
				setField{"allowPrivilegeEscalation", s.AllowPrivilegeEscalation != nil},
				setField{"capabilities", s.Capabilities != nil},
				setField{"procMount", s.ProcMount != nil},
				setField{"runAsUser", s.RunAsUser != nil},
				setField{"runAsGroup", s.RunAsGroup != nil})
		}
	})
}
