package workload

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/podspec"
	"github.com/kubevet/kubevet/internal/kube/podwalk"
	. "github.com/kubevet/kubevet/validation"
)

// PodTemplateWarnings advises on the pod template of any kind. The cursor is at
// the template.
func PodTemplateWarnings(c Cursor, template *corev1.PodTemplateSpec) {
	PodAnnotationWarnings(c, template.Annotations, &template.Spec, true)
	PodSpecWarnings(c.Field("spec"), &template.Spec)
}

// PodSpecWarnings advises on a pod. The cursor is at the spec.
func PodSpecWarnings(c Cursor, spec *corev1.PodSpec) {
	volumeWarnings(c.Field("volumes"), spec.Volumes)
	schedulingWarnings(c, spec)
	podAddressWarnings(c, spec)
	pullSecretWarnings(c.Field("imagePullSecrets"), spec.ImagePullSecrets)
	warnSplitBytes(c.Field("overhead"), spec.Overhead)
	podwalk.Containers(c, spec, containerWarnings)
	portWarnings(c, spec)
	if seconds := spec.TerminationGracePeriodSeconds; seconds != nil && *seconds < 0 {
		c.Field("terminationGracePeriodSeconds").Warn("pod.negativeGracePeriod", "is negative, so pods get 1 second")
	}
}

// PodAnnotationWarnings advises on retired annotations, and if appArmor is set, on those of AppArmor too.
func PodAnnotationWarnings(c Cursor, annotations map[string]string, spec *corev1.PodSpec, appArmor bool) {
	c = c.Field("metadata").Field("annotations")
	profiles := false
	for key := range annotations {
		switch key {
		case "scheduler.alpha.kubernetes.io/critical-pod":
			c.Key(key).Warn("pod.retiredAnnotation", "has no effect; use priorityClassName")
		case "security.alpha.kubernetes.io/sysctls", "security.alpha.kubernetes.io/unsafe-sysctls":
			c.Key(key).Warn("pod.retiredAnnotation", "has no effect; use securityContext.sysctls")
		case corev1.SeccompPodAnnotationKey:
			if spec.SecurityContext == nil || spec.SecurityContext.SeccompProfile == nil {
				c.Key(key).Warn("pod.retiredAnnotation", "has no effect; use securityContext.seccompProfile")
			}
		default:
			profiles = profiles || strings.HasPrefix(key, "container.")
		}
	}
	if !profiles {
		return
	}
	ofPod := podspec.AppArmorAnnotation(podAppArmor(spec)) // empty for an invalid profile, which a template could have before 1.34
	for container := range podspec.AllContainers(spec) {
		security := ptr.Deref(container.SecurityContext, corev1.SecurityContext{})
		key := corev1.SeccompContainerAnnotationKeyPrefix + container.Name
		if _, found := annotations[key]; found && security.SeccompProfile == nil {
			c.Key(key).Warn("pod.retiredAnnotation", "has no effect; use the container's securityContext.seccompProfile")
		}
		key = appArmorKey(container)
		if value, found := annotations[key]; found && security.AppArmorProfile == nil && appArmor &&
			(podAppArmor(spec) == nil || ofPod != "" && value != ofPod) {
			warnAppArmorAnnotation(c, key)
		}
	}
}

func schedulingWarnings(c Cursor, spec *corev1.PodSpec) {
	for key := range spec.NodeSelector {
		WarnRetiredNodeLabel(c.Field("nodeSelector").Key(key), key)
	}
	for i := range spec.TopologySpreadConstraints {
		c, constraint := c.Field("topologySpreadConstraints").Index(i), &spec.TopologySpreadConstraints[i]
		WarnRetiredNodeLabel(c.Field("topologyKey"), constraint.TopologyKey)
		warnNoSelector(c, constraint.LabelSelector)
	}
	if spec.Affinity == nil {
		return
	}
	c = c.Field("affinity")
	podwalk.AffinityTerms(c, spec.Affinity, func(c Cursor, term *corev1.PodAffinityTerm) { warnNoSelector(c, term.LabelSelector) })
	if spec.Affinity.NodeAffinity != nil {
		nodeAffinityWarnings(c.Field("nodeAffinity"), spec.Affinity.NodeAffinity)
	}
}

func warnNoSelector(c Cursor, selector *metav1.LabelSelector) {
	if selector == nil {
		c.Field("labelSelector").Warn("pod.noSelector", "is left out, which selects no pod at all; {} selects every pod")
	}
}

func nodeAffinityWarnings(c Cursor, affinity *corev1.NodeAffinity) {
	if required := affinity.RequiredDuringSchedulingIgnoredDuringExecution; required != nil {
		c := c.Field("requiredDuringSchedulingIgnoredDuringExecution").Field("nodeSelectorTerms")
		for i := range required.NodeSelectorTerms {
			affinityTermWarnings(c.Index(i), &required.NodeSelectorTerms[i], false)
		}
	}
	for i := range affinity.PreferredDuringSchedulingIgnoredDuringExecution {
		c := c.Field("preferredDuringSchedulingIgnoredDuringExecution").Index(i).Field("preference")
		affinityTermWarnings(c, &affinity.PreferredDuringSchedulingIgnoredDuringExecution[i].Preference, c.Since(featuregates.V1_33))
	}
}

func affinityTermWarnings(c Cursor, term *corev1.NodeSelectorTerm, values bool) {
	for i, expression := range term.MatchExpressions {
		c := c.Field("matchExpressions").Index(i)
		WarnRetiredNodeLabel(c.Field("key"), expression.Key)
		for j, value := range expression.Values {
			if values && !LabelValue.Valid(value) {
				c.Field("values").Index(j).Warn(LabelValue.Rule, "no node can have the value %q, which has to be %s", value, LabelValue.Want)
			}
		}
	}
}

func podAddressWarnings(c Cursor, spec *corev1.PodSpec) {
	spelling := c.Since(featuregates.V1_33)
	var addresses Seen[string]
	for i, alias := range spec.HostAliases {
		c := c.Field("hostAliases").Index(i).Field("ip")
		if !addresses.Add(alias.IP) {
			c.Warn("pod.repeatedItem", "an earlier alias has the address %q; merge them, as patches find an alias by its address", alias.IP)
		}
		if spelling {
			WarnIP(c, alias.IP)
		}
	}
	if spelling && spec.DNSConfig != nil {
		for i, server := range spec.DNSConfig.Nameservers {
			WarnIP(c.Field("dnsConfig").Field("nameservers").Index(i), server)
		}
	}
}

func pullSecretWarnings(c Cursor, secrets []corev1.LocalObjectReference) {
	var names Seen[string]
	for i, secret := range secrets {
		c := c.Index(i).Field("name")
		if secret.Name == "" {
			c.Warn("pod.unnamedSecret", "is empty, so it names no secret")
		} else if !names.Add(secret.Name) {
			c.Warn("pod.repeatedItem", "%q is listed already", secret.Name)
		}
	}
}
