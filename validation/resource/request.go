package resource

import (
	"strings"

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

func amount(c Cursor, mode resourcev1.DeviceAllocationMode, count int64) {
	const exactCount, all = resourcev1.DeviceAllocationModeExactCount, resourcev1.DeviceAllocationModeAll
	switch {
	case mode == exactCount:
		AtLeast(c.Field("count"), count, 1)
	case mode == "":
		OneOf(c.Field("allocationMode"), mode, exactCount, all)
	case OneOf(marked(c.Field("allocationMode")), mode, exactCount, all) && count != 0:
		c.Field("count").Invalid("resourceClaim.countWithAll", count, "allocationMode All takes every matching device; leave the count out")
	}
}

// requestNames holds what a claim's constraints, configuration and allocation
// may refer to: "request", and "request/alternative".
type requestNames struct{ known Seen[requestName] }

type requestName struct{ request, alternative string }

func (n *requestNames) collect(requests []resourcev1.DeviceRequest) {
	for i := range requests {
		request := &requests[i]
		n.known.Add(requestName{request: request.Name})
		for j := range request.FirstAvailable {
			n.known.Add(requestName{request.Name, request.FirstAvailable[j].Name})
		}
	}
}

func (n *requestNames) check(c Cursor, reference string) {
	request, alternative, nested := strings.Cut(reference, "/")
	if !n.known.Has(requestName{request, alternative}) {
		c.Invalid("resourceClaim.requestReference", reference, `has to name a request of the claim, or one of its alternatives as "request/alternative"`)
	} else if Is(c, request, DNSLabel) && nested {
		Is(c, alternative, DNSLabel)
	}
}

func (n *requestNames) checkAll(c Cursor, references []string) {
	if !fits(marked(c), len(references), resourcev1.DeviceRequestsMaxSize) {
		return
	}
	var seen Seen[string]
	for i, reference := range references {
		n.check(c.Index(i), reference)
		seen.Unique(marked(c.Index(i)), reference)
	}
}
