package builtin

import (
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/resource"
)

var deviceKinds = []strategy.Kind{
	resource.DeviceClass,
	resource.DeviceTaintRule,
	resource.ResourceClaim,
	resource.ResourceClaimTemplate,
	resource.ResourcePoolStatusRequest,
	resource.ResourceSlice,
	resource.AlphaDeviceClass,
	resource.AlphaResourceClaim,
	resource.AlphaResourceClaimTemplate,
	resource.PodSchedulingContext,
}
