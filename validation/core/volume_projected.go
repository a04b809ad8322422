package core

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

func projectedSource(c Cursor, s *corev1.ProjectedVolumeSource) {
	fileDefaults(c, s.DefaultMode, s.DefaultUser)
	files := projectedFiles{volume: c}
	for i := range s.Sources {
		projection(c.Field("sources").Index(i), &s.Sources[i], &files)
	}
}

// projectedFiles are the files of a projected volume, which all its sources write into.
type projectedFiles struct {
	volume Cursor
	paths  Seen[string]
}

func (f *projectedFiles) add(path string) {
	if !f.paths.Add(path) {
		f.volume.Invalid("volume.projectedPath", path, "two sources write this file; give each its own path")
	}
}

func (f *projectedFiles) addIfSet(path string) {
	if path != "" {
		f.add(path)
	}
}

func projection(c Cursor, p *corev1.VolumeProjection, files *projectedFiles) {
	if s := p.Secret; s != nil {
		keysProjection(c.Field("secret"), s.Name, s.Items, files)
	}
	if s := p.ConfigMap; s != nil {
		keysProjection(c.Field("configMap"), s.Name, s.Items, files)
	}
	if s := p.DownwardAPI; s != nil {
		downwardFiles(c.Field("downwardAPI"), s.Items)
		for i := range s.Items {
			files.addIfSet(s.Items[i].Path)
		}
	}
	if s := p.ServiceAccountToken; s != nil {
		tokenProjection(c.Field("serviceAccountToken"), s)
		Required(files.volume.Field("path"), s.Path) // the server's place for it
	}
	if s := p.ClusterTrustBundle; s != nil {
		trustBundleProjection(c.Field("clusterTrustBundle"), s)
		files.add(s.Path)
	}
	if s := p.PodCertificate; s != nil {
		certificateProjection(c.Field("podCertificate"), s, files)
	}
	if Count(p.Secret != nil, p.ConfigMap != nil, p.DownwardAPI != nil, p.ServiceAccountToken != nil, p.ClusterTrustBundle != nil, p.PodCertificate != nil) > 1 {
		c.Forbidden("volume.oneProjection", "projects several things; give each its own item of sources")
	}
}

func keysProjection(c Cursor, name string, items []corev1.KeyToPath, files *projectedFiles) {
	Required(c.Field("name"), name)
	keyFiles(c, items)
	for i := range items {
		files.addIfSet(items[i].Path)
	}
}

func tokenProjection(c Cursor, s *corev1.ServiceAccountTokenProjection) {
	if s.ExpirationSeconds != nil {
		Between(c.Field("expirationSeconds"), *s.ExpirationSeconds, 10*60, 1<<32)
	}
	fileOwner(c.Field("user"), s.User)
}

func trustBundleProjection(c Cursor, s *corev1.ClusterTrustBundleProjection) {
	switch {
	case s.Name != nil && s.SignerName != nil:
		c.Invalid("volume.trustBundleChoice", Omitted, "picks bundles by name or by signerName, not by both")
	case s.Name != nil:
		Required(c.Field("name"), *s.Name)
		// The name of a signer's bundle starts with the signer's, with ':' for '/'.
		name := *s.Name
		if colon := strings.LastIndexByte(name, ':'); colon > 0 {
			name = name[colon+1:]
		}
		Is(c.Field("name"), name, DNSSubdomain)
		if s.LabelSelector != nil {
			c.Field("labelSelector").Invalid("volume.trustBundleSelector", Omitted, "chooses among a signer's bundles, so it goes with signerName, not with name")
		}
	case s.SignerName != nil:
		common.SignerName(c.Field("signerName"), *s.SignerName)
		LabelSelector(c.Field("labelSelector"), s.LabelSelector)
	default:
		c.Required("volume.trustBundleChoice", "pick bundles by name or by signerName")
	}
	volumeFilePath(c.Field("path"), s.Path)
	fileOwner(c.Field("user"), s.User)
}

func certificateProjection(c Cursor, s *corev1.PodCertificateProjection, files *projectedFiles) {
	common.SignerName(c.Field("signerName"), s.SignerName)
	OneOf(c.Field("keyType"), s.KeyType, "RSA3072", "RSA4096", "ECDSAP256", "ECDSAP384", "ECDSAP521", "ED25519")
	if s.MaxExpirationSeconds != nil {
		const hour, day = 60 * 60, 24 * 60 * 60
		longest := int32(91 * day)
		if domain, _, _ := strings.Cut(s.SignerName, "/"); domain == "kubernetes.io" || strings.HasSuffix(domain, ".kubernetes.io") {
			longest = day
		}
		Between(c.Field("maxExpirationSeconds"), *s.MaxExpirationSeconds, hour, longest)
	}
	for _, file := range [...]struct{ field, path string }{
		{"credentialBundlePath", s.CredentialBundlePath}, {"keyPath", s.KeyPath}, {"certificateChainPath", s.CertificateChainPath},
	} {
		if file.path != "" {
			volumeFilePath(c.Field(file.field), file.path)
			files.add(file.path)
		}
	}
	if s.CredentialBundlePath == "" && s.KeyPath == "" && s.CertificateChainPath == "" {
		c.Required("volume.certificateFiles", "writes no file; set credentialBundlePath, keyPath or certificateChainPath")
	}
	common.SignerAnnotations(c.Field("userAnnotations"), s.UserAnnotations)
	fileOwner(c.Field("user"), s.User)
}
