package v1

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/component-helpers/storage/ephemeral"
)

// EphemeralClaimName returns the name of the claim for a pod's ephemeral volume.
// Two pods can come to the same name, so see [ClaimBelongsToPod].
func EphemeralClaimName(pod, volume string) string {
	return ephemeral.VolumeClaimName(&corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: pod}}, &Volume{Name: volume})
}

// EphemeralClaim returns the claim to create for an ephemeral volume of a stored
// pod: the volume's template, in the pod's namespace, with the pod as its
// controller. It shares no memory with the pod.
func EphemeralClaim(pod *corev1.Pod, volume *Volume) (*PersistentVolumeClaim, error) {
	switch {
	case volume.Ephemeral == nil || volume.Ephemeral.VolumeClaimTemplate == nil:
		return nil, fmt.Errorf("volume %q has no ephemeral.volumeClaimTemplate to make a claim from", volume.Name)
	case pod.Name == "" || pod.UID == "":
		return nil, fmt.Errorf("pod %q cannot own a claim without a name and a uid; create it first", pod.Name)
	}
	template := volume.Ephemeral.VolumeClaimTemplate.DeepCopy()
	return &PersistentVolumeClaim{
		ObjectMeta: metav1.ObjectMeta{
			Name: EphemeralClaimName(pod.Name, volume.Name), Namespace: pod.Namespace,
			Labels: template.Labels, Annotations: template.Annotations,
			OwnerReferences: []metav1.OwnerReference{*metav1.NewControllerRef(pod, corev1.SchemeGroupVersion.WithKind("Pod"))},
		},
		Spec: template.Spec,
	}, nil
}

// ClaimBelongsToPod reports whether a claim was made for this very pod, and not
// for an earlier one of its name or by someone else. Only then may the pod's
// ephemeral volume use it.
func ClaimBelongsToPod(claim *PersistentVolumeClaim, pod *corev1.Pod) bool {
	return ephemeral.VolumeIsForPod(pod, claim) == nil
}
