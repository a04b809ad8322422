package core

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/kubevet/kubevet/internal/kube/podspec"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

// LimitRange checks a LimitRange.
func LimitRange(c Cursor, limits *corev1.LimitRange) {
	ObjectName(c, &limits.ObjectMeta, DNSSubdomain)
	var types Seen[corev1.LimitType]
	for i := range limits.Spec.Limits {
		c, item := c.Field("spec").Field("limits").Index(i), limits.Spec.Limits[i]
		types.Unique(c.Field("type"), item.Type)
		limitType(c, &item)
		if item.Type == corev1.LimitTypePod { // refused above, and not looked into
			item.Default, item.DefaultRequest = nil, nil
		}
		limitAmounts(c, &item)
	}
}

func limitType(c Cursor, item *corev1.LimitRangeItem) {
	switch item.Type {
	case corev1.LimitTypeContainer:
	case corev1.LimitTypePod:
		if len(item.Default) > 0 {
			c.Field("default").Forbidden("limitRange.podDefaults", "only containers get defaults; use type Container")
		}
		if len(item.DefaultRequest) > 0 {
			c.Field("defaultRequest").Forbidden("limitRange.podDefaults", "only containers get defaults; use type Container")
		}
	case corev1.LimitTypePersistentVolumeClaim:
		_, hasMin := item.Min[corev1.ResourceStorage]
		_, hasMax := item.Max[corev1.ResourceStorage]
		if !hasMin && !hasMax {
			c.Field("limits").Required("limitRange.claimStorage", "a limit on claims needs a min or a max for storage")
		}
	default:
		if c := c.Field("type"); Is(c, item.Type, LabelKey) && !strings.Contains(string(item.Type), "/") {
			c.Invalid("limitRange.type", string(item.Type), "use Container, Pod, PersistentVolumeClaim or a name with a domain")
		}
	}
}

// A limitList is one of the lists of amounts in a LimitRange's item.
type limitList struct {
	name    string
	amounts corev1.ResourceList
}

func limitAmounts(c Cursor, item *corev1.LimitRangeItem) {
	low, high := limitList{"min", item.Min}, limitList{"max", item.Max}
	request, limit := limitList{"defaultRequest", item.DefaultRequest}, limitList{"default", item.Default}
	for _, list := range [...]limitList{low, high, request, limit, {"maxLimitRequestRatio", item.MaxLimitRequestRatio}} {
		for name := range list.amounts {
			if c := c.Field(list.name).Key(string(name)); item.Type == corev1.LimitTypePod || item.Type == corev1.LimitTypeContainer {
				common.ContainerResourceName(c, name)
			} else {
				common.ResourceName(c, name)
			}
		}
	}
	limitsInOrder(c.Field(low.name), low, high)
	limitsInOrder(c.Field(request.name), low, request)
	limitsInOrder(c.Field(request.name), request, limit)
	limitsInOrder(c.Field(request.name), request, high)
	limitsInOrder(c.Field(limit.name), low, limit)
	limitsInOrder(c.Field(limit.name), limit, high)
	for name, asked := range request.amounts {
		if allowed, ok := limit.amounts[name]; ok && (!podspec.IsNativeResource(name) || podspec.IsHugePages(name)) && !asked.Equal(allowed) {
			c.Field(request.name).Key(string(name)).Invalid("limitRange.exact", asked.String(),
				"%s cannot be overcommitted, so this has to equal the default limit, %s", name, allowed.String())
		}
	}
	for name, ratio := range item.MaxLimitRequestRatio {
		limitRatio(c.Field("maxLimitRequestRatio").Key(string(name)), ratio, item, name)
	}
}

func limitsInOrder(c Cursor, lower, upper limitList) {
	for name, low := range lower.amounts {
		if high, ok := upper.amounts[name]; ok && low.Cmp(high) > 0 {
			c.Key(string(name)).Invalid("limitRange.order", Omitted, "%s is %s, which is more than %s, %s", lower.name, low.String(), upper.name, high.String())
		}
	}
}

func limitRatio(c Cursor, ratio resource.Quantity, item *corev1.LimitRangeItem, name corev1.ResourceName) {
	if ratio.CmpInt64(1) < 0 {
		c.Invalid("limitRange.ratio", ratio.String(), "a limit is never below its request, so this has to be 1 or more")
	}
	low, hasMin := item.Min[name]
	high, hasMax := item.Max[name]
	if !hasMin || !hasMax {
		return
	}
	allowed, possible := float64(ratio.Value()), float64(high.Value())/float64(low.Value())
	if max(ratio.Value(), low.Value(), high.Value()) < resource.MaxMilliValue {
		allowed, possible = float64(ratio.MilliValue())/1000, float64(high.MilliValue())/float64(low.MilliValue())
	}
	if allowed > possible {
		c.Invalid("limitRange.ratio", ratio.String(), "min and max allow a ratio of at most %.3g", possible)
	}
}
