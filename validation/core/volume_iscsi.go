package core

import (
	"strings"
	"unicode/utf8"

	corev1 "k8s.io/api/core/v1"

	. "github.com/kubevet/kubevet/validation"
)

func iscsiSource(c Cursor, s *corev1.ISCSIVolumeSource) {
	iscsiTarget(c, s.TargetPortal, s.IQN, s.Lun, s.InitiatorName)
	if s.SecretRef == nil {
		iscsiWithoutSecret(c, s.DiscoveryCHAPAuth || s.SessionCHAPAuth)
	}
}

func persistentISCSISource(c Cursor, s *corev1.ISCSIPersistentVolumeSource) {
	iscsiTarget(c, s.TargetPortal, s.IQN, s.Lun, s.InitiatorName)
	if s.SecretRef == nil {
		iscsiWithoutSecret(c, s.DiscoveryCHAPAuth || s.SessionCHAPAuth)
	} else {
		Required(c.Field("secretRef").Field("name"), s.SecretRef.Name)
	}
}

func iscsiTarget(c Cursor, portal, iqn string, lun int32, initiator *string) {
	Required(c.Field("targetPortal"), portal)
	RequiredAs(c.Field("iqn"), iqn, iscsiName)
	Between(c.Field("lun"), lun, 0, 255)
	IsIfSet(c.Field("initiatorname"), initiator, iscsiName)
}

func iscsiWithoutSecret(c Cursor, chap bool) {
	if chap {
		c.Field("secretRef").Required("volume.iscsiSecret", "CHAP authentication needs a secret")
	}
}

// iscsiInterfaceName checks the name of the interface that a volume with its own initiator gets.
func iscsiInterfaceName(c Cursor, volume, portal string) {
	if n := len(portal) + len(":") + len(volume); n > 64 {
		c.Invalid("volume.iscsiInterface", volume, "with an initiatorName, the interface is named <targetPortal>:<volume>; that is %d bytes, and the limit is 64", n)
	}
}

var iscsiName = &Format{
	Rule:  "format.iscsiName",
	Want:  `an iSCSI name: like "iqn.2001-04.com.example:disk", or "eui." and 16 letters or digits, or "naa." and 32`,
	Valid: isISCSIName,
}

func isISCSIName(s string) bool {
	switch {
	case strings.HasPrefix(s, "eui"):
		return isISCSINumber(s[3:], 16)
	case strings.HasPrefix(s, "naa"):
		return isISCSINumber(s[3:], 32)
	case !strings.HasPrefix(s, "iqn"):
		return false
	}
	// The server settles for a name that only ends in a qualified one.
	s = s[strings.LastIndexAny(s, ",;*&$| \t\n\f\r")+1:]
	for found := true; found; {
		if _, s, found = strings.Cut(s, "iqn."); found && len(s) > 8 && isISCSIDate(s[:8]) {
			rest := strings.TrimLeft(s[8:], iscsiAlphanumeric+"-.")
			if len(rest) < len(s[8:]) && len(rest) > 1 && rest[0] == ':' {
				return true
			}
			if len(rest) < len(s[8:]) {
				s = rest // a later start within this authority ends at the same place
			}
		}
	}
	return false
}

const iscsiAlphanumeric = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ"

// isISCSINumber reports whether s is a separator, which may be any character, and n letters or digits.
func isISCSINumber(s string, n int) bool {
	separator, size := utf8.DecodeRuneInString(s)
	return separator != '\n' && len(s) == size+n && strings.TrimLeft(s[size:], iscsiAlphanumeric) == ""
}

// isISCSIDate reports whether eight bytes look like "2001-04.".
func isISCSIDate(s string) bool {
	const digits = "0123456789"
	return strings.TrimLeft(s[:5], digits) == "-" && strings.TrimLeft(s[5:], digits) == "."
}
