package v1_test

import (
	"fmt"
	"testing"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	v1 "github.com/kubevet/kubevet/types/core/v1"
)

func podWithScratch() (*corev1.Pod, *corev1.Volume) {
	template := &corev1.PersistentVolumeClaimTemplate{
		ObjectMeta: metav1.ObjectMeta{Labels: map[string]string{"use": "scratch"}},
		Spec:       corev1.PersistentVolumeClaimSpec{StorageClassName: new("fast")},
	}
	return &corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "web", Namespace: "shop", UID: "p1"}},
		&corev1.Volume{Name: "scratch", VolumeSource: corev1.VolumeSource{Ephemeral: &corev1.EphemeralVolumeSource{VolumeClaimTemplate: template}}}
}

func TestEphemeralClaim(t *testing.T) {
	pod, volume := podWithScratch()
	claim, err := v1.EphemeralClaim(pod, volume)
	if err != nil || *claim.Spec.StorageClassName != "fast" || !*claim.OwnerReferences[0].BlockOwnerDeletion {
		t.Fatalf("got %v, %v", claim, err)
	}
	if claim.Labels["use"] = "other"; volume.Ephemeral.VolumeClaimTemplate.Labels["use"] != "scratch" {
		t.Error("the claim shares its labels with the pod")
	}
	for name, change := range map[string]func(*corev1.PersistentVolumeClaim){
		"another namespace": func(c *corev1.PersistentVolumeClaim) { c.Namespace = "other" },
		"no owner":          func(c *corev1.PersistentVolumeClaim) { c.OwnerReferences = nil },
		"no controller":     func(c *corev1.PersistentVolumeClaim) { c.OwnerReferences[0].Controller = nil },
	} {
		other := claim.DeepCopy()
		if change(other); v1.ClaimBelongsToPod(other, pod) {
			t.Errorf("a claim with %s belongs to the pod", name)
		}
	}
	if _, err := v1.EphemeralClaim(pod, &corev1.Volume{Name: "plain"}); err == nil {
		t.Error("got a claim for a volume that is not ephemeral")
	}
	if _, err := v1.EphemeralClaim(&corev1.Pod{ObjectMeta: metav1.ObjectMeta{Name: "web"}}, volume); err == nil {
		t.Error("got a claim for a pod without a uid")
	}
}

func ExampleEphemeralClaim() {
	pod, volume := podWithScratch()
	claim, _ := v1.EphemeralClaim(pod, volume)
	fmt.Println(claim.Namespace, claim.Name, v1.ClaimBelongsToPod(claim, pod))

	pod.UID = "p2" // the pod was deleted and made again
	fmt.Println(v1.ClaimBelongsToPod(claim, pod))
	// Output:
	// shop web-scratch true
	// false
}
