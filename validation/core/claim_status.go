package core

import (
	"fmt"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/podspec"
	. "github.com/kubevet/kubevet/validation"
)

// PersistentVolumeClaimStatus checks a claim's status.
func PersistentVolumeClaimStatus(c Cursor, claim *corev1.PersistentVolumeClaim) {
	NotEmpty(c.Field("Spec").Field("accessModes"), len(claim.Spec.AccessModes)) // the server's spelling
	c, status := c.Field("status"), &claim.Status
	for name, size := range status.Capacity {
		NonNegativeQuantity(c.Field("capacity").Key(string(name)), size)
	}
	for name, size := range status.AllocatedResources {
		if c := c.Field("allocatedResources"); claimResourceName(c, name) {
			NonNegativeQuantity(c.Key(string(name)), size)
		}
	}
	resizes := c.Field("allocatedResourceStatuses")
	if c.Before(featuregates.V1_34) {
		resizes = c.Field("allocatedResourceStatus")
	}
	for name, resize := range status.AllocatedResourceStatuses {
		claimResourceName(resizes, name)
		OneOf(resizes, resize,
			corev1.PersistentVolumeClaimControllerResizeInProgress, corev1.PersistentVolumeClaimControllerResizeInfeasible,
			corev1.PersistentVolumeClaimNodeResizePending, corev1.PersistentVolumeClaimNodeResizeInProgress, corev1.PersistentVolumeClaimNodeResizeInfeasible)
	}
	if status.HealthStatus != nil {
		volumeHealthConditions(c.Field("healthStatus").Field("healthConditions"), status.HealthStatus.HealthConditions)
	}
}

func claimResourceName(c Cursor, name corev1.ResourceName) bool {
	if !Is(c, name, LabelKey) {
		return false
	}
	ok := name == corev1.ResourceStorage || !podspec.IsNativeResource(name)
	if !ok {
		c.NotSupported("claim.resourceName", string(name), `use "storage", or a name with a domain of your own`)
	}
	return ok
}

const maxHealthConditions = 16

// volumeHealthConditions checks what a CSI driver reports about a volume.
func volumeHealthConditions(c Cursor, conditions []corev1.VolumeHealthCondition) {
	for i := range conditions {
		IsOrEmpty(c.Index(i).Field("reason"), conditions[i].Reason, ConditionReason)
	}
	if len(conditions) > maxHealthConditions {
		if !healthUnchanged(c, conditions) {
			MaxItems(c, len(conditions), maxHealthConditions)
		}
		return
	}
	var keys Seen[[2]string]
	for i := range conditions {
		condition := &conditions[i]
		if key := [2]string{string(condition.Status), condition.Reason}; !keys.Add(key) && !healthUnchanged(c, conditions) {
			keys.Unique(c.Index(i), key)
		}
		c := c.Ratchet().Index(i)
		RequiredOneOf(c.Field("status"), condition.Status, corev1.VolumeHealthInaccessible, corev1.VolumeHealthDataLoss, corev1.VolumeHealthDegraded)
		Required(c.Field("reason"), condition.Reason)
		MaxLength(c.Field("reason"), len(condition.Reason), 256)
		MaxLength(c.Field("message"), len(condition.Message), 1024)
	}
}

// healthUnchanged reports whether the old object has this very list. Only then
// may it stay too long, or keep a repeated condition.
func healthUnchanged(c Cursor, conditions []corev1.VolumeHealthCondition) bool {
	id := fmt.Sprintf("health %q", conditions)
	c.SetPrecedent(id)
	return c.HasPrecedent(id)
}
