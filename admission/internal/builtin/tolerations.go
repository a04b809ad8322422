package builtin

import (
	"cmp"
	"context"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/admission"
)

// DefaultTolerationSeconds lets a pod stay for five minutes on a node that is not ready or cannot be reached.
var DefaultTolerationSeconds = admission.Plugin{Records: true, Mutator: onWrite(tolerateOutages)}

func tolerateOutages(_ context.Context, r *admission.Attributes, pod, _ *corev1.Pod) error {
	tolerations := &pod.Spec.Tolerations
	for _, key := range [...]string{corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable} {
		if !slices.ContainsFunc(*tolerations, func(t corev1.Toleration) bool {
			return (t.Key == key || t.Key == "") && (t.Effect == corev1.TaintEffectNoExecute || t.Effect == "")
		}) {
			r.Record(item("spec.tolerations", len(*tolerations)), nothing)
			*tolerations = append(*tolerations, corev1.Toleration{Key: key, Operator: corev1.TolerationOpExists, Effect: corev1.TaintEffectNoExecute, TolerationSeconds: new(int64(300))})
		}
	}
	return nil
}

// TaintNodesByCondition keeps pods off a new node until a controller has seen that it is ready.
var TaintNodesByCondition = admission.Plugin{Records: true, Mutator: onCreate(taintNotReady)}

func taintNotReady(_ context.Context, r *admission.Attributes, node *corev1.Node) error {
	taint := corev1.Taint{Key: corev1.TaintNodeNotReady, Effect: corev1.TaintEffectNoSchedule}
	if !slices.ContainsFunc(node.Spec.Taints, func(t corev1.Taint) bool { return t.MatchTaint(&taint) }) {
		r.Record(item("spec.taints", len(node.Spec.Taints)), nothing)
		node.Spec.Taints = append(node.Spec.Taints, taint)
	}
	return nil
}

// withoutRedundant returns the tolerations that no other one covers. Of equal ones it keeps the first.
func withoutRedundant(all []corev1.Toleration) (kept []corev1.Toleration) {
	for i, t := range all {
		byEarlier := slices.ContainsFunc(kept, func(other corev1.Toleration) bool { return covers(other, t) })
		if !byEarlier && !slices.ContainsFunc(all[i+1:], func(other corev1.Toleration) bool { return covers(other, t) && !reflect.DeepEqual(other, t) }) {
			kept = append(kept, *t.DeepCopy())
		}
	}
	return kept
}

// covers reports whether wide tolerates all that narrow does, for at least as long.
func covers(wide, narrow corev1.Toleration) bool {
	anyValue := wide.Operator == corev1.TolerationOpExists
	sameKey := wide.Key == narrow.Key || wide.Key == "" && anyValue
	sameEffect := wide.Effect == narrow.Effect || wide.Effect == ""
	longEnough := wide.Effect != corev1.TaintEffectNoExecute || wide.TolerationSeconds == nil ||
		narrow.TolerationSeconds != nil && *narrow.TolerationSeconds <= *wide.TolerationSeconds
	// The server takes an empty operator for Equal only on the wide side.
	sameValue := anyValue || cmp.Or(wide.Operator, corev1.TolerationOpEqual) == corev1.TolerationOpEqual && narrow.Operator == corev1.TolerationOpEqual && wide.Value == narrow.Value
	return sameKey && sameEffect && longEnough && sameValue || reflect.DeepEqual(wide, narrow)
}
