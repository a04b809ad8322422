package batch

import (
	"slices"

	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/internal/kube/jobspec"
	. "github.com/kubevet/kubevet/validation"
)

const maxPolicyItems = 20

// failurePolicy checks what the spec at c does about pods that fail.
func failurePolicy(c Cursor, spec *batchv1.JobSpec) {
	if spec.PodFailurePolicy == nil {
		OneOfIfSet(c.Field("podReplacementPolicy"), spec.PodReplacementPolicy, batchv1.TerminatingOrFailed, batchv1.Failed)
		return
	}
	if policy := spec.PodReplacementPolicy; policy != nil && *policy != batchv1.Failed {
		c.Field("podReplacementPolicy").NotSupported("job.earlyReplacement", string(*policy), `podFailurePolicy has to see how a pod ends before it is replaced; use "Failed"`)
	}
	var containers Seen[string]
	for _, list := range [...][]corev1.Container{spec.Template.Spec.InitContainers, spec.Template.Spec.Containers} {
		for i := range list {
			containers.Add(list[i].Name)
		}
	}
	c, rules := c.Field("podFailurePolicy").Field("rules"), spec.PodFailurePolicy.Rules
	MaxItems(c, len(rules), maxPolicyItems)
	for i := range rules {
		c, rule := c.Index(i), &rules[i]
		RequiredOneOf(c.Field("action"), rule.Action,
			batchv1.PodFailurePolicyActionFailJob, batchv1.PodFailurePolicyActionFailIndex, batchv1.PodFailurePolicyActionIgnore, batchv1.PodFailurePolicyActionCount)
		if rule.Action == batchv1.PodFailurePolicyActionFailIndex && spec.BackoffLimitPerIndex == nil {
			c.Field("action").Invalid("job.failIndex", string(rule.Action), "is only for a Job that has a backoffLimitPerIndex")
		}
		if Count(rule.OnExitCodes != nil, len(rule.OnPodConditions) > 0) != 1 {
			c.Invalid("job.failureCause", Omitted, "needs either onExitCodes or onPodConditions")
		}
		if rule.OnExitCodes != nil {
			exitCodes(c.Field("onExitCodes"), rule.OnExitCodes, &containers)
		}
		podConditions(c.Field("onPodConditions"), rule.OnPodConditions)
	}
}

func exitCodes(c Cursor, codes *batchv1.PodFailurePolicyOnExitCodesRequirement, containers *Seen[string]) {
	RequiredOneOf(c.Field("operator"), codes.Operator, batchv1.PodFailurePolicyOnExitCodesOpIn, batchv1.PodFailurePolicyOnExitCodesOpNotIn)
	if name := codes.ContainerName; name != nil && !containers.Has(*name) {
		c.Field("containerName").Invalid("job.exitContainer", *name, "the template has no container or init container of this name")
	}
	c = c.Field("values")
	MaxItems(c, len(codes.Values), 255)
	if len(codes.Values) == 0 || !slices.IsSorted(codes.Values) {
		c.Invalid("job.exitCodes", codes.Values, "has to list one or more exit codes, from low to high")
	}
	var seen Seen[int32]
	for i, code := range codes.Values {
		seen.Unique(c.Index(i), code)
		if code == 0 && codes.Operator == batchv1.PodFailurePolicyOnExitCodesOpIn {
			c.Index(i).Invalid("job.exitCodeZero", 0, "means success, so no failed container has it")
		}
	}
}

func podConditions(c Cursor, patterns []batchv1.PodFailurePolicyOnPodConditionsPattern) {
	MaxItems(c, len(patterns), maxPolicyItems)
	for i, pattern := range patterns {
		Is(c.Index(i).Field("type"), pattern.Type, LabelKey)
		RequiredOneOf(c.Index(i).Field("status"), pattern.Status, corev1.ConditionTrue, corev1.ConditionFalse, corev1.ConditionUnknown)
	}
}

func successPolicy(c Cursor, spec *batchv1.JobSpec) {
	switch {
	case spec.SuccessPolicy == nil:
	case !jobspec.IsIndexed(spec):
		needsIndexes(c)
	default:
		c, rules := c.Field("rules"), spec.SuccessPolicy.Rules
		NotEmpty(c, len(rules))
		MaxItems(c, len(rules), maxPolicyItems)
		// Without completions the Job is refused anyway, and the server's handler crashes here.
		for i := 0; i < len(rules) && spec.Completions != nil; i++ {
			successRule(c.Index(i), &rules[i], *spec.Completions)
		}
	}
}

func successRule(c Cursor, rule *batchv1.SuccessPolicyRule, completions int32) {
	if rule.SucceededIndexes == nil && rule.SucceededCount == nil {
		c.Required("job.successRule", "needs succeededIndexes, succeededCount or both")
	}
	candidates := int(completions)
	if indexes := rule.SucceededIndexes; indexes != nil {
		MaxLength(c.Field("succeededIndexes"), len(*indexes), 64*1024)
		candidates = min(candidates, indexList(c.Field("succeededIndexes"), *indexes, completions))
	}
	if count := rule.SucceededCount; count != nil && NonNegative(c.Field("succeededCount"), *count) && int(*count) > candidates {
		c.Field("succeededCount").Invalid("job.successCount", *count, "can never be reached: the rule covers %d indexes", candidates)
	}
}
