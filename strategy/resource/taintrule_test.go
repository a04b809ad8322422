package resource

import (
	"testing"
	"time"

	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/validation"
)

func TestTimeAddedFollowsTheRequestsClock(t *testing.T) {
	now := time.Date(2025, time.March, 1, 10, 0, 0, 0, time.UTC)
	req := validation.Request{Clock: func() time.Time { return now }}
	rule := &resourcev1.DeviceTaintRule{
		ObjectMeta: metav1.ObjectMeta{Name: "recall"},
		Spec:       resourcev1.DeviceTaintRuleSpec{Taint: resourcev1.DeviceTaint{Key: "recall", Effect: resourcev1.DeviceTaintEffectNone}},
	}
	if errs := DeviceTaintRule.Create(req, rule).Errors; errs != nil || !rule.Spec.Taint.TimeAdded.Time.Equal(now) {
		t.Fatalf("create: got %v, %v", rule.Spec.Taint.TimeAdded, errs)
	}

	now = now.Add(time.Hour)
	update := rule.DeepCopy()
	update.Spec.Taint.Effect = resourcev1.DeviceTaintEffectNoExecute
	if errs := DeviceTaintRule.Update(req, update, rule).Errors; errs != nil || !update.Spec.Taint.TimeAdded.Time.Equal(now) {
		t.Errorf("new effect: got %v, %v", update.Spec.Taint.TimeAdded, errs)
	}
}
