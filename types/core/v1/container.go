package v1

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/types/defaults"
)

func defaultContainer(env defaults.Env, container *Container) {
	if container.ImagePullPolicy == "" {
		container.ImagePullPolicy = pullPolicyFor(env, container.Image)
	}
	defaults.Value(&container.TerminationMessagePath, corev1.TerminationMessagePathDefault)
	defaults.Value(&container.TerminationMessagePolicy, corev1.TerminationMessageReadFile)
	for i := range container.Ports {
		defaults.Value(&container.Ports[i].Protocol, corev1.ProtocolTCP)
	}
	for i := range container.Env {
		defaultEnvSource(container.Env[i].ValueFrom)
	}
	defaultRequirements(&container.Resources)
	defaultProbe(container.LivenessProbe)
	defaultProbe(container.ReadinessProbe)
	defaultProbe(container.StartupProbe)
	if hooks := container.Lifecycle; hooks != nil {
		for _, hook := range [...]*corev1.LifecycleHandler{hooks.PostStart, hooks.PreStop} {
			if hook != nil {
				defaultHTTPGet(hook.HTTPGet)
			}
		}
	}
}

func defaultEnvSource(source *corev1.EnvVarSource) {
	if source == nil {
		return
	}
	if source.FieldRef != nil {
		defaults.Value(&source.FieldRef.APIVersion, "v1")
	}
	if source.FileKeyRef != nil {
		defaults.Pointer(&source.FileKeyRef.Optional, false)
	}
}

func defaultProbe(probe *corev1.Probe) {
	if probe == nil {
		return
	}
	defaults.Value(&probe.TimeoutSeconds, 1)
	defaults.Value(&probe.PeriodSeconds, 10)
	defaults.Value(&probe.SuccessThreshold, 1)
	defaults.Value(&probe.FailureThreshold, 3)
	defaultHTTPGet(probe.HTTPGet)
	if probe.GRPC != nil {
		defaults.Pointer(&probe.GRPC.Service, "")
	}
}

func defaultHTTPGet(get *corev1.HTTPGetAction) {
	if get == nil {
		return
	}
	defaults.Value(&get.Path, "/")
	defaults.Value(&get.Scheme, corev1.URISchemeHTTP)
}

// defaultPodContainer sets what a container gets in a Pod, but not in a template.
func defaultPodContainer(env defaults.Env, spec *PodSpec, container *Container) {
	if env.Enabled(featuregates.H2CContainerProbe) {
		defaultHTTPProtocols(container)
	}
	for name, limit := range container.Resources.Limits {
		defaultAmount(&container.Resources.Requests, name, limit)
	}
	if spec.HostNetwork {
		for i := range container.Ports {
			defaults.Value(&container.Ports[i].HostPort, container.Ports[i].ContainerPort)
		}
	}
}

func defaultHTTPProtocols(container *Container) {
	for _, probe := range [...]*corev1.Probe{container.LivenessProbe, container.ReadinessProbe, container.StartupProbe} {
		if probe != nil && probe.HTTPGet != nil {
			defaults.Pointer(&probe.HTTPGet.Protocol, corev1.HTTPProtocolHTTP1)
		}
	}
	if hooks := container.Lifecycle; hooks != nil {
		for _, hook := range [...]*corev1.LifecycleHandler{hooks.PostStart, hooks.PreStop} {
			if hook != nil && hook.HTTPGet != nil {
				defaults.Pointer(&hook.HTTPGet.Protocol, corev1.HTTPProtocolHTTP1)
			}
		}
	}
}

func defaultResizePolicy(container *Container) {
	for _, name := range [...]corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory} {
		_, requested := container.Resources.Requests[name]
		if requested && !slices.ContainsFunc(container.ResizePolicy, func(p corev1.ContainerResizePolicy) bool { return p.ResourceName == name }) {
			container.ResizePolicy = append(container.ResizePolicy, corev1.ContainerResizePolicy{ResourceName: name, RestartPolicy: corev1.NotRequired})
		}
	}
}
