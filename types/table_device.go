package types

import (
	"slices"

	resourcev1 "k8s.io/api/resource/v1"
	resourcev1alpha3 "k8s.io/api/resource/v1alpha3"
	resourcev1beta1 "k8s.io/api/resource/v1beta1"
	resourcev1beta2 "k8s.io/api/resource/v1beta2"

	devicev1 "github.com/kubevet/kubevet/types/resource/v1"
	devicev1alpha3 "github.com/kubevet/kubevet/types/resource/v1alpha3"
	devicev1beta1 "github.com/kubevet/kubevet/types/resource/v1beta1"
)

func deviceKinds() []*Kind {
	return slices.Concat(
		in(resourcev1.SchemeGroupVersion,
			hub[devicev1.DeviceClass](nil),
			hub(devicev1.DefaultDeviceTaintRule),
			hub(devicev1.DefaultResourceClaim),
			hub(devicev1.DefaultResourceClaimTemplate),
			hub(devicev1.DefaultResourceSlice),
		),
		in(resourcev1beta2.SchemeGroupVersion,
			twin[resourcev1beta2.DeviceClass, devicev1.DeviceClass](nil),
			twin[resourcev1beta2.DeviceTaintRule](devicev1.DefaultDeviceTaintRule),
			twin[resourcev1beta2.ResourceClaim](devicev1.DefaultResourceClaim),
			twin[resourcev1beta2.ResourceClaimTemplate](devicev1.DefaultResourceClaimTemplate),
			twin[resourcev1beta2.ResourceSlice](devicev1.DefaultResourceSlice),
		),
		in(resourcev1beta1.SchemeGroupVersion,
			twin[resourcev1beta1.DeviceClass, devicev1.DeviceClass](nil),
			spoke(devicev1beta1.DefaultResourceClaim, devicev1beta1.ResourceClaimToHub, devicev1beta1.ResourceClaimFromHub),
			spoke(devicev1beta1.DefaultResourceClaimTemplate, devicev1beta1.ResourceClaimTemplateToHub, devicev1beta1.ResourceClaimTemplateFromHub),
			spoke(devicev1beta1.DefaultResourceSlice, devicev1beta1.ResourceSliceToHub, devicev1beta1.ResourceSliceFromHub),
		),
		in(resourcev1alpha3.SchemeGroupVersion,
			spoke(nil, devicev1alpha3.DeviceClassToHub, devicev1alpha3.DeviceClassFromHub),
			twin[devicev1alpha3.DeviceTaintRule](devicev1.DefaultDeviceTaintRule),
			hub[devicev1alpha3.PodSchedulingContext](nil),
			spoke(devicev1alpha3.DefaultResourceClaim, devicev1alpha3.ResourceClaimToHub, devicev1alpha3.ResourceClaimFromHub),
			spoke(devicev1alpha3.DefaultResourceClaimTemplate, devicev1alpha3.ResourceClaimTemplateToHub, devicev1alpha3.ResourceClaimTemplateFromHub),
			hub(devicev1alpha3.DefaultResourcePoolStatusRequest),
			spoke(devicev1alpha3.DefaultResourceSlice, devicev1alpha3.ResourceSliceToHub, devicev1alpha3.ResourceSliceFromHub),
		),
	)
}
