package dra

import (
	"iter"
	"strings"

	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/utils/ptr"
)

// A Share identifies an allocated device, or a claim's part of one.
type Share struct{ driver, pool, device, id string }

// String returns "driver/pool/device", and then "/shareID" if there is one.
func (s Share) String() string {
	return strings.TrimSuffix(s.driver+"/"+s.pool+"/"+s.device+"/"+s.id, "/")
}

// Reported returns the share that a driver's report is about.
func Reported(status *resourcev1.AllocatedDeviceStatus) Share {
	return Share{status.Driver, status.Pool, status.Device, ptr.Deref(status.ShareID, "")}
}

// Allocated yields the shares that a claim holds.
func Allocated(status *resourcev1.ResourceClaimStatus) iter.Seq[Share] {
	return func(yield func(Share) bool) {
		if status.Allocation == nil {
			return
		}
		for i := range status.Allocation.Devices.Results {
			result := &status.Allocation.Devices.Results[i]
			if !yield(Share{result.Driver, result.Pool, result.Device, string(ptr.Deref(result.ShareID, ""))}) {
				return
			}
		}
	}
}
