package core

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// volumeSource checks that a volume has one valid source, and returns its name. Of
// several, the first in this order counts. The misspelled names are the server's.
func volumeSource(c Cursor, volume *corev1.Volume, podName string) string {
	s, one := &volume.VolumeSource, oneSource{c: c}
	source(&one, "emptyDir", s.EmptyDir, emptyDirSource)
	source(&one, "hostPath", s.HostPath, hostPathSource)
	source(&one, "gitRepo", s.GitRepo, gitRepoSource)
	sourceAt(&one, "gcePersistentDisk", "persistentDisk", s.GCEPersistentDisk, gceDiskSource)
	source(&one, "awsElasticBlockStore", s.AWSElasticBlockStore, awsDiskSource)
	source(&one, "secret", s.Secret, secretSource)
	source(&one, "nfs", s.NFS, nfsSource)
	if source(&one, "iscsi", s.ISCSI, iscsiSource); s.ISCSI != nil && s.ISCSI.InitiatorName != nil {
		iscsiInterfaceName(c.Field("name"), volume.Name, s.ISCSI.TargetPortal)
	}
	source(&one, "glusterfs", s.Glusterfs, glusterfsSource)
	source(&one, "flocker", s.Flocker, flockerSource)
	source(&one, "persistentVolumeClaim", s.PersistentVolumeClaim, claimSource)
	source(&one, "rbd", s.RBD, rbdSource)
	source(&one, "cinder", s.Cinder, cinderSource)
	sourceAt(&one, "cephFS", "cephfs", s.CephFS, cephFSSource)
	source(&one, "quobyte", s.Quobyte, quobyteSource)
	sourceAt(&one, "downwarAPI", "downwardAPI", s.DownwardAPI, downwardAPISource)
	source(&one, "fc", s.FC, fibreChannelSource)
	source(&one, "flexVolume", s.FlexVolume, flexSource)
	source(&one, "configMap", s.ConfigMap, configMapSource)
	source(&one, "azureFile", s.AzureFile, azureFileSource)
	source(&one, "vsphereVolume", s.VsphereVolume, vsphereSource)
	source(&one, "photonPersistentDisk", s.PhotonPersistentDisk, photonSource)
	source(&one, "portworxVolume", s.PortworxVolume, portworxSource)
	source(&one, "azureDisk", s.AzureDisk, azureDiskSource)
	source(&one, "storageos", s.StorageOS, storageOSSource)
	source(&one, "projected", s.Projected, projectedSource)
	source(&one, "scaleIO", s.ScaleIO, scaleIOSource)
	source(&one, "csi", s.CSI, inlineCSISource)
	if source(&one, "ephemeral", s.Ephemeral, ephemeralSource) && podName != "" {
		ephemeralClaimName(c.Field("name"), podName, volume.Name)
	}
	if c.Since(featuregates.V1_32) || c.Enabled(featuregates.ImageVolume) { // 1.31 overlooks one that an update keeps
		if source(&one, "image", s.Image, imageSource) && podName != "" && c.Before(featuregates.V1_37) {
			Required(c.Field("image").Field("reference"), s.Image.Reference)
		}
	}
	one.required()
	return one.chosen
}

// oneSource is the choice among the sources of a volume.
type oneSource struct {
	c      Cursor
	chosen string
}

// source checks a source that is set, and reports whether it is the chosen one.
func source[S any](one *oneSource, name string, s *S, rules func(Cursor, *S)) bool {
	return s != nil && sourceAt(one, name, name, s, rules)
}

// sourceAt is [source] where the server has another name for the source's own errors.
func sourceAt[S any](one *oneSource, name, at string, s *S, rules func(Cursor, *S)) bool {
	if s == nil {
		return false
	}
	if one.chosen != "" {
		one.c.Field(name).Forbidden("volume.oneSource", "a volume has one source, and this one has %s already", one.chosen)
		return false
	}
	one.chosen = at
	rules(one.c.Field(at), s)
	return true
}

func (one *oneSource) required() {
	if one.chosen == "" {
		one.c.Required("volume.oneSource", "needs a source, such as csi, nfs or hostPath")
	}
}
