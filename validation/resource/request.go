package resource

import (
	resourcev1 "k8s.io/api/resource/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

func requests(c Cursor, list []resourcev1.DeviceRequest) {
	if !fits(marked(c), len(list), resourcev1.DeviceRequestsMaxSize) {
		return
	}
	var names Seen[string]
	for i := range list {
		c, request := c.Index(i), &list[i]
		Is(c.Field("name"), request.Name, DNSLabel)
		names.Unique(marked(itemKey(c, "name")), request.Name)

		switch exactly, choices := request.Exactly, request.FirstAvailable; {
		case exactly == nil && len(choices) == 0:
			c.Required("resourceClaim.requestForm", "ask for devices of one class, or list alternatives under firstAvailable")
		case exactly != nil && len(choices) > 0:
			c.Invalid("resourceClaim.requestForm", Omitted, "asks for devices of one class and also lists alternatives under firstAvailable; choose one")
			if c.Before(featuregates.V1_35) {
				exactRequest(c.Field("exactly"), exactly)
				alternatives(c.Field("firstAvailable"), choices)
			} else if byMarkers(c) {
				requestMarkers(c, request)
			}
		case exactly == nil:
			alternatives(c.Field("firstAvailable"), choices)
		case c.Before(featuregates.V1_33):
			exactRequest(c, exactly)
		default:
			exactRequest(c.Field("exactly"), exactly)
		}
	}
}

func exactRequest(c Cursor, request *resourcev1.ExactDeviceRequest) {
	RequiredAs(c.Field("deviceClassName"), request.DeviceClassName, DNSSubdomain)
	selectors(c.Field("selectors"), request.Selectors, fresh)
	amount(c, request.AllocationMode, request.Count)
	tolerations(c.Field("tolerations"), request.Tolerations)
}

func alternatives(c Cursor, list []resourcev1.DeviceSubRequest) {
	if !fits(marked(c), len(list), resourcev1.FirstAvailableDeviceRequestMaxSize) {
		return
	}
	var names Seen[string]
	for i := range list {
		c, request := c.Index(i), &list[i]
		Is(c.Field("name"), request.Name, DNSLabel)
		names.Unique(marked(itemKey(c, "name")), request.Name)
		RequiredAs(marked(c.Field("deviceClassName")), request.DeviceClassName, DNSSubdomain)
		selectors(c.Field("selectors"), request.Selectors, fresh)
		amount(c, request.AllocationMode, request.Count)
		tolerations(c.Field("tolerations"), request.Tolerations)
	}
}

// requestMarkers is what the markers find in a request that has both forms,
// where the server's own rules look no further.
func requestMarkers(c Cursor, request *resourcev1.DeviceRequest) {
	choice := func(c Cursor, selectors int, mode resourcev1.DeviceAllocationMode, tolerations []resourcev1.DeviceToleration) {
		MaxItems(markerOnly(c.Field("selectors")), selectors, resourcev1.DeviceSelectorsMaxSize)
		if mode != "" {
			OneOf(markerOnly(c.Field("allocationMode")), mode, exactCount, allDevices)
		}
		for i := range tolerations {
			markedToleration(markerOnly(c.Field("tolerations").Index(i)), &tolerations[i])
		}
	}
	exactly := request.Exactly
	choice(c.Field("exactly"), len(exactly.Selectors), exactly.AllocationMode, exactly.Tolerations)
	if c := c.Field("firstAvailable"); MaxItems(markerOnly(c), len(request.FirstAvailable), resourcev1.FirstAvailableDeviceRequestMaxSize) {
		var names Seen[string]
		for i := range request.FirstAvailable {
			c, sub := c.Index(i), &request.FirstAvailable[i]
			names.Unique(markerOnly(c), sub.Name)
			RequiredAs(markerOnly(c.Field("deviceClassName")), sub.DeviceClassName, DNSSubdomain)
			choice(c, len(sub.Selectors), sub.AllocationMode, sub.Tolerations)
		}
	}
}

const exactCount, allDevices = resourcev1.DeviceAllocationModeExactCount, resourcev1.DeviceAllocationModeAll

func amount(c Cursor, mode resourcev1.DeviceAllocationMode, count int64) {
	switch {
	case mode == exactCount:
		AtLeast(c.Field("count"), count, 1)
	case mode == "" && markersAlone(c): // to them it is optional
	case mode == "":
		OneOf(c.Field("allocationMode"), mode, exactCount, allDevices)
	case OneOf(marked(c.Field("allocationMode")), mode, exactCount, allDevices) && count != 0:
		c.Field("count").Invalid("resourceClaim.countWithAll", count, "allocationMode All takes every matching device; leave the count out")
	}
}
