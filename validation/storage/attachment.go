package storage

import (
	"strings"

	storagev1 "k8s.io/api/storage/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/core"
	"github.com/kubevet/kubevet/validation/internal/common"
)

// VolumeAttachment checks a VolumeAttachment. The server checks all of it,
// status included, whichever part is written.
func VolumeAttachment(c Cursor, attachment *storagev1.VolumeAttachment) {
	ObjectName(c, &attachment.ObjectMeta, DNSSubdomain)
	attachmentSpec(c.Field("spec"), &attachment.Spec)
	c, status := c.Field("status"), &attachment.Status
	totalSize(c.Field("attachmentMetadata"), status.AttachmentMetadata)
	volumeError(c.Field("attachError"), status.AttachError)
	volumeError(c.Field("detachError"), status.DetachError)
}

func attachmentSpec(c Cursor, spec *storagev1.VolumeAttachmentSpec) {
	Required(c.Field("attacher"), spec.Attacher)
	Is(c.Field("nodeName"), spec.NodeName, DNSSubdomain)
	source, name, inline := c.Field("source"), spec.Source.PersistentVolumeName, spec.Source.InlineVolumeSpec
	switch {
	case name == nil && inline == nil:
		source.Required("attachment.oneSource", "set persistentVolumeName or inlineVolumeSpec")
	case name != nil && inline != nil:
		source.Forbidden("attachment.oneSource", "has both a persistentVolumeName and an inlineVolumeSpec; keep one")
	case name != nil:
		Required(source.Field("persistentVolumeName"), *name)
	default:
		core.InlineVolumeSpec(source.Field("inlineVolumeSpec"), inline)
	}
	if c.Creating() || c.Since(featuregates.V1_36) {
		common.CSIDriverName(c.Field("attacher"), spec.Attacher)
		IsIfSet(source.Field("persistentVolumeName"), name, DNSSubdomain)
	}
	if c.Since(featuregates.V1_37) && c.Enabled(featuregates.DeclarativeValidationBeta) {
		Is(c.Field("attacher").Ratchet(), spec.Attacher, foldable)
	}
}

// foldable is what the marker on a driver's name adds to the rule. The marker
// folds case where the rule lowers it, and 'İ' alone lowers to ASCII without folding to it.
var foldable = &Format{
	Rule:  "format.driverName",
	Want:  "written in ASCII letters",
	Valid: func(s string) bool { return !strings.ContainsRune(s, 'İ') },
}

func volumeError(c Cursor, err *storagev1.VolumeError) {
	if err != nil {
		MaxLength(c.Field("message"), len(err.Message), 1024)
		NonNegativeIfSet(c.Field("errorCode"), err.ErrorCode)
	}
}

// VolumeAttachmentTransition checks what an update changes in a VolumeAttachment.
func VolumeAttachmentTransition(c Cursor, attachment, old *storagev1.VolumeAttachment) {
	Immutable(c.Field("spec"), &attachment.Spec, &old.Spec)
}
