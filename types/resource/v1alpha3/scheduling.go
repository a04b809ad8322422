package v1alpha3

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object

// PodSchedulingContext is where the scheduler and the controllers of a pod's claims
// agree on a node. It has the name of the pod. Only 1.31 serves it.
type PodSchedulingContext struct {
	metav1.TypeMeta `json:",inline"`
	// The object's name, labels and other metadata.
	// +optional
	metav1.ObjectMeta `json:"metadata,omitempty"`
	// Spec is the scheduler's side.
	// +required
	Spec PodSchedulingContextSpec `json:"spec"`
	// Status is the controllers' side.
	// +optional
	Status PodSchedulingContextStatus `json:"status,omitempty"`
}

// +k8s:deepcopy-gen:interfaces=k8s.io/apimachinery/pkg/runtime.Object

// PodSchedulingContextList is a list of PodSchedulingContext objects.
type PodSchedulingContextList struct {
	metav1.TypeMeta `json:",inline"`
	// The list's version and paging state.
	// +optional
	metav1.ListMeta `json:"metadata,omitempty"`
	// Items are the objects.
	// +required
	Items []PodSchedulingContext `json:"items"`
}

// PodSchedulingContextSpec holds the nodes that the scheduler has in mind.
type PodSchedulingContextSpec struct {
	// SelectedNode is the node to allocate for now.
	// +optional
	SelectedNode string `json:"selectedNode,omitempty"`
	// PotentialNodes are up to 128 nodes on which the pod might run.
	// +optional
	// +listType=atomic
	PotentialNodes []string `json:"potentialNodes,omitempty"`
}

// PodSchedulingContextStatus holds the controllers' objections.
type PodSchedulingContextStatus struct {
	// ResourceClaims has an entry for each claim of the pod that a controller has looked
	// at.
	// +optional
	// +listType=map
	// +listMapKey=name
	ResourceClaims []ResourceClaimSchedulingStatus `json:"resourceClaims,omitempty"`
}

// ResourceClaimSchedulingStatus lists the nodes that do not suit one claim.
type ResourceClaimSchedulingStatus struct {
	// Name is the claim's name in the pod's spec.resourceClaims.
	// +required
	Name string `json:"name"`
	// UnsuitableNodes are up to 128 nodes for which the claim cannot be allocated.
	// +optional
	// +listType=atomic
	UnsuitableNodes []string `json:"unsuitableNodes,omitempty"`
}
