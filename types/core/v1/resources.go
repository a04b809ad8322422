package v1

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
)

// defaultResourceList rounds each quantity up to a whole number of thousandths.
func defaultResourceList(list corev1.ResourceList) {
	if len(list) == 0 { // most are, and a range over an empty map is not free
		return
	}
	for name, quantity := range list {
		if exact := quantity.RoundUp(resource.Milli); !exact {
			list[name] = quantity
		}
	}
}
