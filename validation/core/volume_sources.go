package core

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

// The sources on the node, and those that a claim or a CSI driver provides.

func emptyDirSource(c Cursor, s *corev1.EmptyDirVolumeSource) {
	if s.SizeLimit != nil && s.SizeLimit.Sign() < 0 {
		c.Field("sizeLimit").Forbidden("volume.sizeLimit", "has to be 0 or more")
	}
	fileMode(c.Field("mode"), s.Mode, 0o1777)
}

func hostPathSource(c Cursor, s *corev1.HostPathVolumeSource) {
	if !Required(c.Field("path"), s.Path) {
		return
	}
	descendingPath(c.Field("path"), s.Path)
	OneOfIfSet(c.Field("type"), s.Type, corev1.HostPathUnset, corev1.HostPathDirectory, corev1.HostPathDirectoryOrCreate,
		corev1.HostPathFile, corev1.HostPathFileOrCreate, corev1.HostPathSocket, corev1.HostPathCharDev, corev1.HostPathBlockDev)
}

func localSource(c Cursor, s *corev1.LocalVolumeSource) {
	Required(c.Field("path"), s.Path)
	descendingPath(c.Field("path"), s.Path)
}

func gitRepoSource(c Cursor, s *corev1.GitRepoVolumeSource) {
	Required(c.Field("repository"), s.Repository)
	relativePath(c.Field("directory"), s.Directory)
}

func imageSource(c Cursor, s *corev1.ImageVolumeSource) {
	RequiredOneOf(c.Field("pullPolicy"), s.PullPolicy, corev1.PullAlways, corev1.PullIfNotPresent, corev1.PullNever)
}

func claimSource(c Cursor, s *corev1.PersistentVolumeClaimVolumeSource) {
	Required(c.Field("claimName"), s.ClaimName)
}

func inlineCSISource(c Cursor, s *corev1.CSIVolumeSource) {
	common.CSIDriverName(c.Field("driver"), s.Driver)
	if secret := s.NodePublishSecretRef; secret != nil && Required(c.Field("nodePublishSecretRef").Field("name"), secret.Name) {
		Is(c.Field("name"), secret.Name, DNSSubdomain) // the server's place for it
	}
}

func persistentCSISource(c Cursor, s *corev1.CSIPersistentVolumeSource) {
	common.CSIDriverName(c.Field("driver"), s.Driver)
	Required(c.Field("volumeHandle"), s.VolumeHandle)
	// The server does not check nodeStageSecretRef.
	csiSecret(c.Field("controllerPublishSecretRef"), s.ControllerPublishSecretRef)
	csiSecret(c.Field("controllerExpandSecretRef"), s.ControllerExpandSecretRef)
	csiSecret(c.Field("nodePublishSecretRef"), s.NodePublishSecretRef)
	csiSecret(c.Field("nodeExpandSecretRef"), s.NodeExpandSecretRef)
}

func csiSecret(c Cursor, secret *corev1.SecretReference) {
	if secret != nil {
		RequiredAs(c.Field("name"), secret.Name, DNSSubdomain)
		RequiredAs(c.Field("namespace"), secret.Namespace, DNSLabel)
	}
}

func flexSource(c Cursor, s *corev1.FlexVolumeSource) { flexDriver(c, s.Driver, s.Options) }

func persistentFlexSource(c Cursor, s *corev1.FlexPersistentVolumeSource) {
	flexDriver(c, s.Driver, s.Options)
}

func flexDriver(c Cursor, driver string, options map[string]string) {
	Required(c.Field("driver"), driver)
	for key := range options {
		domain, _, _ := strings.Cut(key, "/")
		for _, reserved := range [...]string{".kubernetes.io", ".k8s.io"} {
			if domain := strings.ToLower(domain); domain == reserved[1:] || strings.HasSuffix(domain, reserved) {
				c.Field("options").Key(key).Invalid("volume.flexOption", key, "the kubelet sets the options under %s; use a domain of your own", reserved[1:])
			}
		}
	}
}
