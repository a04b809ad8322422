package core

import (
	"net"
	"strings"

	corev1 "k8s.io/api/core/v1"

	. "github.com/kubevet/kubevet/validation"
)

// The in-tree sources for storage on the network. Those that name a secret have
// one type for pods, and another for PersistentVolumes.

func nfsSource(c Cursor, s *corev1.NFSVolumeSource) {
	Required(c.Field("server"), s.Server)
	Required(c.Field("path"), s.Path)
	if !strings.HasPrefix(s.Path, "/") {
		c.Field("path").Invalid("path.absolute", s.Path, "has to start with '/'")
	}
}

func fibreChannelSource(c Cursor, s *corev1.FCVolumeSource) {
	if len(s.TargetWWNs) == 0 {
		if len(s.WWIDs) == 0 {
			c.Field("targetWWNs").Required("volume.fcTarget", "name the disk by targetWWNs and lun, or by wwids")
		}
		return
	}
	if len(s.WWIDs) > 0 {
		c.Field("targetWWNs").Invalid("volume.fcTarget", s.TargetWWNs, "the disk is named by wwids too; keep one of the two")
	}
	if Required(c.Field("lun"), s.Lun) {
		Between(c.Field("lun"), *s.Lun, 0, 255)
	}
}

func glusterfsSource(c Cursor, s *corev1.GlusterfsVolumeSource) {
	Required(c.Field("endpoints"), s.EndpointsName)
	Required(c.Field("path"), s.Path)
}

func persistentGlusterfsSource(c Cursor, s *corev1.GlusterfsPersistentVolumeSource) {
	glusterfsSource(c, &corev1.GlusterfsVolumeSource{EndpointsName: s.EndpointsName, Path: s.Path})
	IsIfSet(c.Field("endpointsNamespace"), s.EndpointsNamespace, DNSLabel)
}

func rbdSource(c Cursor, s *corev1.RBDVolumeSource) {
	NotEmpty(c.Field("monitors"), len(s.CephMonitors))
	Required(c.Field("image"), s.RBDImage)
}

func persistentRBDSource(c Cursor, s *corev1.RBDPersistentVolumeSource) {
	rbdSource(c, &corev1.RBDVolumeSource{CephMonitors: s.CephMonitors, RBDImage: s.RBDImage})
}

func cephFSSource(c Cursor, s *corev1.CephFSVolumeSource) {
	NotEmpty(c.Field("monitors"), len(s.Monitors))
}

func persistentCephFSSource(c Cursor, s *corev1.CephFSPersistentVolumeSource) {
	NotEmpty(c.Field("monitors"), len(s.Monitors))
}

func flockerSource(c Cursor, s *corev1.FlockerVolumeSource) {
	switch Count(s.DatasetName != "", s.DatasetUUID != "") {
	case 0:
		c.Required("volume.flockerDataset", "name the dataset by datasetName or by datasetUUID")
	case 2:
		c.Invalid("volume.flockerDataset", s.DatasetName, "has both a datasetName and a datasetUUID; keep one")
	}
	if strings.Contains(s.DatasetName, "/") {
		c.Field("datasetName").Invalid("volume.flockerName", s.DatasetName, "has to be free of '/'")
	}
}

func quobyteSource(c Cursor, s *corev1.QuobyteVolumeSource) {
	Required(c.Field("volume"), s.Volume)
	if !Required(c.Field("registry"), s.Registry) {
		return
	}
	if len(s.Tenant) > 64 {
		c.Field("tenant").Required("volume.quobyteTenant", "is %d bytes long; the limit is 64", len(s.Tenant))
		return
	}
	for address := range strings.SplitSeq(s.Registry, ",") {
		if _, _, err := net.SplitHostPort(address); err != nil {
			c.Field("registry").Invalid("volume.quobyteRegistry", s.Registry, `%q is no address; list them as in "a.example:7861,b.example:7861"`, address)
			return
		}
	}
}

func scaleIOSource(c Cursor, s *corev1.ScaleIOVolumeSource) {
	Required(c.Field("gateway"), s.Gateway)
	Required(c.Field("system"), s.System)
	Required(c.Field("volumeName"), s.VolumeName)
}

func persistentScaleIOSource(c Cursor, s *corev1.ScaleIOPersistentVolumeSource) {
	scaleIOSource(c, &corev1.ScaleIOVolumeSource{Gateway: s.Gateway, System: s.System, VolumeName: s.VolumeName})
}

func storageOSSource(c Cursor, s *corev1.StorageOSVolumeSource) {
	RequiredAs(c.Field("volumeName"), s.VolumeName, DNSLabel)
	IsOrEmpty(c.Field("volumeNamespace"), s.VolumeNamespace, DNSLabel)
	if s.SecretRef != nil {
		Required(c.Field("secretRef").Field("name"), s.SecretRef.Name)
	}
}

func persistentStorageOSSource(c Cursor, s *corev1.StorageOSPersistentVolumeSource) {
	storageOSSource(c, &corev1.StorageOSVolumeSource{VolumeName: s.VolumeName, VolumeNamespace: s.VolumeNamespace})
	if s.SecretRef != nil {
		Required(c.Field("secretRef").Field("name"), s.SecretRef.Name)
		Required(c.Field("secretRef").Field("namespace"), s.SecretRef.Namespace)
	}
}

func portworxSource(c Cursor, s *corev1.PortworxVolumeSource) {
	Required(c.Field("volumeID"), s.VolumeID)
}
