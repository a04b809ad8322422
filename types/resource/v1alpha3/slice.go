package v1alpha3

import (
	corev1 "k8s.io/api/core/v1"
	resourcev1alpha3 "k8s.io/api/resource/v1alpha3"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object

// ResourceSlice publishes some or all of the devices in one pool of a driver. It
// belongs to no namespace.
type ResourceSlice struct {
	metav1.TypeMeta `json:",inline"`
	// The object's name, labels and other metadata.
	// +optional
	metav1.ObjectMeta `json:"metadata,omitempty"`
	// Spec is what the driver publishes.
	// +required
	Spec ResourceSliceSpec `json:"spec"`
}

// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object

// ResourceSliceList is a list of ResourceSlice objects.
type ResourceSliceList struct {
	metav1.TypeMeta `json:",inline"`
	// The list's version and paging state.
	// +optional
	metav1.ListMeta `json:"metadata,omitempty"`
	// Items are the objects.
	// +required
	Items []ResourceSlice `json:"items"`
}

// ResourceSliceSpec lists devices, and says in just one way which nodes reach them.
type ResourceSliceSpec struct {
	// Driver names the driver. It cannot be changed.
	// +required
	Driver string `json:"driver"`
	// Pool is the pool that the slice is part of.
	// +required
	Pool ResourcePool `json:"pool"`
	// NodeName is the one node that has the devices. It cannot be changed.
	// +optional
	NodeName string `json:"nodeName,omitempty"`
	// NodeSelector picks the nodes that reach the devices, with exactly one term.
	// +optional
	NodeSelector *corev1.NodeSelector `json:"nodeSelector,omitempty"`
	// AllNodes says that every node reaches the devices.
	// +optional
	AllNodes bool `json:"allNodes,omitempty"`
	// Devices are the devices. There are at most 128.
	// +optional
	// +listType=atomic
	Devices []Device `json:"devices"`
	// PerDeviceNodeSelection says that each device names its own nodes.
	// +optional
	// +featureGate=DRAPartitionableDevices
	PerDeviceNodeSelection *bool `json:"perDeviceNodeSelection,omitempty"`
	// SharedCounters are the amounts that the devices draw on together.
	// +optional
	// +listType=atomic
	// +featureGate=DRAPartitionableDevices
	SharedCounters []CounterSet `json:"sharedCounters,omitempty"`
}

// ResourcePool identifies a pool, and the edition of it that a slice belongs to.
type ResourcePool struct {
	// Name is one or more DNS subdomains joined by slashes. It cannot be changed.
	// +required
	Name string `json:"name"`
	// Generation rises with each change to the pool. Only slices of the highest one count.
	// +required
	Generation int64 `json:"generation"`
	// ResourceSliceCount is the number of slices in this generation.
	// +required
	ResourceSliceCount int64 `json:"resourceSliceCount"`
}

// CounterSet is a named group of amounts that devices share.
type CounterSet struct {
	// Name is a DNS label.
	// +required
	Name string `json:"name"`
	// Counters holds the amounts, by DNS label.
	// +required
	Counters map[string]Counter `json:"counters,omitempty"`
}

// Counter is one amount.
type Counter struct {
	// Value is the amount.
	// +required
	Value resource.Quantity `json:"value"`
}

// Device is one thing that can be allocated.
type Device struct {
	// Name is a DNS label that is unique in the pool.
	// +required
	Name string `json:"name"`
	// Basic describes the device. It is required up to 1.32.
	// +optional
	Basic *BasicDevice `json:"basic,omitempty"`
}

// BasicDevice describes a device.
type BasicDevice struct {
	// Attributes are the facts that selectors test. With the capacities, there are at most
	// 32.
	// +optional
	Attributes map[QualifiedName]DeviceAttribute `json:"attributes,omitempty"`
	// Capacity holds the amounts that the device has, such as memory.
	// +optional
	Capacity map[QualifiedName]resource.Quantity `json:"capacity,omitempty"`
	// ConsumesCounters is what the device takes from the slice's shared counters.
	// +optional
	// +listType=atomic
	// +featureGate=DRAPartitionableDevices
	ConsumesCounters []DeviceCounterConsumption `json:"consumesCounters,omitempty"`
	// NodeName is the one node that has the device, under perDeviceNodeSelection.
	// +optional
	// +featureGate=DRAPartitionableDevices
	NodeName *string `json:"nodeName,omitempty"`
	// NodeSelector picks the nodes that reach the device, under perDeviceNodeSelection.
	// +optional
	// +featureGate=DRAPartitionableDevices
	NodeSelector *corev1.NodeSelector `json:"nodeSelector,omitempty"`
	// AllNodes says that every node reaches the device, under perDeviceNodeSelection.
	// +optional
	// +featureGate=DRAPartitionableDevices
	AllNodes *bool `json:"allNodes,omitempty"`
	// Taints keep away the claims that do not tolerate them. There are at most 4.
	// +optional
	// +listType=atomic
	// +featureGate=DRADeviceTaints
	Taints []resourcev1alpha3.DeviceTaint `json:"taints,omitempty"`
}

// DeviceCounterConsumption is what a device takes from one set of counters.
type DeviceCounterConsumption struct {
	// CounterSet names the set.
	// +required
	CounterSet string `json:"counterSet"`
	// Counters holds the amounts taken, by name.
	// +required
	Counters map[string]Counter `json:"counters,omitempty"`
}

// DeviceAttribute is a value of exactly one type.
type DeviceAttribute struct {
	// IntValue is a whole number.
	// +optional
	IntValue *int64 `json:"int,omitempty"`
	// BoolValue is true or false.
	// +optional
	BoolValue *bool `json:"bool,omitempty"`
	// StringValue is a text of at most 64 bytes.
	// +optional
	StringValue *string `json:"string,omitempty"`
	// VersionValue is a semantic version of at most 64 bytes.
	// +optional
	VersionValue *string `json:"version,omitempty"`
}

// QualifiedName names an attribute or capacity: an optional domain and a slash,
// then a C identifier. Without a domain, the name of the driver stands for it.
type QualifiedName string

// FullyQualifiedName is a [QualifiedName] that has its domain.
type FullyQualifiedName string
