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
	restartPolicyGates(c, spec)
	imageVolumeGates(c, spec)
}

func restartPolicyGates(c Cursor, spec *corev1.PodSpec) {
	for i := range spec.InitContainers {
		if container := &spec.InitContainers[i]; container.RestartPolicy != nil {
			gate := featuregates.SidecarContainers
			if c.Since(featuregates.V1_34) && !v1.IsSidecar(container) {
				gate = featuregates.ContainerRestartRules
			}
			Gated(c.Field("initContainers").Index(i).Field("restartPolicy"), gate, &container.RestartPolicy)
		}
	}
	for i := range spec.Containers {
		if container := &spec.Containers[i]; container.RestartPolicy != nil && c.Since(featuregates.V1_34) {
			Gated(c.Field("containers").Index(i).Field("restartPolicy"), featuregates.ContainerRestartRules, &container.RestartPolicy)
		}
	}
}

func containerGates(c Cursor, container *corev1.Container) {
	GatedList(c.Field("resizePolicy"), featuregates.InPlacePodVerticalScaling, &container.ResizePolicy)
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
	if container.Lifecycle != nil && lifecycleGates(c.Field("lifecycle"), container.Lifecycle) {
		container.Lifecycle = nil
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

// lifecycleGates reports whether dropping left the lifecycle empty, so that it goes too.
func lifecycleGates(c Cursor, lifecycle *corev1.Lifecycle) bool {
	before := *lifecycle
	hookGates(c.Field("postStart"), &lifecycle.PostStart)
	hookGates(c.Field("preStop"), &lifecycle.PreStop)
	Gated(c.Field("stopSignal"), featuregates.ContainerStopSignals, &lifecycle.StopSignal)
	return *lifecycle != before && *lifecycle == corev1.Lifecycle{}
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
