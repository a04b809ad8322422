package core

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// volumeWarnings advises on a pod's volumes.
func volumeWarnings(c Cursor, volumes []corev1.Volume) {
	for i := range volumes {
		c, s := c.Index(i), &volumes[i].VolumeSource
		retiredSource(c, "cephfs", s.CephFS != nil)
		retiredSource(c, "flocker", s.Flocker != nil)
		retiredSource(c, "glusterfs", s.Glusterfs != nil)
		retiredSource(c, "photonPersistentDisk", s.PhotonPersistentDisk != nil)
		retiredSource(c, "quobyte", s.Quobyte != nil)
		retiredSource(c, "rbd", s.RBD != nil)
		retiredSource(c, "scaleIO", s.ScaleIO != nil)
		retiredSource(c, "storageOS", s.StorageOS != nil) // the server's spelling
		if s.GitRepo != nil {
			c.Field("gitRepo").Warn("volume.gitRepo", "is deprecated; clone into an emptyDir from an init container instead")
		}
		if s.Ephemeral != nil && s.Ephemeral.VolumeClaimTemplate != nil {
			PersistentVolumeClaimSpecWarnings(c.Field("ephemeral").Field("volumeClaimTemplate").Field("spec"), &s.Ephemeral.VolumeClaimTemplate.Spec)
		}
		if c.Since(featuregates.V1_32) {
			volumeFileWarnings(c, s)
		}
	}
}

func retiredSource(c Cursor, name string, used bool) {
	if used {
		c.Field(name).Warn("volume.retiredSource", "no supported release can mount this source; use a CSI driver instead")
	}
}
