package workload

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy/internal/gating"
	. "github.com/kubevet/kubevet/validation"
)

func containerGates(c Cursor, container *corev1.Container) {
	gating.Dependent(c.Field("resizePolicy"), featuregates.InPlacePodVerticalScaling, &container.ResizePolicy)
	gating.Dependent(c.Field("restartPolicyRules"), featuregates.ContainerRestartRules, &container.RestartPolicyRules)
	gating.Dependent(c.Field("resources").Field("claims"), featuregates.DynamicResourceAllocation, &container.Resources.Claims)
	for i := range container.Env {
		if from := container.Env[i].ValueFrom; from != nil && from.FileKeyRef != nil {
			Gated(c.Field("env").Index(i).Field("valueFrom").Field("fileKeyRef"), featuregates.EnvFiles, &from.FileKeyRef)
		}
	}
	for i := range container.VolumeMounts {
		if mount := &container.VolumeMounts[i]; mount.RecursiveReadOnly != nil || mount.BindMountOptions != nil {
			c := c.Field("volumeMounts").Index(i)
			Gated(c.Field("recursiveReadOnly"), featuregates.RecursiveReadOnlyMounts, &mount.RecursiveReadOnly)
			GatedList(c.Field("bindMountOptions"), featuregates.VolumeBindMountOptions, &mount.BindMountOptions)
		}
	}
	if security := container.SecurityContext; security != nil && security.ProcMount != nil && *security.ProcMount != corev1.DefaultProcMount &&
		c.Field("securityContext").Field("procMount").Drops(featuregates.ProcMountType) {
		security.ProcMount = new(corev1.DefaultProcMount)
	}
	probeGates(c, "livenessProbe", container.LivenessProbe)
	probeGates(c, "readinessProbe", container.ReadinessProbe)
	probeGates(c, "startupProbe", container.StartupProbe)
	if container.Lifecycle != nil {
		lifecycleGates(c.Field("lifecycle"), &container.Lifecycle)
	}
}

func probeGates(c Cursor, name string, probe *corev1.Probe) {
	if probe == nil {
		return
	}
	c = c.Field(name)
	httpGetGates(c, probe.HTTPGet)
	if probe.GRPC != nil {
		Gated(c.Field("grpc").Field("mode"), featuregates.GRPCContainerProbeTLS, &probe.GRPC.Mode)
	}
}

func httpGetGates(c Cursor, get *corev1.HTTPGetAction) {
	if get != nil {
		Gated(c.Field("httpGet").Field("protocol"), featuregates.H2CContainerProbe, &get.Protocol)
	}
}

// lifecycleGates drops a lifecycle too if it is left empty.
func lifecycleGates(c Cursor, place **corev1.Lifecycle) {
	lifecycle, before := *place, **place
	hookGates(c.Field("postStart"), &lifecycle.PostStart)
	hookGates(c.Field("preStop"), &lifecycle.PreStop)
	Gated(c.Field("stopSignal"), featuregates.ContainerStopSignals, &lifecycle.StopSignal)
	switch {
	case *lifecycle != corev1.Lifecycle{}:
	case *lifecycle != before:
		*place = nil
	default: // the server does not ask whether it was empty already
		gating.Dependent(c, featuregates.PodLifecycleSleepAction, place)
	}
}

func hookGates(c Cursor, place **corev1.LifecycleHandler) {
	hook := *place
	if hook == nil {
		return
	}
	httpGetGates(c, hook.HTTPGet)
	if hook.Sleep != nil && c.Field("sleep").Drops(featuregates.PodLifecycleSleepAction) {
		if hook.Sleep = nil; *hook == (corev1.LifecycleHandler{}) {
			*place = nil
		}
	}
}
