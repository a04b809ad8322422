package core

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	. "github.com/kubevet/kubevet/validation"
)

// ValidVolumes are the volumes of a pod that broke no rule. To the server, a
// mount of any other volume is a mount of one that does not exist.
type ValidVolumes struct {
	few    []corev1.Volume // if all are valid, and a scan is quick
	byName map[string]*corev1.Volume
}

// Find returns the valid volume of that name, or nil.
func (v ValidVolumes) Find(name string) *corev1.Volume {
	for i := range v.few {
		if v.few[i].Name == name {
			return &v.few[i]
		}
	}
	return v.byName[name]
}

// Volumes checks the volumes of a pod. The pod's name is empty in a template.
func Volumes(c Cursor, volumes []corev1.Volume, podName string) ValidVolumes {
	const mostToScan = 32
	var valid ValidVolumes
	for i := range volumes {
		c, volume, before := c.Index(i), &volumes[i], c.ErrorCount()
		volumeSource(c, volume, podName)
		RequiredAs(c.Field("name"), volume.Name, DNSLabel)
		if valid.Find(volume.Name) != nil {
			c.Field("name").Duplicate("unique", volume.Name, "an earlier volume has this name; each needs its own")
		}
		switch {
		case c.ErrorCount() > before:
		case i == len(valid.few) && i < mostToScan:
			valid.few = volumes[:i+1]
		case valid.byName == nil:
			valid.byName = map[string]*corev1.Volume{volume.Name: volume}
		default:
			valid.byName[volume.Name] = volume
		}
	}
	if podName != "" {
		noEphemeralClaimReference(c, volumes, podName)
	}
	return valid
}

// volumeSource checks that a volume has one valid source. Of several, the first
// in this order counts. The misspelled names are the server's.
func volumeSource(c Cursor, volume *corev1.Volume, podName string) {
	s, one := &volume.VolumeSource, oneSource{c: c}
	source(&one, "emptyDir", s.EmptyDir, emptyDirSource)
	source(&one, "hostPath", s.HostPath, hostPathSource)
	source(&one, "gitRepo", s.GitRepo, gitRepoSource)
	sourceAt(&one, "gcePersistentDisk", "persistentDisk", s.GCEPersistentDisk, gceDiskSource)
	source(&one, "awsElasticBlockStore", s.AWSElasticBlockStore, awsDiskSource)
	source(&one, "secret", s.Secret, secretSource)
	source(&one, "nfs", s.NFS, nfsSource)
	if source(&one, "iscsi", s.ISCSI, iscsiSource); s.ISCSI != nil && s.ISCSI.InitiatorName != nil {
		iscsiInterfaceName(c.Field("name"), volume.Name, s.ISCSI.TargetPortal)
	}
	source(&one, "glusterfs", s.Glusterfs, glusterfsSource)
	source(&one, "flocker", s.Flocker, flockerSource)
	source(&one, "persistentVolumeClaim", s.PersistentVolumeClaim, claimSource)
	source(&one, "rbd", s.RBD, rbdSource)
	source(&one, "cinder", s.Cinder, cinderSource)
	sourceAt(&one, "cephFS", "cephfs", s.CephFS, cephFSSource)
	source(&one, "quobyte", s.Quobyte, quobyteSource)
	sourceAt(&one, "downwarAPI", "downwardAPI", s.DownwardAPI, downwardAPISource)
	source(&one, "fc", s.FC, fibreChannelSource)
	source(&one, "flexVolume", s.FlexVolume, flexSource)
	source(&one, "configMap", s.ConfigMap, configMapSource)
	source(&one, "azureFile", s.AzureFile, azureFileSource)
	source(&one, "vsphereVolume", s.VsphereVolume, vsphereSource)
	source(&one, "photonPersistentDisk", s.PhotonPersistentDisk, photonSource)
	source(&one, "portworxVolume", s.PortworxVolume, portworxSource)
	source(&one, "azureDisk", s.AzureDisk, azureDiskSource)
	source(&one, "storageos", s.StorageOS, storageOSSource)
	source(&one, "projected", s.Projected, projectedSource)
	source(&one, "scaleIO", s.ScaleIO, scaleIOSource)
	source(&one, "csi", s.CSI, inlineCSISource)
	if source(&one, "ephemeral", s.Ephemeral, ephemeralSource) && podName != "" {
		ephemeralClaimName(c.Field("name"), podName, volume.Name)
	}
	// A controller may fill in the reference that a template leaves out.
	if source(&one, "image", s.Image, imageSource) && podName != "" {
		Required(c.Field("image").Field("reference"), s.Image.Reference)
	}
	one.required()
}

// oneSource is the choice among the sources of a volume.
type oneSource struct {
	c      Cursor
	chosen string
}

// source checks a source that is set, and reports whether it is the chosen one.
func source[S any](one *oneSource, name string, s *S, rules func(Cursor, *S)) bool {
	return s != nil && sourceAt(one, name, name, s, rules)
}

// sourceAt is [source] where the server has another name for the source's own errors.
func sourceAt[S any](one *oneSource, name, at string, s *S, rules func(Cursor, *S)) bool {
	if s == nil {
		return false
	}
	if one.chosen != "" {
		one.c.Field(name).Forbidden("volume.oneSource", "a volume has one source, and this one has %s already", one.chosen)
		return false
	}
	one.chosen = at
	rules(one.c.Field(at), s)
	return true
}

func (one *oneSource) required() {
	if one.chosen == "" {
		one.c.Required("volume.oneSource", "needs a source, such as csi, nfs or hostPath")
	}
}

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

// VolumeTokens checks that a pod that projects a token names its service
// account. The cursor is at the volumes. A template is not held to this.
func VolumeTokens(c Cursor, spec *corev1.PodSpec) {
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
