package v1alpha3

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
)

// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object

// ResourceClaim asks for devices on behalf of workloads, and records which ones they
// got.
type ResourceClaim struct {
	metav1.TypeMeta `json:",inline"`
	// The object's name, labels and other metadata.
	// +optional
	metav1.ObjectMeta `json:"metadata,omitempty"`
	// Spec says what is wanted. It cannot be changed.
	// +required
	Spec ResourceClaimSpec `json:"spec"`
	// Status says what was allocated, and who uses it.
	// +optional
	Status ResourceClaimStatus `json:"status,omitempty"`
}

// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object

// ResourceClaimList is a list of ResourceClaim objects.
type ResourceClaimList struct {
	metav1.TypeMeta `json:",inline"`
	// The list's version and paging state.
	// +optional
	metav1.ListMeta `json:"metadata,omitempty"`
	// Items are the objects.
	// +required
	Items []ResourceClaim `json:"items"`
}

// ResourceClaimSpec says which devices a claim wants.
type ResourceClaimSpec struct {
	// Devices holds the requests and what ties them together.
	// +optional
	Devices DeviceClaim `json:"devices"`
	// Controller names a driver whose own controller allocates the claim, in place of the
	// scheduler. Only 1.31 has it.
	// +optional
	// +featureGate=DRAControlPlaneController
	Controller string `json:"controller,omitempty"`
}

// DeviceClaim is a set of requests that are granted together or not at all.
type DeviceClaim struct {
	// Requests are for distinct devices. There are at most 32.
	// +optional
	// +listType=atomic
	Requests []DeviceRequest `json:"requests"`
	// Constraints limit which devices may be combined. There are at most 32.
	// +optional
	// +listType=atomic
	Constraints []DeviceConstraint `json:"constraints,omitempty"`
	// Config goes to the drivers, and plays no part in choosing devices. It has at most 32
	// entries.
	// +optional
	// +listType=atomic
	Config []DeviceClaimConfiguration `json:"config,omitempty"`
}

// DeviceConstraint demands something of several devices together.
type DeviceConstraint struct {
	// Requests names the requests that it covers, as "request" or "request/alternative".
	// None means all.
	// +optional
	// +listType=atomic
	Requests []string `json:"requests,omitempty"`
	// MatchAttribute names an attribute in which all of the devices have to agree.
	// +optional
	MatchAttribute *FullyQualifiedName `json:"matchAttribute,omitempty"`
}

// DeviceClaimConfiguration is configuration that a claim brings along.
type DeviceClaimConfiguration struct {
	// Requests names the requests that it is for. None means all.
	// +optional
	// +listType=atomic
	Requests []string `json:"requests,omitempty"`

	DeviceConfiguration `json:",inline"`
}

// DeviceConfiguration is configuration for a driver, in one of the possible forms.
type DeviceConfiguration struct {
	// Opaque is the only form, and has to be set.
	// +optional
	Opaque *OpaqueDeviceConfiguration `json:"opaque,omitempty"`
}

// OpaqueDeviceConfiguration is configuration that only its driver understands.
type OpaqueDeviceConfiguration struct {
	// Driver names the driver that gets it.
	// +required
	Driver string `json:"driver"`
	// Parameters is any JSON object. Since 1.32 it is at most 10 KiB long.
	// +required
	Parameters runtime.RawExtension `json:"parameters"`
}

// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object

// ResourceClaimTemplate is the pattern from which each pod gets a claim of its own.
type ResourceClaimTemplate struct {
	metav1.TypeMeta `json:",inline"`
	// The object's name, labels and other metadata.
	// +optional
	metav1.ObjectMeta `json:"metadata,omitempty"`
	// Spec describes the claims. It cannot be changed.
	// +required
	Spec ResourceClaimTemplateSpec `json:"spec"`
}

// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object

// ResourceClaimTemplateList is a list of ResourceClaimTemplate objects.
type ResourceClaimTemplateList struct {
	metav1.TypeMeta `json:",inline"`
	// The list's version and paging state.
	// +optional
	metav1.ListMeta `json:"metadata,omitempty"`
	// Items are the objects.
	// +required
	Items []ResourceClaimTemplate `json:"items"`
}

// ResourceClaimTemplateSpec is what each claim made from a template starts with.
type ResourceClaimTemplateSpec struct {
	// The labels and annotations of the claims. No other metadata may be set.
	// +optional
	metav1.ObjectMeta `json:"metadata,omitempty"`
	// Spec is the spec of the claims.
	// +required
	Spec ResourceClaimSpec `json:"spec"`
}
