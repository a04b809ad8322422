// Package deleted is the one table of the alpha kinds and fields that some
// supported release has and k8s.io/api no longer declares. With no Go type to
// hold them, kubevet cannot check them, and says so.
package deleted

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/featuregates"
)

// Kinds are not supported in these versions.
var Kinds = []schema.GroupVersionKind{
	{Group: "certificates.k8s.io", Version: "v1alpha1", Kind: "PodCertificateRequest"},
	{Group: "coordination.k8s.io", Version: "v1alpha1", Kind: "LeaseCandidate"},
	{Group: "scheduling.k8s.io", Version: "v1alpha1", Kind: "Workload"},
	{Group: "scheduling.k8s.io", Version: "v1alpha2", Kind: "PodGroup"},
	{Group: "scheduling.k8s.io", Version: "v1alpha2", Kind: "Workload"},
	{Group: "storagemigration.k8s.io", Version: "v1alpha1", Kind: "StorageVersionMigration"},
}

// A Field is dropped while its gate is off, as the server would drop it. With
// the gate on, or with none, it is not supported.
type Field struct {
	Struct string // as in "core/v1.PodSpec"
	Name   string
	Gate   featuregates.Gate
}

// Fields are those that k8s.io/api has deleted from structs that it still has.
var Fields = []Field{
	{"core/v1.NodeAllocatableResourceClaimStatus", "resources", featuregates.DRANodeAllocatableResources},
	{"core/v1.PodSpec", "workloadRef", featuregates.GenericWorkload},
	{"resource/v1.Device", "nodeAllocatableResourceMappings", featuregates.DRANodeAllocatableResources},
	{"resource/v1alpha3.DeviceTaintSelector", "deviceClassName", featuregates.Gate{}},
	{"resource/v1alpha3.DeviceTaintSelector", "selectors", featuregates.Gate{}},
	{"resource/v1beta1.BasicDevice", "nodeAllocatableResourceMappings", featuregates.DRANodeAllocatableResources},
	{"resource/v1beta2.Device", "nodeAllocatableResourceMappings", featuregates.DRANodeAllocatableResources},
}

// GateOf returns the gate of a deleted field, or the zero Gate.
func GateOf(structName, name string) featuregates.Gate {
	for _, field := range Fields {
		if field.Struct == structName && field.Name == name {
			return field.Gate
		}
	}
	return featuregates.Gate{}
}
