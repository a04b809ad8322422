package core

import (
	corev1 "k8s.io/api/core/v1"

	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

// ConfigMap checks a ConfigMap.
func ConfigMap(c Cursor, configMap *corev1.ConfigMap) {
	ObjectName(c, &configMap.ObjectMeta, DNSSubdomain)
	size := dataEntries(c.Field("data"), configMap.Data) + dataEntries(c.Field("binaryData"), configMap.BinaryData)
	MaxLength(c.Field(""), size, corev1.MaxSecretSize)
	for key := range configMap.BinaryData {
		if _, twice := configMap.Data[key]; twice {
			c.Field("data").Key(key).Invalid("configMap.keyTwice", key, "binaryData has this key too; keep it in one of the two")
		}
	}
}

// ConfigMapTransition checks what an update changes in a ConfigMap.
func ConfigMapTransition(c Cursor, configMap, old *corev1.ConfigMap) {
	if frozen(c, configMap.Immutable, old.Immutable) {
		frozenData(c.Field("data"), &configMap.Data, &old.Data)
		frozenBytes(c.Field("binaryData"), &configMap.BinaryData, &old.BinaryData)
	}
}

// dataEntries checks the keys of a ConfigMap or Secret, and returns the size of the values.
func dataEntries[V string | []byte](c Cursor, data map[string]V) (size int) {
	for key, value := range data {
		Is(c.Key(key), key, ConfigKey)
		size += len(value)
	}
	return size
}

// frozen reports whether the old object was marked immutable, and checks that it stays so.
func frozen(c Cursor, immutable, old *bool) bool {
	if old == nil || !*old {
		return false
	}
	if immutable == nil || !*immutable {
		c.Field("immutable").Forbidden("data.staysImmutable", common.FieldImmutable+" and cannot be turned off; delete the object and create it anew")
	}
	return true
}

// frozenBytes is [frozenData] where the server tells empty from absent.
func frozenBytes(c Cursor, data, old *map[string][]byte) {
	if len(*data)+len(*old) == 0 && (*data == nil) != (*old == nil) {
		c.Forbidden("data.immutable", common.FieldImmutable+", as the object is marked so, and even an empty map differs from none; send it as it is stored")
	}
	for key, value := range *data {
		if was := (*old)[key]; value == nil && was != nil && len(was) == 0 {
			c.Forbidden("data.immutable", common.FieldImmutable+`, as the object is marked so, and even null for "" counts as a change of %q`, key)
		}
	}
	frozenData(c, data, old)
}

func frozenData[M any](c Cursor, data, old *M) {
	if !Equal(data, old) {
		c.Forbidden("data.immutable", common.FieldImmutable+", as the object is marked so, and this update changes %s; delete it and create it anew", Changes(c, data, old))
	}
}
