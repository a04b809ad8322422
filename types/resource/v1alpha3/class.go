package v1alpha3

import (
	corev1 "k8s.io/api/core/v1"
	resourcev1alpha3 "k8s.io/api/resource/v1alpha3"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object

// DeviceClass is a named sort of device, from which claims choose. It belongs to no
// namespace.
type DeviceClass struct {
	metav1.TypeMeta `json:",inline"`
	// The object's name, labels and other metadata.
	// +optional
	metav1.ObjectMeta `json:"metadata,omitempty"`
	// Spec says which devices belong to the class. A change leaves existing allocations
	// alone.
	// +required
	Spec DeviceClassSpec `json:"spec"`
}

// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object

// DeviceClassList is a list of DeviceClass objects.
type DeviceClassList struct {
	metav1.TypeMeta `json:",inline"`
	// The list's version and paging state.
	// +optional
	metav1.ListMeta `json:"metadata,omitempty"`
	// Items are the objects.
	// +required
	Items []DeviceClass `json:"items"`
}

// DeviceClassSpec says which devices belong to a class, and how they are configured.
type DeviceClassSpec struct {
	// Selectors all have to match a device of the class. There are at most 32.
	// +optional
	// +listType=atomic
	Selectors []resourcev1alpha3.DeviceSelector `json:"selectors,omitempty"`
	// Config goes to the drivers of the devices that are claimed through the class.
	// +optional
	// +listType=atomic
	Config []DeviceClassConfiguration `json:"config,omitempty"`
	// SuitableNodes picks the nodes that are offered to a claim's controller. Only 1.31
	// has it.
	// +optional
	// +featureGate=DRAControlPlaneController
	SuitableNodes *corev1.NodeSelector `json:"suitableNodes,omitempty"`
}

// DeviceClassConfiguration is configuration that a class brings along.
type DeviceClassConfiguration struct {
	DeviceConfiguration `json:",inline"`
}
