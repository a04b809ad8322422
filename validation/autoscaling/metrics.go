package autoscaling

import (
	"strings"

	v2 "k8s.io/api/autoscaling/v2"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

func metric(c Cursor, metric *v2.MetricSpec) {
	metricType(c, metric)
	// Of several sources, the server looks into the first in this order.
	switch {
	case metric.Object != nil:
		objectMetric(c.Field("object"), metric.Object, metric.Type)
	case metric.External != nil:
		externalMetric(c.Field("external"), metric.External)
	case metric.Pods != nil:
		podsMetric(c.Field("pods"), metric.Pods)
	case metric.Resource != nil:
		Required(c.Field("resource").Field("name"), metric.Resource.Name)
		resourceTarget(c.Field("resource").Field("target"), &metric.Resource.Target)
	case metric.ContainerResource != nil:
		containerMetric(c.Field("containerResource"), metric.ContainerResource)
	}
}

// metricType checks that a metric has the source that its type names, and no second one.
func metricType(c Cursor, metric *v2.MetricSpec) {
	Required(c.Field("type"), metric.Type)
	OneOf(c.Field("type"), metric.Type,
		v2.ResourceMetricSourceType, v2.ContainerResourceMetricSourceType, v2.PodsMetricSourceType, v2.ObjectMetricSourceType, v2.ExternalMetricSourceType)

	several := Count(metric.Resource != nil, metric.ContainerResource != nil, metric.Pods != nil, metric.Object != nil, metric.External != nil) > 1
	source := func(name string, of v2.MetricSourceType, set bool) {
		switch {
		case metric.Type == of && !set:
			c.Field(name).Required("autoscaler.metricSource", "a metric of type %s is described here", of)
		case metric.Type != of && set && several:
			c.Field(name).Forbidden("autoscaler.metricSource", "is only for a metric of type %s", of)
		}
	}
	source("resource", v2.ResourceMetricSourceType, metric.Resource != nil)
	source("containerResource", v2.ContainerResourceMetricSourceType, metric.ContainerResource != nil)
	source("pods", v2.PodsMetricSourceType, metric.Pods != nil)
	source("object", v2.ObjectMetricSourceType, metric.Object != nil)
	source("external", v2.ExternalMetricSourceType, metric.External != nil)
}

func objectMetric(c Cursor, source *v2.ObjectMetricSource, of v2.MetricSourceType) {
	objectReference(c.Field("describedObject"), &source.DescribedObject)
	if version := source.DescribedObject.APIVersion; c.Since(featuregates.V1_34) && strings.Count(version, "/") > 1 {
		c := c.Field("describedObject").Field("apiVersion")
		if of == v2.ObjectMetricSourceType {
			c = c.Waive("autoscaler.objectVersion")
		}
		c.Invalid("autoscaler.objectVersion", version, `has to look like "v1" or "apps/v1"`)
	}
	metricName(c, &source.Metric)
	valueTarget(c.Field("target"), &source.Target)
	if source.Target.Value == nil && c.Before(featuregates.V1_36) && c.Request().APIVersion == "autoscaling/v1" {
		c.Field("target").Field("value").Invalid("autoscaler.v1ObjectValue", "0", "autoscaling/v1 needs a targetValue above 0 even beside an averageValue; autoscaling/v2 does not")
	}
}

func externalMetric(c Cursor, source *v2.ExternalMetricSource) {
	metricName(c, &source.Metric)
	valueTarget(c.Field("target"), &source.Target)
	if source.Target.Value != nil && source.Target.AverageValue != nil {
		c.Field("target").Field("value").Forbidden("autoscaler.oneTarget", "set value or averageValue, not both")
	}
}

func podsMetric(c Cursor, source *v2.PodsMetricSource) {
	metricName(c, &source.Metric)
	target(c.Field("target"), &source.Target)
	Required(c.Field("target").Field("averageValue"), source.Target.AverageValue)
}

func containerMetric(c Cursor, source *v2.ContainerResourceMetricSource) {
	if Required(c.Field("name"), source.Name) {
		common.ContainerResourceName(c.Field("name"), source.Name)
	}
	RequiredAs(c.Field("container"), source.Container, DNSLabel)
	resourceTarget(c.Field("target"), &source.Target)
}

func metricName(c Cursor, metric *v2.MetricIdentifier) {
	RequiredAs(c.Field("metric").Field("name"), metric.Name, PathSegment)
}

func valueTarget(c Cursor, t *v2.MetricTarget) {
	target(c, t)
	if t.Value == nil && t.AverageValue == nil {
		c.Field("averageValue").Required("autoscaler.oneTarget", "set value or averageValue")
	}
}

func resourceTarget(c Cursor, t *v2.MetricTarget) {
	target(c, t)
	switch Count(t.AverageUtilization != nil, t.AverageValue != nil) {
	case 0:
		c.Field("averageUtilization").Required("autoscaler.oneTarget", "set averageUtilization or averageValue")
	case 2:
		c.Field("averageValue").Forbidden("autoscaler.oneTarget", "set averageUtilization or averageValue, not both")
	}
}

// target checks what holds for any source. The type need not agree with the field that is set.
func target(c Cursor, t *v2.MetricTarget) {
	Required(c.Field("type"), t.Type)
	if t.Type != v2.UtilizationMetricType && t.Type != v2.ValueMetricType && t.Type != v2.AverageValueMetricType {
		c.Field("type").Invalid("autoscaler.targetType", string(t.Type), "use %s", Choices(v2.UtilizationMetricType, v2.ValueMetricType, v2.AverageValueMetricType))
	}
	if t.Value != nil {
		PositiveQuantity(c.Field("value"), *t.Value)
	}
	if t.AverageValue != nil {
		PositiveQuantity(c.Field("averageValue"), *t.AverageValue)
	}
	if t.AverageUtilization != nil {
		AtLeast(c.Field("averageUtilization"), *t.AverageUtilization, 1)
	}
}
