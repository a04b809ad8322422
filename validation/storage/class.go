package storage

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	storagev1 "k8s.io/api/storage/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/markers"
)

// StorageClass checks a StorageClass.
func StorageClass(c Cursor, class *storagev1.StorageClass) {
	ObjectName(c, &class.ObjectMeta, DNSSubdomain)
	IsOrEmpty(c.Field("provisioner"), class.Provisioner, provisionerName)
	Required(markers.Ratchet(c.Field("provisioner")), class.Provisioner)
	parameters(c.Field("parameters"), class.Parameters)
	if policy := class.ReclaimPolicy; policy != nil && *policy != "" {
		OneOf(c.Field("reclaimPolicy"), *policy, corev1.PersistentVolumeReclaimDelete, corev1.PersistentVolumeReclaimRetain)
	}
	if c := c.Field("volumeBindingMode"); Required(c, class.VolumeBindingMode) {
		OneOf(c, *class.VolumeBindingMode, storagev1.VolumeBindingImmediate, storagev1.VolumeBindingWaitForFirstConsumer)
	}
	topologies(c.Field("allowedTopologies"), class.AllowedTopologies)
}

// StorageClassTransition checks what an update changes in a StorageClass.
func StorageClassTransition(c Cursor, class, old *storagev1.StorageClass) {
	Immutable(c.Field("volumeBindingMode"), &class.VolumeBindingMode, &old.VolumeBindingMode)
	if c.Before(featuregates.V1_36) {
		fixed(c.Field("provisioner"), &class.Provisioner, &old.Provisioner)
		fixedParameters(c.Field("parameters"), &class.Parameters, &old.Parameters)
		fixed(c.Field("reclaimPolicy"), &class.ReclaimPolicy, &old.ReclaimPolicy)
		return
	}
	Immutable(c.Field("provisioner"), &class.Provisioner, &old.Provisioner)
	Immutable(c.Field("parameters"), &class.Parameters, &old.Parameters)
	Immutable(c.Field("reclaimPolicy"), &class.ReclaimPolicy, &old.ReclaimPolicy)
}

// VolumeAttributesClass checks a VolumeAttributesClass.
func VolumeAttributesClass(c Cursor, class *storagev1.VolumeAttributesClass) {
	ObjectName(c, &class.ObjectMeta, DNSSubdomain)
	RequiredAs(c.Field("driverName"), class.DriverName, provisionerName)
	NotEmpty(c.Field("parameters"), len(class.Parameters))
	parameters(c.Field("parameters"), class.Parameters)
}

// VolumeAttributesClassTransition checks what an update changes in a VolumeAttributesClass.
func VolumeAttributesClassTransition(c Cursor, class, old *storagev1.VolumeAttributesClass) {
	fixed(c.Field("driverName"), &class.DriverName, &old.DriverName)
	fixedParameters(c.Field("parameters"), &class.Parameters, &old.Parameters)
}

// fixed is [Immutable] where the server calls a change forbidden.
func fixed[T any](c Cursor, value, old *T) {
	if !Equal(value, old) {
		c.Forbidden("immutable", "cannot be changed; create another class instead")
	}
}

func fixedParameters(c Cursor, values, old *map[string]string) {
	if len(*values)+len(*old) == 0 && (*values == nil) != (*old == nil) {
		c.Forbidden("immutable", "cannot be changed, and even an empty map differs from none; send it as it is stored")
	}
	fixed(c, values, old)
}

var provisionerName = &Format{
	Rule:  "format.provisioner",
	Want:  "an optional domain and '/', then 1 to 63 letters, digits, '-', '_' and '.', with a letter or digit at each end",
	Valid: func(s string) bool { return LabelKey.Valid(strings.ToLower(s)) },
}

func parameters(c Cursor, values map[string]string) {
	const most = 512
	if len(values) > most {
		c.Error(field.ErrorTypeTooLong, "maxItems", Omitted, "has %d entries; the limit is %d", len(values), most)
		return
	}
	if _, unnamed := values[""]; unnamed {
		c.Invalid("storageClass.parameterName", "", "each parameter needs a name")
	}
	totalSize(c, values)
}

func totalSize(c Cursor, values map[string]string) {
	size := 0
	for key, value := range values {
		size += len(key) + len(value)
	}
	MaxLength(c, size, 256<<10)
}
