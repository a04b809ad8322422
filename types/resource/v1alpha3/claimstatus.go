package v1alpha3

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
)

// ResourceClaimStatus says what was allocated for a claim, and who uses it.
type ResourceClaimStatus struct {
	// Allocation is set once the devices are chosen. It can be removed, but not changed.
	// +optional
	Allocation *AllocationResult `json:"allocation,omitempty"`
	// ReservedFor lists who may use the allocation: at most 32 in 1.31, and 256 later.
	// +optional
	// +listType=map
	// +listMapKey=uid
	// +patchStrategy=merge
	// +patchMergeKey=uid
	ReservedFor []ResourceClaimConsumerReference `json:"reservedFor,omitempty" patchStrategy:"merge" patchMergeKey:"uid"`
	// DeallocationRequested tells the claim's controller to give the devices back. Only
	// 1.31 has it.
	// +optional
	// +featureGate=DRAControlPlaneController
	DeallocationRequested bool `json:"deallocationRequested,omitempty"`
	// Devices holds what the drivers report about the allocated devices.
	// +optional
	// +listType=map
	// +listMapKey=driver
	// +listMapKey=device
	// +listMapKey=pool
	// +featureGate=DRAResourceClaimDeviceStatus
	Devices []AllocatedDeviceStatus `json:"devices,omitempty"`
}

// ResourceClaimConsumerReference points to a user of a claim, in the claim's
// namespace.
type ResourceClaimConsumerReference struct {
	// APIGroup is the group of the user, and empty for the core group.
	// +optional
	APIGroup string `json:"apiGroup,omitempty"`
	// Resource is the sort of user, such as "pods".
	// +required
	Resource string `json:"resource"`
	// Name is the name of the user.
	// +required
	Name string `json:"name"`
	// UID tells the user from earlier objects of the same name.
	// +required
	UID types.UID `json:"uid"`
}

// AllocationResult is what a claim was granted.
type AllocationResult struct {
	// Devices holds the chosen devices and their configuration.
	// +optional
	Devices DeviceAllocationResult `json:"devices,omitempty"`
	// NodeSelector picks the nodes that reach the devices. Unset means all.
	// +optional
	NodeSelector *corev1.NodeSelector `json:"nodeSelector,omitempty"`
	// Controller names the driver whose controller made the allocation. Only 1.31 has it.
	// +optional
	// +featureGate=DRAControlPlaneController
	Controller string `json:"controller,omitempty"`
}

// DeviceAllocationResult holds the chosen devices and their configuration.
type DeviceAllocationResult struct {
	// Results has one entry for each device, and at most 32.
	// +optional
	// +listType=atomic
	Results []DeviceRequestAllocationResult `json:"results,omitempty"`
	// Config joins the configuration of the claim and of its classes. It has at most 64
	// entries.
	// +optional
	// +listType=atomic
	Config []DeviceAllocationConfiguration `json:"config,omitempty"`
}

// DeviceRequestAllocationResult is one device that was chosen.
type DeviceRequestAllocationResult struct {
	// Request names what it was chosen for, as "request" or "request/alternative".
	// +required
	Request string `json:"request"`
	// Driver names the driver of the device.
	// +required
	Driver string `json:"driver"`
	// Pool names the pool of the device.
	// +required
	Pool string `json:"pool"`
	// Device names the device within its pool.
	// +required
	Device string `json:"device"`
	// AdminAccess is copied from the request.
	// +optional
	// +featureGate=DRAAdminAccess
	AdminAccess *bool `json:"adminAccess"`
	// Tolerations are copied from the request.
	// +optional
	// +listType=atomic
	// +featureGate=DRADeviceTaints
	Tolerations []DeviceToleration `json:"tolerations,omitempty"`
}

// DeviceAllocationConfiguration is configuration as it stood at the time of
// allocation.
type DeviceAllocationConfiguration struct {
	// Source is FromClass or FromClaim.
	// +required
	Source AllocationConfigSource `json:"source"`
	// Requests names the requests that it is for. None means all.
	// +optional
	// +listType=atomic
	Requests []string `json:"requests,omitempty"`

	DeviceConfiguration `json:",inline"`
}

// AllocationConfigSource says who wrote a piece of configuration.
type AllocationConfigSource string

// The sources of configuration.
const (
	AllocationConfigSourceClass AllocationConfigSource = "FromClass"
	AllocationConfigSourceClaim AllocationConfigSource = "FromClaim"
)

// AllocatedDeviceStatus is a driver's report on one allocated device.
type AllocatedDeviceStatus struct {
	// Driver names the driver of the device.
	// +required
	Driver string `json:"driver"`
	// Pool names the pool of the device.
	// +required
	Pool string `json:"pool"`
	// Device names the device within its pool.
	// +required
	Device string `json:"device"`
	// Conditions tell the state of the device, such as Ready.
	// +optional
	// +listType=map
	// +listMapKey=type
	Conditions []metav1.Condition `json:"conditions"`
	// Data is any JSON object of the driver's choosing.
	// +optional
	Data *runtime.RawExtension `json:"data,omitempty"`
	// NetworkData describes a device that is a network interface.
	// +optional
	NetworkData *NetworkDeviceData `json:"networkData,omitempty"`
}

// NetworkDeviceData describes a network interface.
type NetworkDeviceData struct {
	// InterfaceName is its name in the pod.
	// +optional
	InterfaceName string `json:"interfaceName,omitempty"`
	// IPs are its addresses with their prefix lengths, such as "192.0.2.5/24".
	// +optional
	// +listType=atomic
	IPs []string `json:"ips,omitempty"`
	// HardwareAddress is its MAC address, or the like.
	// +optional
	HardwareAddress string `json:"hardwareAddress,omitempty"`
}
