// +k8s:deepcopy-gen=package
// +k8s:openapi-gen=true
// +k8s:openapi-model-package=io.k8s.api.resource.v1alpha3
// +groupName=resource.k8s.io

// Package v1alpha3 holds the kinds of resource.k8s.io/v1alpha3, their defaults,
// and their conversions to and from the hub, v1.
//
// Releases 1.31 to 1.33 serve ResourceClaim, ResourceClaimTemplate, DeviceClass
// and ResourceSlice in this version, and 1.31 serves PodSchedulingContext.
// k8s.io/api no longer has them, so they are declared here, with the fields of
// all three releases. They are encoded as JSON, not as protobuf.
//
// The hub cannot hold the fields that only 1.31 has: a claim's controller and
// deallocationRequested, and a class's suitableNodes. A conversion leaves them
// out, and its result may share memory with its argument.
package v1alpha3

//go:generate go run k8s.io/code-generator/cmd/deepcopy-gen@v0.37.2 --go-header-file= --output-file=zz_generated.deepcopy.go .
