package releases

import (
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/featuregates"
)

// DeletedKinds are the alpha kinds that some supported release has and k8s.io/api
// no longer declares. With no Go type to hold them, kubevet cannot check them, and says so.
var DeletedKinds = []schema.GroupVersionKind{
	{Group: "certificates.k8s.io", Version: "v1alpha1", Kind: "PodCertificateRequest"},
	{Group: "coordination.k8s.io", Version: "v1alpha1", Kind: "LeaseCandidate"},
	{Group: "scheduling.k8s.io", Version: "v1alpha1", Kind: "Workload"},
	{Group: "scheduling.k8s.io", Version: "v1alpha2", Kind: "PodGroup"},
	{Group: "scheduling.k8s.io", Version: "v1alpha2", Kind: "Workload"},
	{Group: "storagemigration.k8s.io", Version: "v1alpha1", Kind: "StorageVersionMigration"},
}

// A DeletedField is dropped while its gate is off, as the server would drop it. With
// the gate on, or with none, it is not supported.
type DeletedField struct {
	Struct string // as in "core/v1.PodSpec"
	Name   string
	Gate   featuregates.Gate
}

// DeletedFields are those that k8s.io/api has deleted from structs that it still has.
var DeletedFields = []DeletedField{
	{"core/v1.NodeAllocatableResourceClaimStatus", "resources", featuregates.DRANodeAllocatableResources},
	{"core/v1.PodSpec", "workloadRef", featuregates.GenericWorkload},
	{"resource/v1.Device", "nodeAllocatableResourceMappings", featuregates.DRANodeAllocatableResources},
	{"resource/v1alpha3.DeviceTaintSelector", "deviceClassName", featuregates.Gate{}},
	{"resource/v1alpha3.DeviceTaintSelector", "selectors", featuregates.Gate{}},
	{"resource/v1beta1.BasicDevice", "nodeAllocatableResourceMappings", featuregates.DRANodeAllocatableResources},
	{"resource/v1beta2.Device", "nodeAllocatableResourceMappings", featuregates.DRANodeAllocatableResources},
}

// DeletedFieldGate returns the gate of a deleted field, or the zero Gate.
func DeletedFieldGate(structName, name string) featuregates.Gate {
	for _, field := range DeletedFields {
		if field.Struct == structName && field.Name == name {
			return field.Gate
		}
	}
	return featuregates.Gate{}
}
