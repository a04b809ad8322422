package builtin

import (
	"iter"
	"slices"

	corev1 "k8s.io/api/core/v1"
)

// A secretUse is a place where a pod names a Secret.
type secretUse struct {
	name, path string
	how        usage
}

type usage int

const (
	// mounted is a secret volume or a container's environment.
	mounted usage = iota
	pulled
	// indirect is a projection or the credentials of a volume's driver, which an account does not restrict.
	indirect
)

func secretUses(spec *corev1.PodSpec) iter.Seq[secretUse] {
	return func(yield func(secretUse) bool) {
		var uses []secretUse
		for i := range spec.Volumes {
			uses = append(uses, volumeSecrets(item("spec.volumes", i), &spec.Volumes[i])...)
		}
		for i, container := range containers(spec) {
			for j, env := range container.Env {
				if from := env.ValueFrom; from != nil && from.SecretKeyRef != nil {
					uses = append(uses, secretUse{from.SecretKeyRef.Name, item(containerPath(spec, i, "env"), j) + ".valueFrom.secretKeyRef.name", mounted})
				}
			}
			for j, from := range container.EnvFrom {
				if from.SecretRef != nil {
					uses = append(uses, secretUse{from.SecretRef.Name, item(containerPath(spec, i, "envFrom"), j) + ".secretRef.name", mounted})
				}
			}
		}
		for i, secret := range spec.ImagePullSecrets {
			uses = append(uses, secretUse{secret.Name, item("spec.imagePullSecrets", i) + ".name", pulled})
		}
		slices.Values(uses)(yield)
	}
}

func volumeSecrets(path string, v *corev1.Volume) (uses []secretUse) {
	credentials := func(field string, secret *corev1.LocalObjectReference) []secretUse {
		if secret == nil {
			return nil
		}
		return []secretUse{{secret.Name, path + field + ".name", indirect}}
	}
	switch {
	case v.Secret != nil:
		return []secretUse{{v.Secret.SecretName, path + ".secret.secretName", mounted}}
	case v.Projected != nil:
		for i, source := range v.Projected.Sources {
			if source.Secret != nil {
				uses = append(uses, credentials(item(".projected.sources", i)+".secret", &source.Secret.LocalObjectReference)...)
			}
		}
	case v.AzureFile != nil:
		return []secretUse{{v.AzureFile.SecretName, path + ".azureFile.secretName", indirect}}
	case v.CSI != nil:
		return credentials(".csi.nodePublishSecretRef", v.CSI.NodePublishSecretRef)
	case v.CephFS != nil:
		return credentials(".cephfs.secretRef", v.CephFS.SecretRef)
	case v.Cinder != nil:
		return credentials(".cinder.secretRef", v.Cinder.SecretRef)
	case v.FlexVolume != nil:
		return credentials(".flexVolume.secretRef", v.FlexVolume.SecretRef)
	case v.ISCSI != nil:
		return credentials(".iscsi.secretRef", v.ISCSI.SecretRef)
	case v.RBD != nil:
		return credentials(".rbd.secretRef", v.RBD.SecretRef)
	case v.ScaleIO != nil:
		return credentials(".scaleIO.secretRef", v.ScaleIO.SecretRef)
	case v.StorageOS != nil:
		return credentials(".storageos.secretRef", v.StorageOS.SecretRef)
	}
	return uses
}
