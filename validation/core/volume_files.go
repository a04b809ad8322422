package core

import (
	"math"

	corev1 "k8s.io/api/core/v1"

	. "github.com/kubevet/kubevet/validation"
)

// The sources whose files the kubelet writes.

func secretSource(c Cursor, s *corev1.SecretVolumeSource) {
	Required(c.Field("secretName"), s.SecretName)
	fileDefaults(c, s.DefaultMode, s.DefaultUser)
	keyFiles(c, s.Items)
}

func configMapSource(c Cursor, s *corev1.ConfigMapVolumeSource) {
	Required(c.Field("name"), s.Name)
	fileDefaults(c, s.DefaultMode, s.DefaultUser)
	keyFiles(c, s.Items)
}

func downwardAPISource(c Cursor, s *corev1.DownwardAPIVolumeSource) {
	fileDefaults(c, s.DefaultMode, s.DefaultUser)
	downwardFiles(c, s.Items)
}

func keyFiles(c Cursor, items []corev1.KeyToPath) {
	for i := range items {
		c, item := c.Field("items").Index(i), &items[i]
		Required(c.Field("key"), item.Key)
		volumeFilePath(c.Field("path"), item.Path)
		fileMode(c.Field("mode"), item.Mode, 0o777)
		fileOwner(c.Field("user"), item.User)
	}
}

// downwardFiles leaves "items[i]" out of its paths, as the server does.
func downwardFiles(c Cursor, items []corev1.DownwardAPIVolumeFile) {
	for i := range items {
		item := &items[i]
		volumeFilePath(c.Field("path"), item.Path)
		fileMode(c.Field("mode"), item.Mode, 0o777)
		fileOwner(c.Field("user"), item.User)
		switch resource := item.ResourceFieldRef; {
		case item.FieldRef != nil:
			objectFieldSelector(c.Field("fieldRef"), item.FieldRef,
				"metadata.annotations", "metadata.labels", "metadata.name", "metadata.namespace", "metadata.uid")
			if resource != nil {
				c.Invalid("volume.downwardValue", item.Path, "items[%d] has both a fieldRef and a resourceFieldRef; keep one", i)
			}
		case resource == nil:
			c.Required("volume.downwardValue", "items[%d] needs a fieldRef or a resourceFieldRef", i)
		case resource.ContainerName == "":
			c.Field("resourceFieldRef").Field("containerName").Required("volume.downwardContainer", "items[%d] has to say which container's resource it holds", i)
			resourceDivisor(c.Field("resourceFieldRef"), resource)
		default:
			resourceFieldSelector(c.Field("resourceFieldRef"), resource)
		}
	}
}

func fileDefaults(c Cursor, mode *int32, user *int64) {
	fileMode(c.Field("defaultMode"), mode, 0o777)
	fileOwner(c.Field("defaultUser"), user)
}

func fileMode(c Cursor, mode *int32, most int32) {
	if mode != nil && (*mode < 0 || *mode > most) {
		c.Invalid("volume.fileMode", int64(*mode), "has to be from 0 to %#o in octal, which is %[1]d in decimal", most)
	}
}

func fileOwner(c Cursor, user *int64) {
	if user != nil {
		Between(c, *user, 0, math.MaxInt32)
	}
}
