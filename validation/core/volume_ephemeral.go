package core

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	. "github.com/kubevet/kubevet/validation"
)

func ephemeralSource(c Cursor, s *corev1.EphemeralVolumeSource) {
	if c := c.Field("volumeClaimTemplate"); Required(c, s.VolumeClaimTemplate) {
		PersistentVolumeClaimTemplate(c, s.VolumeClaimTemplate)
	}
}

// ephemeralClaimName checks the name of the claim that is made for an ephemeral volume.
func ephemeralClaimName(c Cursor, pod, volume string) {
	if volume == "" || len(pod)+1+len(volume) <= 253 && DNSSubdomain.Valid(pod) && DNSSubdomain.Valid(volume) {
		return
	}
	if claim := pod + "-" + volume; !DNSSubdomain.Valid(claim) {
		c.Invalid("volume.ephemeralClaimName", volume, "this volume's claim is named after the pod and the volume, and %q has to be %s", claim, DNSSubdomain.Want)
	}
}

func noEphemeralClaimReference(c Cursor, volumes []corev1.Volume, podName string) {
	var ephemeral Seen[string]
	for i := range volumes {
		if volumes[i].Ephemeral != nil {
			ephemeral.Add(volumes[i].Name)
		}
	}
	for i := range volumes {
		s := volumes[i].PersistentVolumeClaim
		if s == nil {
			continue
		}
		rest, own := strings.CutPrefix(s.ClaimName, podName)
		if volume, dashed := strings.CutPrefix(rest, "-"); own && dashed && ephemeral.Has(volume) {
			c.Index(i).Field("persistentVolumeClaim").Field("claimName").Invalid("volume.ownEphemeralClaim", s.ClaimName,
				"this is the claim that is made for the ephemeral volume %q; mount that volume instead", volume)
		}
	}
}
