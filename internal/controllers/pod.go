package controllers

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	core "github.com/kubevet/kubevet/types/core/v1"
)

// ofPod returns the claims of a pod's ephemeral volumes.
func ofPod(pod *corev1.Pod) []Child {
	var children []Child
	for i := range pod.Spec.Volumes {
		volume := &pod.Spec.Volumes[i]
		if volume.Ephemeral == nil || volume.Ephemeral.VolumeClaimTemplate == nil {
			continue
		}
		template := volume.Ephemeral.VolumeClaimTemplate
		children = append(children, Child{
			Object: &corev1.PersistentVolumeClaim{
				TypeMeta: claimType,
				ObjectMeta: metav1.ObjectMeta{
					Name:            core.EphemeralClaimName(pod.Name, volume.Name),
					Namespace:       pod.Namespace,
					Labels:          template.Labels,
					Annotations:     template.Annotations,
					OwnerReferences: controlledBy("v1", "Pod", &pod.ObjectMeta),
				},
				Spec: template.Spec,
			},
			Count:   1,
			Account: "ephemeral-volume-controller",
			FieldOfOwner: func(path string) string {
				volume := item("spec.volumes", i)
				return inTemplate(volume+".ephemeral.volumeClaimTemplate", volume+".name", path)
			},
		})
	}
	return children
}
