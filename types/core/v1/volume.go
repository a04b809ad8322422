package v1

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/types/defaults"
)

// A pod's volume and its source.
type (
	Volume       = corev1.Volume
	VolumeSource = corev1.VolumeSource
)

// defaultVolume fills in what a pod's volume leaves out. One without a source is an emptyDir.
func defaultVolume(env defaults.Env, volume *Volume) {
	source := &volume.VolumeSource
	if *source == (VolumeSource{}) {
		source.EmptyDir = &corev1.EmptyDirVolumeSource{}
	}
	defaultFileSources(source)
	defaultHostPath(source.HostPath)
	defaultAzureDisk(source.AzureDisk)
	if s := source.ISCSI; s != nil {
		defaultISCSI(&s.ISCSIInterface)
	}
	if s := source.RBD; s != nil {
		defaultRBD(&s.RBDPool, &s.RadosUser, &s.Keyring)
	}
	if s := source.ScaleIO; s != nil {
		defaultScaleIO(&s.StorageMode, &s.FSType)
	}
	if s := source.Ephemeral; s != nil && s.VolumeClaimTemplate != nil {
		DefaultPersistentVolumeClaimSpec(env, &s.VolumeClaimTemplate.Spec)
	}
	if s := source.Image; s != nil && s.PullPolicy == "" && env.Enabled(featuregates.ImageVolume) {
		s.PullPolicy = pullPolicyFor(env, s.Reference)
	}
}

// defaultFileSources fills in the sources whose files the kubelet writes.
func defaultFileSources(source *VolumeSource) {
	if s := source.Secret; s != nil {
		defaults.Pointer(&s.DefaultMode, corev1.SecretVolumeSourceDefaultMode)
	}
	if s := source.ConfigMap; s != nil {
		defaults.Pointer(&s.DefaultMode, corev1.ConfigMapVolumeSourceDefaultMode)
	}
	if s := source.DownwardAPI; s != nil {
		defaults.Pointer(&s.DefaultMode, corev1.DownwardAPIVolumeSourceDefaultMode)
		defaultDownwardFiles(s.Items)
	}
	if s := source.Projected; s != nil {
		defaults.Pointer(&s.DefaultMode, corev1.ProjectedVolumeSourceDefaultMode)
		for _, projection := range s.Sources {
			if projection.DownwardAPI != nil {
				defaultDownwardFiles(projection.DownwardAPI.Items)
			}
			if projection.ServiceAccountToken != nil {
				defaults.Pointer(&projection.ServiceAccountToken.ExpirationSeconds, 60*60)
			}
		}
	}
}

func defaultDownwardFiles(files []corev1.DownwardAPIVolumeFile) {
	for i := range files {
		if selector := files[i].FieldRef; selector != nil {
			defaults.Value(&selector.APIVersion, "v1")
		}
	}
}

// The sources below have the same defaults in a pod and in a PersistentVolume.

func defaultHostPath(s *corev1.HostPathVolumeSource) {
	if s != nil {
		defaults.Pointer(&s.Type, corev1.HostPathUnset)
	}
}

func defaultAzureDisk(s *corev1.AzureDiskVolumeSource) {
	if s != nil {
		defaults.Pointer(&s.CachingMode, corev1.AzureDataDiskCachingReadWrite)
		defaults.Pointer(&s.Kind, corev1.AzureSharedBlobDisk)
		defaults.Pointer(&s.FSType, "ext4")
		defaults.Pointer(&s.ReadOnly, false)
	}
}

func defaultISCSI(transport *string) { defaults.Value(transport, "default") }

func defaultRBD(pool, user, keyring *string) {
	defaults.Value(pool, "rbd")
	defaults.Value(user, "admin")
	defaults.Value(keyring, "/etc/ceph/keyring")
}

func defaultScaleIO(storageMode, fsType *string) {
	defaults.Value(storageMode, "ThinProvisioned")
	defaults.Value(fsType, "xfs")
}
