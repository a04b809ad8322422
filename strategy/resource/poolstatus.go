package resource

import (
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/types/resource/v1alpha3"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/resource"
)

// ResourcePoolStatusRequest is the strategy of a ResourcePoolStatusRequest.
var ResourcePoolStatusRequest = &strategy.Strategy[v1alpha3.ResourcePoolStatusRequest]{
	ClusterScoped: true,
	Default:       v1alpha3.DefaultResourcePoolStatusRequest,
	Status: &strategy.Status[v1alpha3.ResourcePoolStatusRequest]{
		Copy:         func(to, from *v1alpha3.ResourcePoolStatusRequest) { to.Status = from.Status },
		KeepMetadata: true,
		Rules:        rules.ResourcePoolStatusRequestStatus,
		Transition:   rules.ResourcePoolStatusRequestStatusTransition,
	},
	Gates: func(c Cursor, request *v1alpha3.ResourcePoolStatusRequest) {
		Gated(c.Field("spec").Field("defaultPartitionTypeAttribute"), featuregates.DRAPartitionableDevicesType, &request.Spec.DefaultPartitionTypeAttribute)
	},
	Rules:      rules.ResourcePoolStatusRequest,
	Transition: rules.ResourcePoolStatusRequestTransition,
}
