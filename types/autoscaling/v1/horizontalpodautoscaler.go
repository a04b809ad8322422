package v1

import (
	"encoding/json"
	"strings"

	autoscalingv1 "k8s.io/api/autoscaling/v1"
	v2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/internal/kube/quantities"
	"github.com/kubevet/kubevet/types/autoscaling/internal/carried"
	"github.com/kubevet/kubevet/types/defaults"
	"github.com/kubevet/kubevet/types/internal/convert"
)

// HorizontalPodAutoscaler, Scale and their parts.
type (
	HorizontalPodAutoscaler       = autoscalingv1.HorizontalPodAutoscaler
	HorizontalPodAutoscalerSpec   = autoscalingv1.HorizontalPodAutoscalerSpec
	HorizontalPodAutoscalerStatus = autoscalingv1.HorizontalPodAutoscalerStatus
	Scale                         = autoscalingv1.Scale
	ScaleSpec                     = autoscalingv1.ScaleSpec
	ScaleStatus                   = autoscalingv1.ScaleStatus
)

// DefaultHorizontalPodAutoscaler fills in what an autoscaler leaves out, and
// spells its behavior as the release does.
func DefaultHorizontalPodAutoscaler(env defaults.Env, autoscaler *HorizontalPodAutoscaler) {
	defaults.Pointer(&autoscaler.Spec.MinReplicas, 1)
	respellBehavior(env, &autoscaler.ObjectMeta)
}

// HorizontalPodAutoscalerToHub converts an autoscaler to autoscaling/v2, and
// takes it over. The annotations that stand for fields become those fields; as
// on the server, one that cannot be read is removed.
func HorizontalPodAutoscalerToHub(in *HorizontalPodAutoscaler) *v2.HorizontalPodAutoscaler {
	out := convert.Alike[v2.HorizontalPodAutoscaler](in)
	meta, spec, status := &out.ObjectMeta, &out.Spec, &out.Status

	spec.Metrics = each(read[[]autoscalingv1.MetricSpec](meta, carried.Metrics), metricToHub)
	if percent := in.Spec.TargetCPUUtilizationPercentage; percent != nil {
		spec.Metrics = append(spec.Metrics, carried.CPUTarget(*percent))
	} else if len(spec.Metrics) == 0 {
		spec.Metrics = append(spec.Metrics, carried.CPUTarget(carried.DefaultCPUTarget))
	}
	if b := read[behavior[scalingRules]](meta, carried.Behavior); b.ScaleUp != nil || b.ScaleDown != nil {
		spec.Behavior = convert.Alike[v2.HorizontalPodAutoscalerBehavior](&b)
	}

	if current := read[[]autoscalingv1.MetricStatus](meta, carried.CurrentMetrics); current != nil {
		status.CurrentMetrics = each(current, metricStatusToHub)
	} else if percent := in.Status.CurrentCPUUtilizationPercentage; percent != nil {
		status.CurrentMetrics = []v2.MetricStatus{{Type: v2.ResourceMetricSourceType, Resource: &v2.ResourceMetricStatus{
			Name: corev1.ResourceCPU, Current: v2.MetricValueStatus{AverageUtilization: percent},
		}}}
	}
	status.Conditions = read[[]v2.HorizontalPodAutoscalerCondition](meta, carried.Conditions)
	carried.Remove(meta.Annotations)
	return out
}

// HorizontalPodAutoscalerFromHub is the reverse of [HorizontalPodAutoscalerToHub].
// Of several targets for the CPU's utilization, only the first is kept.
func HorizontalPodAutoscalerFromHub(in *v2.HorizontalPodAutoscaler) *HorizontalPodAutoscaler {
	out := convert.Alike[HorizontalPodAutoscaler](in)
	meta := &out.ObjectMeta
	carried.Remove(meta.Annotations)

	var others []v2.MetricSpec
	for _, metric := range in.Spec.Metrics {
		switch source := metric.Resource; {
		case metric.Type != v2.ResourceMetricSourceType || source == nil || source.Name != corev1.ResourceCPU || source.Target.AverageUtilization == nil:
			others = append(others, metric)
		case out.Spec.TargetCPUUtilizationPercentage == nil:
			out.Spec.TargetCPUUtilizationPercentage = source.Target.AverageUtilization
		}
	}
	writeList(meta, carried.Metrics, each(others, metricFromHub))
	if in.Spec.Behavior != nil {
		write(meta, carried.Behavior, convert.Alike[behavior[scalingRules]](in.Spec.Behavior))
	}

	for _, metric := range in.Status.CurrentMetrics {
		if source := metric.Resource; metric.Type == v2.ResourceMetricSourceType && source != nil &&
			source.Name == corev1.ResourceCPU && source.Current.AverageUtilization != nil {
			out.Status.CurrentCPUUtilizationPercentage = source.Current.AverageUtilization
		}
	}
	writeList(meta, carried.CurrentMetrics, each(in.Status.CurrentMetrics, metricStatusFromHub))
	writeList(meta, carried.Conditions, each(in.Status.Conditions, convert.Alike[autoscalingv1.HorizontalPodAutoscalerCondition]))
	return out
}

// read returns the zero value for an annotation that is absent or malformed.
func read[T any](meta *metav1.ObjectMeta, key string) (none T) {
	var value T
	if text, ok := meta.Annotations[key]; !ok || hasOversizedQuantity(text) || json.Unmarshal([]byte(text), &value) != nil {
		return none
	}
	return value
}

// hasOversizedQuantity finds a quantity such as "1e-999999999", which would take
// hours to read. The name of every field that holds one ends in "value" or "tolerance".
func hasOversizedQuantity(text string) bool {
	tokens := json.NewDecoder(strings.NewReader(text))
	tokens.UseNumber()
	for isQuantity := false; ; {
		token, err := tokens.Token()
		if err != nil || isQuantity && quantities.Oversized(token) {
			return err == nil
		}
		name, _ := token.(string)
		name = strings.ToLower(name)
		isQuantity = strings.HasSuffix(name, "value") || strings.HasSuffix(name, "tolerance")
	}
}

func write(meta *metav1.ObjectMeta, key string, value any) {
	text, _ := json.Marshal(value) // none of these types can fail to encode
	metav1.SetMetaDataAnnotation(meta, key, string(text))
}

func writeList[T any](meta *metav1.ObjectMeta, key string, list []T) {
	if len(list) > 0 {
		write(meta, key, list)
	}
}

func each[From, To any](list []From, convert func(*From) *To) (converted []To) {
	for i := range list {
		converted = append(converted, *convert(&list[i]))
	}
	return converted
}
