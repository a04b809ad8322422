package workload

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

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
		if c.Before(featuregates.V1_34) {
			mistakenOverlapWarning(files.c, s.Projected.Sources)
		}
	}
}

// mistakenOverlapWarning follows a fault of 1.32 and 1.33: for a source without
// items, they count the files of the source before it a second time.
func mistakenOverlapWarning(c Cursor, sources []corev1.VolumeProjection) {
	filesBefore := false
	for i := range sources {
		var items int
		var listed bool
		switch p := &sources[i]; {
		case p.Secret != nil:
			items, listed = len(p.Secret.Items), p.Secret.Items != nil
		case p.ConfigMap != nil:
			items, listed = len(p.ConfigMap.Items), p.ConfigMap.Items != nil
		case p.DownwardAPI != nil:
			items, listed = len(p.DownwardAPI.Items), p.DownwardAPI.Items != nil
		case *p == corev1.VolumeProjection{}:
			continue
		default:
			items, listed = 1, true
		}
		if listed {
			filesBefore = items > 0
		} else if filesBefore {
			c.Warn("volume.mistakenOverlap", "this release mistakes sources[%d], which lists no items, for an overlap of files; nothing is wrong, and putting it first avoids the warning", i)
			return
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
	const longestPath = 4096 // no node can write a deeper file, and the cost would be quadratic
	for i := range min(len(path), longestPath) {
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
