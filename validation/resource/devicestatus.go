package resource

import (
	resourcev1 "k8s.io/api/resource/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/dra"
	. "github.com/kubevet/kubevet/validation"
)

// deviceStatuses checks what the drivers report about a claim's devices.
func deviceStatuses(c Cursor, status *resourcev1.ResourceClaimStatus) {
	if len(status.Devices) == 0 {
		return
	}
	var allocated, reported Seen[dra.Share]
	for share := range dra.Allocated(status) {
		allocated.Add(share)
	}
	for i := range status.Devices {
		c, device := c.Index(i), &status.Devices[i]
		share := dra.Reported(device)
		driverName(c.Field("driver"), device.Driver)
		poolName(c.Field("pool"), device.Pool)
		Is(c.Field("device"), device.Device, DNSLabel)
		shareID(c.Field("shareID"), device.ShareID)
		reported.Unique(marked(itemKey(c, "deviceID")), share)
		if !allocated.Has(share) {
			c.Invalid("resourceClaim.deviceUnallocated", share.String(), "has to be one of the devices in status.allocation")
		}
		deviceReport(c, device)
	}
}

func deviceReport(c Cursor, device *resourcev1.AllocatedDeviceStatus) {
	MaxItems(c.Field("conditions"), len(device.Conditions), resourcev1.AllocatedDeviceStatusMaxConditions)
	Conditions(c.Field("conditions"), device.Conditions)
	if data := device.Data; data != nil && len(data.Raw) > 0 {
		jsonObject(c.Field("data"), data, resourcev1.AllocatedDeviceStatusDataMaxLength)
	}
	if device.NetworkData != nil {
		networkData(c.Field("networkData"), device.NetworkData)
	}
}

func networkData(c Cursor, network *resourcev1.NetworkDeviceData) {
	MaxLength(marked(c.Field("interfaceName")), len(network.InterfaceName), resourcev1.NetworkDeviceDataInterfaceNameMaxLength)
	MaxLength(marked(c.Field("hardwareAddress")), len(network.HardwareAddress), resourcev1.NetworkDeviceDataHardwareAddressMaxLength)
	if c := c.Field("ips"); fits(marked(c), len(network.IPs), resourcev1.NetworkDeviceDataMaxIPs) {
		var ips Seen[string]
		for i, ip := range network.IPs {
			if interfaceAddress(c.Index(i), ip) && c.Before(featuregates.V1_33) {
				ip = ParseCIDR(ip).String() // any spelling is accepted, so the meanings are compared
			}
			ips.Unique(marked(c.Index(i)), ip)
		}
	}
}
