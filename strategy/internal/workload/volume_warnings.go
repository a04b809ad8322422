package workload

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// volumeWarnings advises on a pod's volumes.
func volumeWarnings(c Cursor, volumes []corev1.Volume) {
	for i := range volumes {
		c, s := c.Index(i), &volumes[i].VolumeSource
		WarnRetiredSource(c, "cephfs", s.CephFS != nil)
		WarnRetiredSource(c, "flocker", s.Flocker != nil)
		WarnRetiredSource(c, "glusterfs", s.Glusterfs != nil)
		WarnRetiredSource(c, "photonPersistentDisk", s.PhotonPersistentDisk != nil)
		WarnRetiredSource(c, "quobyte", s.Quobyte != nil)
		WarnRetiredSource(c, "rbd", s.RBD != nil)
		WarnRetiredSource(c, "scaleIO", s.ScaleIO != nil)
		WarnRetiredSource(c, "storageOS", s.StorageOS != nil) // the server's spelling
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

// WarnRetiredSource advises against a source of volumes that is gone, if it is used.
func WarnRetiredSource(c Cursor, name string, used bool) {
	if used {
		c.Field(name).Warn("volume.retiredSource", "no supported release can mount this source; use a CSI driver instead")
	}
}

// PersistentVolumeClaimSpecWarnings advises on the spec of a claim, or of a template for claims.
func PersistentVolumeClaimSpecWarnings(c Cursor, spec *corev1.PersistentVolumeClaimSpec) {
	WholeStorageWarning(c.Field("resources").Field("requests"), spec.Resources.Requests)
	WholeStorageWarning(c.Field("resources").Field("limits"), spec.Resources.Limits)
}

// WholeStorageWarning advises on an amount of storage that is no whole number of bytes.
func WholeStorageWarning(c Cursor, list corev1.ResourceList) {
	if size, ok := list[corev1.ResourceStorage]; ok && size.MilliValue()%1000 != 0 {
		c.Key("storage").Warn("volume.wholeBytes", `%s is no whole number of bytes; "m" means thousandths, and "M" or "Mi" may be meant`, size.String())
	}
}
