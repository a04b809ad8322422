package core

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	v1 "github.com/kubevet/kubevet/types/core/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/core"
)

// PodTemplateGates states the gated fields of the pod template of any kind. The cursor is at the template.
func PodTemplateGates(c Cursor, template *corev1.PodTemplateSpec) {
	podSpecGates(c.Field("spec"), &template.Spec)
}

func podSpecGates(c Cursor, spec *corev1.PodSpec) {
	volumeGates(c.Field("volumes"), spec.Volumes)
	Gated(c.Field("hostUsers"), featuregates.UserNamespacesSupport, &spec.HostUsers)
	GatedList(c.Field("resourceClaims"), featuregates.DynamicResourceAllocation, &spec.ResourceClaims)
	Gated(c.Field("resources"), featuregates.PodLevelResources, &spec.Resources)
	Gated(c.Field("hostnameOverride"), featuregates.HostnameOverride, &spec.HostnameOverride)
	Gated(c.Field("schedulingGroup"), featuregates.GenericWorkload, &spec.SchedulingGroup)
	GatedList(c.Field("evictionResponders"), featuregates.EvictionRequestAPI, &spec.EvictionResponders)
	if security := spec.SecurityContext; security != nil {
		c := c.Field("securityContext")
		Gated(c.Field("supplementalGroupsPolicy"), featuregates.SupplementalGroupsPolicy, &security.SupplementalGroupsPolicy)
		Gated(c.Field("seLinuxChangePolicy"), featuregates.SELinuxChangePolicy, &security.SELinuxChangePolicy)
	}
	for i := range spec.TopologySpreadConstraints {
		c, constraint := c.Field("topologySpreadConstraints").Index(i), &spec.TopologySpreadConstraints[i]
		Gated(c.Field("nodeAffinityPolicy").Scope("affinity"), featuregates.NodeInclusionPolicyInPodTopologySpread, &constraint.NodeAffinityPolicy)
		Gated(c.Field("nodeTaintsPolicy").Scope("taints"), featuregates.NodeInclusionPolicyInPodTopologySpread, &constraint.NodeTaintsPolicy)
		GatedList(c.Field("matchLabelKeys"), featuregates.MatchLabelKeysInPodTopologySpread, &constraint.MatchLabelKeys)
	}
	rules.EachPodAffinityTerm(c.Field("affinity"), spec.Affinity, func(c Cursor, term *corev1.PodAffinityTerm) {
		GatedList(c.Field("matchLabelKeys"), featuregates.MatchLabelKeysInPodAffinity, &term.MatchLabelKeys)
		GatedList(c.Field("mismatchLabelKeys"), featuregates.MatchLabelKeysInPodAffinity, &term.MismatchLabelKeys)
	})
	rules.EachContainer(c, spec, containerGates)
	restartGates(c, spec)
	imageVolumeGates(c, spec)
}

// restartGates states the fields whose gate depends on the list that a container is in.
func restartGates(c Cursor, spec *corev1.PodSpec) {
	for i := range spec.InitContainers {
		c, container := c.Field("initContainers").Index(i), &spec.InitContainers[i]
		switch policy := c.Field("restartPolicy"); {
		case v1.IsSidecar(container):
			Gated(policy, featuregates.SidecarContainers, &container.RestartPolicy)
		case c.Since(featuregates.V1_34):
			Gated(policy, featuregates.ContainerRestartRules, &container.RestartPolicy)
		default:
			GatedDependent(policy, featuregates.SidecarContainers, &container.RestartPolicy)
		}
		if c.Since(featuregates.V1_33) && len(container.ResizePolicy) > 0 {
			c.CountsAsUse(featuregates.InPlacePodVerticalScaling)
		}
	}
	for i := range spec.Containers {
		container := &spec.Containers[i]
		if container.RestartPolicy != nil && c.Since(featuregates.V1_34) {
			Gated(c.Field("containers").Index(i).Field("restartPolicy"), featuregates.ContainerRestartRules, &container.RestartPolicy)
		}
		if len(container.ResizePolicy) > 0 {
			c.CountsAsUse(featuregates.InPlacePodVerticalScaling)
		}
	}
	for i := range spec.EphemeralContainers {
		if c.Since(featuregates.V1_34) {
			GatedDependent(c.Field("ephemeralContainers").Index(i).Field("restartPolicy"), featuregates.ContainerRestartRules, &spec.EphemeralContainers[i].RestartPolicy)
		}
	}
}

func containerGates(c Cursor, container *corev1.Container) {
	GatedDependent(c.Field("resizePolicy"), featuregates.InPlacePodVerticalScaling, &container.ResizePolicy)
	GatedList(c.Field("restartPolicyRules"), featuregates.ContainerRestartRules, &container.RestartPolicyRules)
	GatedDependent(c.Field("resources").Field("claims"), featuregates.DynamicResourceAllocation, &container.Resources.Claims)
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
		GatedDependent(c, featuregates.PodLifecycleSleepAction, place)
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
