package core

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

// ResourceQuota checks a ResourceQuota.
func ResourceQuota(c Cursor, quota *corev1.ResourceQuota) {
	if c.Creating() {
		ObjectName(c, &quota.ObjectMeta, DNSSubdomain)
	}
	c, spec := c.Field("spec"), &quota.Spec
	quotaAmounts(c.Field("hard"), spec.Hard)
	var scopes Seen[corev1.ResourceQuotaScope]
	for _, scope := range spec.Scopes {
		if scopes.Add(scope) {
			quotaScope(c.Field("scopes"), c.Field("scopes"), scope, spec.Hard)
		}
	}
	quotaScopesAgree(c.Field("scopes"), scopes.Has)
	if spec.ScopeSelector != nil {
		quotaSelector(c.Field("scopeSelector").Field("matchExpressions"), spec.ScopeSelector.MatchExpressions, spec.Hard)
	}
}

// ResourceQuotaStatus checks a ResourceQuota's status.
func ResourceQuotaStatus(c Cursor, quota *corev1.ResourceQuota) {
	quotaAmounts(c.Field("status").Field("hard"), quota.Status.Hard)
	quotaAmounts(c.Field("status").Field("used"), quota.Status.Used)
}

// ResourceQuotaTransition keeps a quota to its scopes, in any order.
func ResourceQuotaTransition(c Cursor, quota, old *corev1.ResourceQuota) {
	asSet := func(scopes []corev1.ResourceQuotaScope) []corev1.ResourceQuotaScope {
		return slices.Compact(slices.Sorted(slices.Values(scopes)))
	}
	if now, was := quota.Spec.Scopes, old.Spec.Scopes; !slices.Equal(now, was) && !slices.Equal(asSet(now), asSet(was)) {
		c.Field("spec").Field("scopes").Invalid("immutable", now, common.FieldImmutable+"; it was %q", was)
	}
}

func quotaAmounts(c Cursor, amounts corev1.ResourceList) {
	for name, quantity := range amounts {
		c := c.Key(string(name))
		if common.ResourceName(c, name) && name == corev1.ResourceStorage {
			c.Invalid("resourceQuota.name", string(name), "a quota counts requests.storage")
		}
		common.ResourceQuantity(c, name, quantity)
	}
}

// quotaScope checks a scope's name at one place, and at another that it can count what the quota bounds.
func quotaScope(atName, c Cursor, scope corev1.ResourceQuotaScope, hard corev1.ResourceList) {
	var counts func(corev1.ResourceName) bool
	switch scope {
	case corev1.ResourceQuotaScopeBestEffort:
		counts = func(name corev1.ResourceName) bool { return name == corev1.ResourcePods }
	case corev1.ResourceQuotaScopeNotBestEffort, corev1.ResourceQuotaScopeTerminating, corev1.ResourceQuotaScopeNotTerminating,
		corev1.ResourceQuotaScopePriorityClass, corev1.ResourceQuotaScopeCrossNamespacePodAffinity:
		counts = isPodQuotaResource
	case corev1.ResourceQuotaScopeVolumeAttributesClass:
		if c.Since(featuregates.V1_33) {
			counts = func(name corev1.ResourceName) bool {
				return name == corev1.ResourcePersistentVolumeClaims || name == corev1.ResourceRequestsStorage
			}
		}
	}
	if counts == nil {
		atName.Invalid("resourceQuota.scope", string(scope),
			"use BestEffort, NotBestEffort, Terminating, NotTerminating, PriorityClass, CrossNamespacePodAffinity or, from 1.33, VolumeAttributesClass")
		return
	}
	for name := range hard {
		if common.IsStandardResource(name) && name != corev1.ResourceStorage && !counts(name) {
			c.Invalid("resourceQuota.scopeResource", string(scope), "this scope does not count %s; bound that in a quota of its own", name)
		}
	}
}

func isPodQuotaResource(name corev1.ResourceName) bool {
	switch name {
	case corev1.ResourcePods, corev1.ResourceCPU, corev1.ResourceRequestsCPU, corev1.ResourceLimitsCPU,
		corev1.ResourceMemory, corev1.ResourceRequestsMemory, corev1.ResourceLimitsMemory:
		return true
	}
	return false
}

func quotaScopesAgree(c Cursor, has func(corev1.ResourceQuotaScope) bool) {
	for _, scope := range [...]corev1.ResourceQuotaScope{corev1.ResourceQuotaScopeBestEffort, corev1.ResourceQuotaScopeTerminating} {
		if has(scope) && has("Not"+scope) {
			c.Invalid("resourceQuota.oppositeScopes", string(scope), "no pod is in both this scope and Not%s", scope)
		}
	}
}

// quotaSelector reports without the index of an expression, as the server does.
func quotaSelector(c Cursor, expressions []corev1.ScopedResourceSelectorRequirement, hard corev1.ResourceList) {
	var scopes Seen[corev1.ResourceQuotaScope]
	for _, expression := range expressions {
		scope, operator := expression.ScopeName, expression.Operator
		if scopes.Add(scope) {
			quotaScope(c.Field("scopeName"), c, scope, hard)
		}
		switch scope {
		case corev1.ResourceQuotaScopeBestEffort, corev1.ResourceQuotaScopeNotBestEffort, corev1.ResourceQuotaScopeTerminating,
			corev1.ResourceQuotaScopeNotTerminating, corev1.ResourceQuotaScopeCrossNamespacePodAffinity:
			if operator != corev1.ScopeSelectorOpExists {
				c.Field("operator").Invalid("resourceQuota.scopeOperator", string(operator), "scope %s has no values; use Exists", scope)
			}
		}
		switch operator {
		case corev1.ScopeSelectorOpIn, corev1.ScopeSelectorOpNotIn:
			NotEmpty(c.Field("values"), len(expression.Values))
		case corev1.ScopeSelectorOpExists, corev1.ScopeSelectorOpDoesNotExist:
			if len(expression.Values) > 0 {
				c.Field("values").Invalid("selector.values", expression.Values, "operator %s takes no values", operator)
			}
		default:
			c.Field("operator").Invalid("selector.operator", string(operator), "use In, NotIn, Exists or DoesNotExist")
		}
	}
	quotaScopesAgree(c, scopes.Has)
}
