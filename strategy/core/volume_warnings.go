package core

import (
	"strings"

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

// volumeFileWarnings warns of files that the kubelet would write over each other.
func volumeFileWarnings(c Cursor, s *corev1.VolumeSource) {
	switch {
	case s.Secret != nil && len(s.Secret.Items) > 1:
		(&volumeFiles{c: c.Field("secret")}).addKeys(s.Secret.Items)
	case s.ConfigMap != nil && len(s.ConfigMap.Items) > 1:
		(&volumeFiles{c: c.Field("configMap")}).addKeys(s.ConfigMap.Items)
	case s.DownwardAPI != nil && len(s.DownwardAPI.Items) > 1:
		(&volumeFiles{c: c.Field("downwardAPI")}).addDownward(s.DownwardAPI.Items)
	case s.Projected != nil:
		files := volumeFiles{c: c.Field("projected")}
		for i := range s.Projected.Sources {
			files.addProjection(&s.Projected.Sources[i])
		}
	}
}

// volumeFiles are the files of one volume so far, and the directories above them.
type volumeFiles struct {
	c                  Cursor
	files, directories Seen[string]
}

func (f *volumeFiles) add(path string) {
	if path = strings.TrimRight(path, "/"); path == "" {
		return
	}
	overlaps := !f.files.Add(path) || f.directories.Has(path)
	for i := range len(path) {
		if path[i] == '/' {
			f.directories.Add(path[:i])
			overlaps = overlaps || f.files.Has(path[:i])
		}
	}
	if overlaps {
		f.c.Warn("volume.overlappingFiles", "%q is at, above or below the path of an earlier file, so only one of them can be written", path)
	}
}

func (f *volumeFiles) addKeys(items []corev1.KeyToPath) {
	for i := range items {
		f.add(items[i].Path)
	}
}

func (f *volumeFiles) addDownward(items []corev1.DownwardAPIVolumeFile) {
	for i := range items {
		f.add(items[i].Path)
	}
}

func (f *volumeFiles) addProjection(p *corev1.VolumeProjection) {
	switch {
	case p.Secret != nil:
		f.addKeys(p.Secret.Items)
	case p.ConfigMap != nil:
		f.addKeys(p.ConfigMap.Items)
	case p.DownwardAPI != nil:
		f.addDownward(p.DownwardAPI.Items)
	case p.ServiceAccountToken != nil:
		f.add(p.ServiceAccountToken.Path)
	case p.ClusterTrustBundle != nil:
		f.add(p.ClusterTrustBundle.Path)
	case p.PodCertificate != nil:
		f.add(p.PodCertificate.CredentialBundlePath)
		f.add(p.PodCertificate.KeyPath)
		f.add(p.PodCertificate.CertificateChainPath)
	default:
		f.c.Warn("volume.emptyProjection", "an item of sources projects nothing; fill it in, or remove it")
	}
}
