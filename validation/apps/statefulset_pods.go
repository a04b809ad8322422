package apps

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/core"
	"github.com/kubevet/kubevet/validation/internal/workload"
)

// statefulSetPods checks the template as the controller will complete it.
// Before 1.34 the server did not look at the spec of these pods.
func statefulSetPods(c Cursor, spec *appsv1.StatefulSetSpec) {
	if c.Before(featuregates.V1_34) || !workload.ValidSelector(spec.Selector) {
		return
	}
	template := spec.Template
	template.Spec.Hostname, template.Spec.Subdomain = "", ""
	if len(spec.VolumeClaimTemplates) > 0 {
		template.Spec.Volumes = statefulSetVolumes(spec)
	}
	core.PodTemplateSpec(c.Field("template"), &template)
}

// statefulSetVolumes returns a volume for each claim, and then those of the
// template that no claim replaces. The server's paths count in this list.
func statefulSetVolumes(spec *appsv1.StatefulSetSpec) []corev1.Volume {
	volumes := make([]corev1.Volume, 0, len(spec.VolumeClaimTemplates)+len(spec.Template.Spec.Volumes))
	var claims Seen[string]
	for i := range spec.VolumeClaimTemplates {
		if name := spec.VolumeClaimTemplates[i].Name; claims.Add(name) {
			source := corev1.VolumeSource{PersistentVolumeClaim: &corev1.PersistentVolumeClaimVolumeSource{ClaimName: name}}
			volumes = append(volumes, corev1.Volume{Name: name, VolumeSource: source})
		}
	}
	for _, volume := range spec.Template.Spec.Volumes {
		if !claims.Has(volume.Name) {
			volumes = append(volumes, volume)
		}
	}
	return volumes
}
