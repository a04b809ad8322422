package podspec

import (
	corev1 "k8s.io/api/core/v1"
)

// MaxAppArmorProfileName is the length, in bytes, of the longest name of a profile on a node.
const MaxAppArmorProfileName = 4095

// AppArmorAnnotation spells a profile as the value of a container's deprecated
// annotation. It is empty for no profile, or one of an unknown type.
func AppArmorAnnotation(profile *corev1.AppArmorProfile) string {
	switch {
	case profile == nil:
	case profile.Type == corev1.AppArmorProfileTypeUnconfined:
		return corev1.DeprecatedAppArmorBetaProfileNameUnconfined
	case profile.Type == corev1.AppArmorProfileTypeRuntimeDefault:
		return corev1.DeprecatedAppArmorBetaProfileRuntimeDefault
	case profile.Type == corev1.AppArmorProfileTypeLocalhost && profile.LocalhostProfile != nil:
		return corev1.DeprecatedAppArmorBetaProfileNamePrefix + *profile.LocalhostProfile
	}
	return ""
}
