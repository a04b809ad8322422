package workload

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// volumeGates states the gated fields within a pod's volumes. See also [imageVolumeGates].
func volumeGates(c Cursor, volumes []corev1.Volume) {
	for i := range volumes {
		volume := &volumes[i]
		if s := volume.EmptyDir; s != nil {
			Gated(c.Index(i).Field("emptyDir").Field("mode"), featuregates.EmptyDirVolumeMode, &s.Mode)
		}
		if s := volume.Secret; s != nil {
			keyOwnerGates(c.Index(i).Field("secret"), &s.DefaultUser, s.Items)
		}
		if s := volume.ConfigMap; s != nil {
			keyOwnerGates(c.Index(i).Field("configMap"), &s.DefaultUser, s.Items)
		}
		if s := volume.DownwardAPI; s != nil {
			c := c.Index(i).Field("downwardAPI")
			ownerGate(c, "defaultUser", &s.DefaultUser)
			downwardOwnerGates(c, s.Items)
		}
		if s := volume.Projected; s != nil {
			c := c.Index(i).Field("projected")
			ownerGate(c, "defaultUser", &s.DefaultUser)
			for j := range s.Sources {
				projectionGates(c.Field("sources").Index(j), &s.Sources[j])
			}
		}
	}
}

func projectionGates(c Cursor, p *corev1.VolumeProjection) {
	Gated(c.Field("clusterTrustBundle"), featuregates.ClusterTrustBundleProjection, &p.ClusterTrustBundle)
	Gated(c.Field("podCertificate"), featuregates.PodCertificateRequest, &p.PodCertificate)
	if s := p.Secret; s != nil {
		keyOwnerGates(c.Field("secret"), nil, s.Items)
	}
	if s := p.ConfigMap; s != nil {
		keyOwnerGates(c.Field("configMap"), nil, s.Items)
	}
	if s := p.DownwardAPI; s != nil {
		downwardOwnerGates(c.Field("downwardAPI"), s.Items)
	}
	if s := p.ServiceAccountToken; s != nil {
		ownerGate(c.Field("serviceAccountToken"), "user", &s.User)
	}
	if s := p.ClusterTrustBundle; s != nil {
		ownerGate(c.Field("clusterTrustBundle"), "user", &s.User)
	}
	if s := p.PodCertificate; s != nil {
		ownerGate(c.Field("podCertificate"), "user", &s.User)
	}
}

func keyOwnerGates(c Cursor, defaultUser **int64, items []corev1.KeyToPath) {
	if defaultUser != nil {
		ownerGate(c, "defaultUser", defaultUser)
	}
	for i := range items {
		ownerGate(c.Field("items").Index(i), "user", &items[i].User)
	}
}

func downwardOwnerGates(c Cursor, items []corev1.DownwardAPIVolumeFile) {
	for i := range items {
		ownerGate(c.Field("items").Index(i), "user", &items[i].User)
	}
}

func ownerGate(c Cursor, name string, user **int64) {
	Gated(c.Field(name), featuregates.AtomicWriteVolumeUserFields, user)
}

// imageVolumeGates drops an image volume as a whole, and its mounts with it.
// The cursor is at the pod's spec. Since it renumbers the volumes and the
// mounts, it comes after the other gate statements.
func imageVolumeGates(c Cursor, spec *corev1.PodSpec) {
	var dropped Seen[string]
	for i := range spec.Volumes {
		if volume := &spec.Volumes[i]; volume.Image != nil && c.Field("volumes").Index(i).Field("image").Drops(featuregates.ImageVolume) {
			dropped.Add(volume.Name)
		}
	}
	if dropped.Len() == 0 {
		return
	}
	spec.Volumes = slices.DeleteFunc(spec.Volumes, func(v corev1.Volume) bool { return v.Image != nil })
	unmount := func(mounts *[]corev1.VolumeMount) {
		*mounts = slices.DeleteFunc(*mounts, func(m corev1.VolumeMount) bool { return dropped.Has(m.Name) })
	}
	for i := range spec.Containers {
		unmount(&spec.Containers[i].VolumeMounts)
	}
	for i := range spec.InitContainers {
		unmount(&spec.InitContainers[i].VolumeMounts)
	}
	for i := range spec.EphemeralContainers {
		unmount(&spec.EphemeralContainers[i].VolumeMounts)
	}
}
