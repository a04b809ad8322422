package core

import (
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

func containerLifecycle(c Cursor, lifecycle *corev1.Lifecycle, spec *corev1.PodSpec) {
	lifecycleHook(c.Field("postStart"), lifecycle.PostStart, spec)
	lifecycleHook(c.Field("preStop"), lifecycle.PreStop, spec)
	if lifecycle.StopSignal != nil {
		stopSignal(c.Field("stopSignal"), *lifecycle.StopSignal, spec.OS)
	}
}

func lifecycleHook(c Cursor, hook *corev1.LifecycleHandler, spec *corev1.PodSpec) {
	if hook == nil {
		return
	}
	action := actionChoice{c: c}
	action.common(hook.Exec, hook.HTTPGet, hook.TCPSocket)
	if hook.Sleep != nil && action.take("sleep") && spec.TerminationGracePeriodSeconds != nil {
		sleepSeconds(c.Field("sleep"), hook.Sleep.Seconds, *spec.TerminationGracePeriodSeconds)
	}
	if action.taken == "" {
		c.Required("probe.noAction", "set one of exec, httpGet and sleep")
	}
}

func sleepSeconds(c Cursor, seconds, gracePeriod int64) {
	if seconds < 0 || seconds > gracePeriod {
		c.Invalid("container.sleep", seconds, "cannot be negative, or longer than the pod's terminationGracePeriodSeconds, %d", gracePeriod)
	}
	if seconds == 0 && !c.Enabled(featuregates.PodLifecycleSleepActionAllowZero) {
		waiveSince(c, featuregates.V1_32, "container.sleepZero").Invalid("container.sleepZero", seconds, "has to be 1 or more while the gate PodLifecycleSleepActionAllowZero is off")
	}
}

// waiveSince is [Cursor.Waive] for a rule that older releases never forgave.
func waiveSince(c Cursor, release featuregates.Release, id string) Cursor {
	if c.Before(release) {
		return c
	}
	return c.Waive(id)
}

func stopSignal(c Cursor, signal corev1.Signal, os *corev1.PodOS) {
	switch {
	case os == nil:
		c.Forbidden("container.signalNeedsOS", "signals differ between systems; set the pod's os.name")
	case os.Name == corev1.Windows:
		OneOf(c, signal, corev1.SIGKILL, corev1.SIGTERM)
	case os.Name == corev1.Linux && !isLinuxSignal(signal):
		c.NotSupported("container.signal", string(signal), `use the name of a Linux signal, such as "SIGTERM" or "SIGRTMIN+3"`)
	}
}

func isLinuxSignal(signal corev1.Signal) bool {
	const names = "ABRT ALRM BUS CHLD CLD CONT FPE HUP ILL INT IO IOT KILL PIPE POLL PROF PWR QUIT SEGV STKFLT " +
		"STOP SYS TERM TRAP TSTP TTIN TTOU URG USR1 USR2 VTALRM WINCH XCPU XFSZ RTMIN RTMAX"
	name, prefixed := strings.CutPrefix(string(signal), "SIG")
	if !prefixed {
		return false
	}
	if offset, found := strings.CutPrefix(name, "RTMIN+"); found {
		return isSignalOffset(offset, 15)
	}
	if offset, found := strings.CutPrefix(name, "RTMAX-"); found {
		return isSignalOffset(offset, 14)
	}
	for known := range strings.SplitSeq(names, " ") {
		if name == known {
			return true
		}
	}
	return false
}

func isSignalOffset(s string, most int) bool {
	n, err := strconv.Atoi(s)
	return err == nil && 1 <= n && n <= most && strconv.Itoa(n) == s
}
