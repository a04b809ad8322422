package resource

import (
	"slices"

	resourcev1 "k8s.io/api/resource/v1"

	"github.com/kubevet/kubevet/internal/kube/dra"
	"github.com/kubevet/kubevet/strategy"
	v1 "github.com/kubevet/kubevet/types/resource/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/resource"
)

// ResourceClaim is the strategy of a ResourceClaim.
var ResourceClaim = &strategy.Strategy[resourcev1.ResourceClaim]{
	Default: v1.DefaultResourceClaim,
	Status: &strategy.Status[resourcev1.ResourceClaim]{
		Copy:          func(to, from *resourcev1.ResourceClaim) { to.Status = from.Status },
		KeepMetadata:  true,
		PrepareUpdate: forgetReleasedDevices,
		Rules:         rules.ResourceClaimStatus,
		Transition:    rules.ResourceClaimStatusTransition,
	},
	Gates:      claimGates,
	Rules:      rules.ResourceClaim,
	Transition: rules.ResourceClaimTransition,
}

// ResourceClaimTemplate is the strategy of a ResourceClaimTemplate.
var ResourceClaimTemplate = &strategy.Strategy[resourcev1.ResourceClaimTemplate]{
	Default:    v1.DefaultResourceClaimTemplate,
	Gates:      templateGates,
	Rules:      rules.ResourceClaimTemplate,
	Transition: rules.ResourceClaimTemplateTransition,
}

// forgetReleasedDevices removes the reports on devices that the update gives
// back, so that whoever deallocates a claim need not know about them.
func forgetReleasedDevices(_ Cursor, claim, old *resourcev1.ResourceClaim) {
	if len(claim.Status.Devices) == 0 {
		return
	}
	var had, has Seen[dra.Share]
	for share := range dra.Allocated(&old.Status) {
		had.Add(share)
	}
	for share := range dra.Allocated(&claim.Status) {
		has.Add(share)
	}
	claim.Status.Devices = slices.DeleteFunc(claim.Status.Devices, func(report resourcev1.AllocatedDeviceStatus) bool {
		share := dra.Reported(&report)
		return had.Has(share) && !has.Has(share)
	})
	if len(claim.Status.Devices) == 0 {
		claim.Status.Devices = nil
	}
}
