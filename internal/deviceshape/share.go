package deviceshape

import (
	"strings"

	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/validation"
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

// Allocated returns the shares that a claim holds.
func Allocated(status *resourcev1.ResourceClaimStatus) (shares validation.Seen[Share]) {
	if status.Allocation != nil {
		for i := range status.Allocation.Devices.Results {
			result := &status.Allocation.Devices.Results[i]
			shares.Add(Share{result.Driver, result.Pool, result.Device, string(ptr.Deref(result.ShareID, ""))})
		}
	}
	return shares
}
