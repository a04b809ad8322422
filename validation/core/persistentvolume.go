package core

import (
	"path"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// PersistentVolume checks a PersistentVolume.
func PersistentVolume(c Cursor, volume *corev1.PersistentVolume) {
	ObjectName(c, &volume.ObjectMeta, DNSSubdomain)
	mountOptionsAnnotation(c, volume)
	c, spec := c.Field("spec"), &volume.Spec
	persistentVolumeSpec(c, spec, volume.Name, spec.NodeAffinity)
	volumeCapacity(c.Field("capacity"), spec.Capacity)
	if policy := spec.PersistentVolumeReclaimPolicy; policy != "" {
		OneOf(c.Field("persistentVolumeReclaimPolicy"), policy,
			corev1.PersistentVolumeReclaimDelete, corev1.PersistentVolumeReclaimRecycle, corev1.PersistentVolumeReclaimRetain)
	}
	if affinity := spec.NodeAffinity; affinity != nil && Required(c.Field("nodeAffinity").Field("required"), affinity.Required) {
		legacyNodeSelector(c.Field("nodeAffinity").Field("required"), affinity.Required)
	}
	className(c.Field("storageClassName"), &spec.StorageClassName)
	volumeMode(c.Field("volumeMode"), spec.VolumeMode)
	// With its gate off, a class is here only because the old volume had one.
	if class := spec.VolumeAttributesClassName; class != nil && (c.Enabled(featuregates.VolumeAttributesClass) || !c.Creating()) {
		RequiredAs(c.Field("volumeAttributesClassName"), *class, DNSSubdomain)
		if spec.CSI == nil {
			c.Field("csi").Required("persistentVolume.attributesClass", "only a CSI volume can have a volumeAttributesClassName")
		}
	}
}

// InlineVolumeSpec checks the spec of a PersistentVolume that stands for a pod's
// own volume, as in a VolumeAttachment. Nothing provisions or claims such a volume.
func InlineVolumeSpec(c Cursor, spec *corev1.PersistentVolumeSpec) {
	persistentVolumeSpec(c, spec, "", nil)
	Required(c.Field("csi"), spec.CSI)
	refuse := func(name string, set bool, remedy string) {
		if set {
			c.Field(name).Forbidden("persistentVolume.inline", "does not apply to a pod's own volume; %s", remedy)
		}
	}
	policy, mode := spec.PersistentVolumeReclaimPolicy, spec.VolumeMode
	refuse("capacity", len(spec.Capacity) > 0, "leave it out")
	refuse("claimRef", spec.ClaimRef != nil, "leave it out")
	refuse("nodeAffinity", spec.NodeAffinity != nil, "leave it out")
	refuse("storageClassName", spec.StorageClassName != "", "leave it out")
	refuse("persistentVolumeReclaimPolicy", policy != "" && policy != corev1.PersistentVolumeReclaimRetain, "use Retain")
	refuse("volumeMode", mode != nil && *mode != corev1.PersistentVolumeFilesystem, "use Filesystem")
}

// mountOptionsAnnotation allows the forerunner of spec.mountOptions only with the sources of its day.
func mountOptionsAnnotation(c Cursor, volume *corev1.PersistentVolume) {
	s := &volume.Spec.PersistentVolumeSource
	if _, ok := volume.Annotations[corev1.MountOptionAnnotation]; ok && Count(
		s.AWSElasticBlockStore != nil, s.AzureDisk != nil, s.AzureFile != nil, s.CephFS != nil, s.Cinder != nil, s.GCEPersistentDisk != nil,
		s.Glusterfs != nil, s.ISCSI != nil, s.NFS != nil, s.PhotonPersistentDisk != nil, s.Quobyte != nil, s.RBD != nil, s.VsphereVolume != nil,
	) == 0 {
		c.Field("metadata").Field("annotations").Field(corev1.MountOptionAnnotation).
			Forbidden("persistentVolume.mountAnnotation", "this source does not read the annotation; set spec.mountOptions instead")
	}
}

func volumeCapacity(c Cursor, capacity corev1.ResourceList) {
	NotEmpty(c, len(capacity))
	if _, ok := capacity[corev1.ResourceStorage]; !ok || len(capacity) > 1 {
		c.NotSupported("persistentVolume.capacity", Omitted, "has to name storage, and nothing else")
	}
	for name, size := range capacity {
		PositiveQuantity(c.Key(string(name)), size)
	}
}

// persistentVolumeSpec holds the rules for a spec wherever it stands. An
// inline one has neither a name nor a node affinity.
func persistentVolumeSpec(c Cursor, spec *corev1.PersistentVolumeSpec, name string, affinity *corev1.VolumeNodeAffinity) {
	accessModes(c.Field("accessModes"), spec.AccessModes)

	s, one := &spec.PersistentVolumeSource, oneSource{c: c}
	source(&one, "hostPath", s.HostPath, hostPathSource)
	sourceAt(&one, "gcePersistentDisk", "persistentDisk", s.GCEPersistentDisk, gceDiskSource)
	source(&one, "awsElasticBlockStore", s.AWSElasticBlockStore, awsDiskSource)
	source(&one, "glusterfs", s.Glusterfs, persistentGlusterfsSource)
	source(&one, "flocker", s.Flocker, flockerSource)
	source(&one, "nfs", s.NFS, nfsSource)
	source(&one, "rbd", s.RBD, persistentRBDSource)
	source(&one, "quobyte", s.Quobyte, quobyteSource)
	sourceAt(&one, "cephFS", "cephfs", s.CephFS, persistentCephFSSource)
	if source(&one, "iscsi", s.ISCSI, persistentISCSISource) && s.ISCSI.InitiatorName != nil {
		iscsiInterfaceName(c.Field("iscsi").Field("targetportal"), name, s.ISCSI.TargetPortal)
	}
	source(&one, "cinder", s.Cinder, persistentCinderSource)
	source(&one, "fc", s.FC, fibreChannelSource)
	if s.FlexVolume != nil {
		one.chosen = "" // the server lets it follow any source above
	}
	source(&one, "flexVolume", s.FlexVolume, persistentFlexSource)
	source(&one, "azureFile", s.AzureFile, persistentAzureFileSource)
	source(&one, "vsphereVolume", s.VsphereVolume, vsphereSource)
	source(&one, "photonPersistentDisk", s.PhotonPersistentDisk, photonSource)
	source(&one, "portworxVolume", s.PortworxVolume, portworxSource)
	source(&one, "azureDisk", s.AzureDisk, azureDiskSource)
	source(&one, "scaleIO", s.ScaleIO, persistentScaleIOSource)
	if source(&one, "local", s.Local, localSource) && affinity == nil {
		c.Field("nodeAffinity").Required("persistentVolume.localAffinity", "a local volume has to say which node it is on")
	}
	source(&one, "storageos", s.StorageOS, persistentStorageOSSource)
	source(&one, "csi", s.CSI, persistentCSISource)
	one.required()

	if spec.PersistentVolumeReclaimPolicy == corev1.PersistentVolumeReclaimRecycle && s.HostPath != nil && path.Clean(s.HostPath.Path) == "/" {
		c.Field("persistentVolumeReclaimPolicy").Forbidden("persistentVolume.recycleRoot", "recycling would erase the node's root directory; use Retain")
	}
}
