package storage

import (
	storagev1 "k8s.io/api/storage/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy"
	v1 "github.com/kubevet/kubevet/types/storage/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/storage"
)

// CSIDriver is the strategy of a CSIDriver.
var CSIDriver = &strategy.Strategy[storagev1.CSIDriver]{
	ClusterScoped: true,
	Default:       v1.DefaultCSIDriver,
	Gates:         driverGates,
	// A driver counts generations, but a new one does not start at 1.
	PrepareUpdate: func(_ Cursor, driver, old *storagev1.CSIDriver) {
		if !Equal(&driver.Spec, &old.Spec) {
			driver.Generation++
		}
	},
	Rules:      rules.CSIDriver,
	Transition: rules.CSIDriverTransition,
	Warnings:   driverWarnings,
}

func driverGates(c Cursor, driver *storagev1.CSIDriver) {
	c, spec := c.Field("spec"), &driver.Spec
	Gated(c.Field("seLinuxMount"), featuregates.SELinuxMountReadWriteOncePod, &spec.SELinuxMount)
	Gated(c.Field("nodeAllocatableUpdatePeriodSeconds"), featuregates.MutableCSINodeAllocatableCount, &spec.NodeAllocatableUpdatePeriodSeconds)
	Gated(c.Field("serviceAccountTokenInSecrets"), featuregates.CSIServiceAccountTokenSecrets, &spec.ServiceAccountTokenInSecrets)
	Gated(c.Field("preventPodSchedulingIfMissing"), featuregates.VolumeLimitScaling, &spec.PreventPodSchedulingIfMissing)
}

func driverWarnings(c Cursor, driver, old *storagev1.CSIDriver) {
	spec := &driver.Spec
	undecided := len(spec.TokenRequests) > 0 && spec.ServiceAccountTokenInSecrets == nil
	if undecided && c.Enabled(featuregates.CSIServiceAccountTokenSecrets) && (old == nil || !Equal(&spec.TokenRequests, &old.Spec.TokenRequests)) {
		c.Field("spec").Field("serviceAccountTokenInSecrets").Warn("csiDriver.tokensInContext",
			"without it, tokens travel in the volume context, which drivers often log; turn it on if the driver can read them from secrets")
	}
}

// CSINode is the strategy of a CSINode.
var CSINode = &strategy.Strategy[storagev1.CSINode]{
	ClusterScoped: true,
	Status: &strategy.Status[storagev1.CSINode]{
		Copy:         func(to, from *storagev1.CSINode) { to.Status = from.Status },
		KeepMetadata: true,
		Rules:        rules.CSINodeStatus,
	},
	Gates: func(c Cursor, node *storagev1.CSINode) {
		GatedList(c.Field("status").Field("storageHealth"), featuregates.CSIVolumeHealth, &node.Status.StorageHealth)
	},
	Rules:      rules.CSINode,
	Transition: rules.CSINodeTransition,
}

// VolumeAttachment is the strategy of a VolumeAttachment.
var VolumeAttachment = &strategy.Strategy[storagev1.VolumeAttachment]{
	ClusterScoped: true,
	Default:       v1.DefaultVolumeAttachment,
	Status: &strategy.Status[storagev1.VolumeAttachment]{
		Copy:         func(to, from *storagev1.VolumeAttachment) { to.Status = from.Status },
		KeepMetadata: true,
		Rules:        rules.VolumeAttachment,
	},
	Gates: func(c Cursor, attachment *storagev1.VolumeAttachment) {
		errorCodeGate(c, "attachError", attachment.Status.AttachError)
		errorCodeGate(c, "detachError", attachment.Status.DetachError)
	},
	Rules:      rules.VolumeAttachment,
	Transition: rules.VolumeAttachmentTransition,
}

func errorCodeGate(c Cursor, name string, err *storagev1.VolumeError) {
	if err != nil {
		Gated(c.Field("status").Field(name).Scope(name).Field("errorCode"), featuregates.MutableCSINodeAllocatableCount, &err.ErrorCode)
	}
}
