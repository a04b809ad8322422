package core

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy"
	v1 "github.com/kubevet/kubevet/types/core/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/core"
)

// LimitRange is the strategy of a LimitRange.
var LimitRange = &strategy.Strategy[corev1.LimitRange]{
	Default: v1.DefaultLimitRange,
	PrepareCreate: func(_ Cursor, limits *corev1.LimitRange) {
		if limits.Name == "" { // alone of all kinds, it gets a name if it has none
			limits.Name = string(limits.UID)
		}
	},
	Rules: rules.LimitRange,
}

// ResourceQuota is the strategy of a ResourceQuota.
var ResourceQuota = &strategy.Strategy[corev1.ResourceQuota]{
	Default: v1.DefaultResourceQuota,
	Status: &strategy.Status[corev1.ResourceQuota]{
		Copy:  func(to, from *corev1.ResourceQuota) { to.Status = from.Status },
		Rules: rules.ResourceQuotaStatus,
	},
	Rules:      rules.ResourceQuota,
	Transition: rules.ResourceQuotaTransition,
	Warnings:   quotaWarnings,
}

func quotaWarnings(c Cursor, quota, old *corev1.ResourceQuota) {
	if old != nil || c.Before(featuregates.V1_35) {
		return
	}
	for _, name := range [...]corev1.ResourceName{corev1.ResourceCPU, corev1.ResourceMemory, corev1.ResourceStorage, corev1.ResourceEphemeralStorage} {
		requestsName := "requests." + name
		requests, bounded := quota.Spec.Hard[requestsName]
		if !bounded && (name == corev1.ResourceCPU || name == corev1.ResourceMemory) {
			requestsName = name
			requests, bounded = quota.Spec.Hard[name]
		}
		if limits, ok := quota.Spec.Hard["limits."+name]; ok && bounded && requests.Cmp(limits) > 0 {
			c.Field("spec").Field("hard").Key(string(requestsName)).Warn("resourceQuota.requestsAboveLimits",
				"%s cannot be used up, since limits.%s is only %s", requests.String(), name, limits.String())
		}
	}
}
