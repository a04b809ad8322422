package storage

import (
	storagev1 "k8s.io/api/storage/v1"

	. "github.com/kubevet/kubevet/validation"
)

// CSIDriver checks a CSIDriver.
func CSIDriver(c Cursor, driver *storagev1.CSIDriver) {
	if c.Creating() {
		ObjectName(c, &driver.ObjectMeta, DNSSubdomain)
	}
	c, spec := c.Field("spec"), &driver.Spec
	Required(c.Field("attachedRequired"), spec.AttachRequired) // the server's spelling
	Required(c.Field("podInfoOnMount"), spec.PodInfoOnMount)
	Required(c.Field("storageCapacity"), spec.StorageCapacity)
	OneOfIfSet(c.Field("fsGroupPolicy"), spec.FSGroupPolicy,
		storagev1.FileFSGroupPolicy, storagev1.NoneFSGroupPolicy, storagev1.ReadWriteOnceWithFSTypeFSGroupPolicy)
	for _, mode := range spec.VolumeLifecycleModes {
		OneOf(c.Field("volumeLifecycleModes"), mode, storagev1.VolumeLifecyclePersistent, storagev1.VolumeLifecycleEphemeral)
	}
	if period := spec.NodeAllocatableUpdatePeriodSeconds; period != nil {
		AtLeast(c.Field("nodeAllocatableUpdatePeriodSeconds"), *period, 10)
	}
	tokenRequests(c.Field("tokenRequests"), spec.TokenRequests)
	if inSecrets := spec.ServiceAccountTokenInSecrets; inSecrets != nil && len(spec.TokenRequests) == 0 {
		c.Field("serviceAccountTokenInSecrets").Invalid("csiDriver.noTokens", *inSecrets, "says how tokens are passed, and there are none; add tokenRequests, or leave this out")
	}
}

func tokenRequests(c Cursor, requests []storagev1.TokenRequest) {
	var audiences Seen[string]
	for i := range requests {
		c, request := c.Index(i), &requests[i]
		if audiences.Unique(c.Field("audience"), request.Audience) && request.ExpirationSeconds != nil {
			Between(c.Field("expirationSeconds"), *request.ExpirationSeconds, 10*60, 1<<32)
		}
	}
}

// CSIDriverTransition checks what an update changes in a CSIDriver.
func CSIDriverTransition(c Cursor, driver, old *storagev1.CSIDriver) {
	c = c.Field("spec")
	Immutable(c.Field("attachedRequired"), &driver.Spec.AttachRequired, &old.Spec.AttachRequired)
	Immutable(c.Field("volumeLifecycleModes"), &driver.Spec.VolumeLifecycleModes, &old.Spec.VolumeLifecycleModes)
}
