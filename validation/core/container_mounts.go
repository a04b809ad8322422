package core

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

func containerMounts(c Cursor, container *corev1.Container, pod *podScope) {
	if len(container.VolumeMounts) > 0 {
		volumeMounts(c.Field("volumeMounts"), container, pod)
	}
	if len(container.VolumeDevices) > 0 {
		volumeDevices(c.Field("volumeDevices"), container.VolumeDevices, pod)
		mountsApartFromDevices(c, container)
	}
}

// mountedVolume returns the volume that a mount or a device names, if the pod has it and it is valid.
func mountedVolume(c Cursor, name string, pod *podScope) *corev1.Volume {
	Required(c, name)
	volume := pod.volumes.Find(name)
	if volume == nil {
		pod.volumes.waive(c, name).NotFound("container.noVolume", name, "the pod has no valid volume of this name")
	}
	return volume
}

func volumeMounts(list Cursor, container *corev1.Container, pod *podScope) {
	var paths Seen[string]
	for i := range container.VolumeMounts {
		c, mount := list.Index(i), &container.VolumeMounts[i]
		volume := mountedVolume(c.Field("name"), mount.Name, pod)
		Required(c.Field("mountPath"), mount.MountPath)
		if !paths.Add(mount.MountPath) {
			c.Field("mountPath").Invalid("container.pathTaken", mount.MountPath, "an earlier mount has this path")
		}
		if mount.SubPath != "" && mount.SubPathExpr != "" {
			c.Field("subPathExpr").Invalid("container.subPathTwice", mount.SubPathExpr, "subPath is set too; keep one of them")
		}
		bindMountOptions(c.Field("bindMountOptions"), mount.BindMountOptions)
		if volume != nil && volume.Image != nil {
			imageMount(c, mount)
		}
		mountModes(list, mount, container)
	}
}

// mountModes checks the fields whose paths lack the mount's index on the server.
func mountModes(c Cursor, mount *corev1.VolumeMount, container *corev1.Container) {
	if mount.SubPath != "" {
		relativePath(c.Field("subPath"), mount.SubPath)
	}
	if mount.SubPathExpr != "" {
		relativePath(c.Field("subPathExpr"), mount.SubPathExpr)
	}
	propagation := ptr.Deref(mount.MountPropagation, corev1.MountPropagationNone)
	if propagation != corev1.MountPropagationNone {
		c := c.Field("mountPropagation")
		OneOf(c, propagation, corev1.MountPropagationNone, corev1.MountPropagationHostToContainer, corev1.MountPropagationBidirectional)
		if propagation == corev1.MountPropagationBidirectional && !isPrivileged(container.SecurityContext) {
			c.Forbidden("container.bidirectionalMount", "the mount of %q is Bidirectional, which needs a privileged container", mount.Name)
		}
	}
	if mode := mount.RecursiveReadOnly; mode != nil && *mode != corev1.RecursiveReadOnlyDisabled {
		c := c.Field("recursiveReadOnly")
		if OneOf(c, *mode, corev1.RecursiveReadOnlyDisabled, corev1.RecursiveReadOnlyIfPossible, corev1.RecursiveReadOnlyEnabled) &&
			(!mount.ReadOnly || propagation != corev1.MountPropagationNone) {
			c.Forbidden("container.recursiveReadOnly", "the mount of %q has to be readOnly, with no mountPropagation", mount.Name)
		}
	}
}

func bindMountOptions(c Cursor, options []string) {
	if len(options) == 0 {
		return
	}
	var seen Seen[string]
	for i, option := range options {
		OneOf(c.Index(i), corev1.BindMountOption(option), corev1.BindMountOptionNoDev, corev1.BindMountOptionNoExec, corev1.BindMountOptionNoSUID)
		seen.Unique(c.Index(i), option)
	}
}

func imageMount(c Cursor, mount *corev1.VolumeMount) {
	if len(mount.BindMountOptions) > 0 {
		c.Field("bindMountOptions").Invalid("container.imageMount", mount.BindMountOptions, "an image volume takes no bind mount options")
	}
	if c.Since(featuregates.V1_33) {
		return
	}
	if mount.SubPath != "" {
		c.Field("subPath").Invalid("container.imageMount", mount.SubPath, "before 1.33 an image volume is mounted whole")
	}
	if mount.SubPathExpr != "" {
		c.Field("subPathExpr").Invalid("container.imageMount", mount.SubPathExpr, "before 1.33 an image volume is mounted whole")
	}
}

func volumeDevices(c Cursor, devices []corev1.VolumeDevice, pod *podScope) {
	var names, paths Seen[string]
	for i, device := range devices {
		name, path := c.Index(i).Field("name"), c.Index(i).Field("devicePath")
		if volume := mountedVolume(name, device.Name, pod); volume != nil && volume.PersistentVolumeClaim == nil && volume.Ephemeral == nil {
			name.Invalid("container.deviceVolume", device.Name, "only a persistentVolumeClaim or an ephemeral volume can be a block device")
		}
		if !names.Add(device.Name) {
			name.Invalid("container.volumeTaken", device.Name, "an earlier device has this volume")
		}
		Required(path, device.DevicePath)
		descendingPath(path, device.DevicePath)
		if !paths.Add(device.DevicePath) {
			path.Invalid("container.pathTaken", device.DevicePath, "an earlier device has this path")
		}
	}
}

// mountsApartFromDevices checks that no volume or path is both a mount and a device.
func mountsApartFromDevices(c Cursor, container *corev1.Container) {
	var mounts, devices volumeUses
	for _, mount := range slices.Backward(container.VolumeMounts) {
		mounts.add(mount.Name, mount.MountPath)
	}
	for i, device := range slices.Backward(container.VolumeDevices) {
		devices.add(device.Name, device.DevicePath)
		mounts.avoid(c.Field("volumeDevices").Index(i), device.Name, "devicePath", device.DevicePath)
	}
	for i := range container.VolumeMounts {
		mount := &container.VolumeMounts[i]
		devices.avoid(c.Field("volumeMounts").Index(i), mount.Name, "mountPath", mount.MountPath)
	}
}

// volumeUses is filled backwards, as the server knows only the last path of each volume.
type volumeUses struct{ names, paths Seen[string] }

func (u *volumeUses) add(name, path string) {
	if u.names.Add(name) {
		u.paths.Add(path)
	}
}

func (u *volumeUses) avoid(c Cursor, name, pathField, path string) {
	if u.names.Has(name) {
		c.Field("name").Invalid("container.volumeTaken", name, "a volume is either mounted or used as a device, not both")
	}
	if u.paths.Has(path) {
		c.Field(pathField).Invalid("container.pathTaken", path, "a mount and a device cannot share a path")
	}
}
