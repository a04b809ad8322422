package v1

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/types/defaults"
)

// The kinds that bound what a namespace may use, and their parts.
type (
	LimitRange        = corev1.LimitRange
	LimitRangeItem    = corev1.LimitRangeItem
	ResourceQuota     = corev1.ResourceQuota
	ResourceQuotaSpec = corev1.ResourceQuotaSpec
)

// DefaultLimitRange fills in what a LimitRange leaves out. A container's default
// limit is its maximum, and its default request is that limit, or else its minimum.
func DefaultLimitRange(_ defaults.Env, limits *LimitRange) {
	for i := range limits.Spec.Limits {
		item := &limits.Spec.Limits[i]
		if item.Type == corev1.LimitTypeContainer {
			addMissingResources(&item.Default, item.Max)
			addMissingResources(&item.DefaultRequest, item.Default)
			addMissingResources(&item.DefaultRequest, item.Min)
		}
		for _, list := range [...]corev1.ResourceList{item.Max, item.Min, item.Default, item.DefaultRequest, item.MaxLimitRequestRatio} {
			defaultResourceList(list)
		}
	}
}

func addMissingResources(to *corev1.ResourceList, from corev1.ResourceList) {
	for name, quantity := range from {
		if *to == nil {
			*to = corev1.ResourceList{}
		}
		if _, ok := (*to)[name]; !ok {
			(*to)[name] = quantity.DeepCopy()
		}
	}
}

// DefaultResourceQuota rounds a ResourceQuota's quantities.
func DefaultResourceQuota(_ defaults.Env, quota *ResourceQuota) {
	defaultResourceList(quota.Spec.Hard)
	defaultResourceList(quota.Status.Hard)
	defaultResourceList(quota.Status.Used)
}
