package core

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// validVolumes are the volumes of a pod that broke no rule. To the server, a
// mount of any other volume is a mount of one that does not exist.
type validVolumes struct {
	few    []corev1.Volume // if all are valid, and a scan is quick
	byName map[string]*corev1.Volume
	// waivers holds, by name, the volumes whose only error an update may be forgiven.
	waivers map[string]string
}

// Find returns the valid volume of that name, or nil.
func (v validVolumes) Find(name string) *corev1.Volume {
	for i := range v.few {
		if v.few[i].Name == name {
			return &v.few[i]
		}
	}
	return v.byName[name]
}

// waive returns the place of a mount, forgiven whenever its volume is.
func (v validVolumes) waive(c Cursor, name string) Cursor {
	if waiver, ok := v.waivers[name]; ok {
		return c.Waive(waiver)
	}
	return c
}

func (v *validVolumes) add(volumes []corev1.Volume, i int) {
	const mostToScan = 32
	if i == len(v.few) && i < mostToScan {
		v.few = volumes[:i+1]
	} else {
		v.byName = withEntry(v.byName, volumes[i].Name, &volumes[i])
	}
}

func withEntry[V any](m map[string]V, key string, value V) map[string]V {
	if m == nil {
		m = map[string]V{}
	}
	m[key] = value
	return m
}

// podVolumes checks the volumes of a pod. The pod's name is empty in a template.
func podVolumes(c Cursor, volumes []corev1.Volume, podName string) validVolumes {
	var valid validVolumes
	for i := range volumes {
		c, volume, before := c.Index(i), &volumes[i], c.ErrorCount()
		chosen := volumeSource(c, volume, podName)
		RequiredAs(c.Field("name"), volume.Name, DNSLabel)
		if valid.Find(volume.Name) != nil {
			c.Field("name").Duplicate("unique", volume.Name, "an earlier volume has this name; each needs its own")
		}
		sound := c.ErrorCount() == before
		switch waiver := laterVolumeRules(c, volume, chosen); {
		case c.ErrorCount() == before:
			valid.add(volumes, i)
		case sound:
			valid.waivers = withEntry(valid.waivers, volume.Name, waiver)
		}
	}
	if podName != "" {
		noEphemeralClaimReference(c, volumes, podName)
	}
	return valid
}

// laterVolumeRules holds the rules that came after the source that they are
// about, so that stored objects may break them. It returns their waiver.
func laterVolumeRules(c Cursor, volume *corev1.Volume, chosen string) (waiver string) {
	switch {
	case chosen == "projected":
		waiver = "volume.tokenPath"
		for i := range volume.Projected.Sources {
			if token := volume.Projected.Sources[i].ServiceAccountToken; token != nil && token.Path != "" {
				volumeFilePath(c.Waive(waiver).Field("projected").Field("path"), token.Path)
			}
		}
	case chosen == "image" && c.Since(featuregates.V1_37):
		waiver = "volume.imageReference"
		Required(c.Waive(waiver).Field("image").Field("reference"), volume.Image.Reference)
	}
	return waiver
}

// volumeTokens checks that a pod that projects a token names its service
// account. The cursor is at the volumes. A template is not held to this.
func volumeTokens(c Cursor, spec *corev1.PodSpec) {
	if spec.ServiceAccountName != "" {
		return
	}
	for i := range spec.Volumes {
		projected := spec.Volumes[i].Projected
		for j := 0; projected != nil && j < len(projected.Sources); j++ {
			if projected.Sources[j].ServiceAccountToken != nil {
				c.Index(i).Field("projected").Field("sources").Index(j).Field("serviceAccountToken").
					Forbidden("volume.tokenAccount", "there is no account to issue a token for; set spec.serviceAccountName")
			}
		}
	}
}
