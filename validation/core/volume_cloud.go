package core

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	. "github.com/kubevet/kubevet/validation"
)

// The in-tree sources for the disks and shares of cloud providers.

func gceDiskSource(c Cursor, s *corev1.GCEPersistentDiskVolumeSource) {
	Required(c.Field("pdName"), s.PDName)
	Between(c.Field("partition"), s.Partition, 0, 255)
}

func awsDiskSource(c Cursor, s *corev1.AWSElasticBlockStoreVolumeSource) {
	Required(c.Field("volumeID"), s.VolumeID)
	Between(c.Field("partition"), s.Partition, 0, 255)
}

func azureDiskSource(c Cursor, s *corev1.AzureDiskVolumeSource) {
	Required(c.Field("diskName"), s.DiskName)
	Required(c.Field("diskURI"), s.DataDiskURI)
	OneOfIfSet(c.Field("cachingMode"), s.CachingMode, corev1.AzureDataDiskCachingNone, corev1.AzureDataDiskCachingReadOnly, corev1.AzureDataDiskCachingReadWrite)
	if s.Kind == nil {
		return
	}
	OneOf(c.Field("kind"), *s.Kind, corev1.AzureSharedBlobDisk, corev1.AzureDedicatedBlobDisk, corev1.AzureManagedDisk)
	prefix := "https://"
	if *s.Kind == corev1.AzureManagedDisk {
		prefix = "/subscriptions/"
	}
	if !strings.HasPrefix(s.DataDiskURI, prefix) {
		c.Field("diskURI").NotSupported("volume.azureDiskURI", s.DataDiskURI, "that of a disk of kind %q starts with %q", *s.Kind, prefix)
	}
}

func azureFileSource(c Cursor, s *corev1.AzureFileVolumeSource) {
	Required(c.Field("secretName"), s.SecretName)
	Required(c.Field("shareName"), s.ShareName)
}

func persistentAzureFileSource(c Cursor, s *corev1.AzureFilePersistentVolumeSource) {
	azureFileSource(c, &corev1.AzureFileVolumeSource{SecretName: s.SecretName, ShareName: s.ShareName})
	if s.SecretNamespace != nil {
		Required(c.Field("secretNamespace"), *s.SecretNamespace)
	}
}

func cinderSource(c Cursor, s *corev1.CinderVolumeSource) {
	Required(c.Field("volumeID"), s.VolumeID)
	if s.SecretRef != nil {
		Required(c.Field("secretRef").Field("name"), s.SecretRef.Name)
	}
}

func persistentCinderSource(c Cursor, s *corev1.CinderPersistentVolumeSource) {
	Required(c.Field("volumeID"), s.VolumeID)
	if s.SecretRef != nil {
		Required(c.Field("secretRef").Field("name"), s.SecretRef.Name)
		Required(c.Field("secretRef").Field("namespace"), s.SecretRef.Namespace)
	}
}

func vsphereSource(c Cursor, s *corev1.VsphereVirtualDiskVolumeSource) {
	Required(c.Field("volumePath"), s.VolumePath)
}

func photonSource(c Cursor, s *corev1.PhotonPersistentDiskVolumeSource) {
	Required(c.Field("pdID"), s.PdID)
}
