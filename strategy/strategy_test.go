package strategy_test

import (
	"testing"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "github.com/kubevet/kubevet/validation"
)

func knob(size int32, status string) *Widget {
	return &Widget{metav1.ObjectMeta{Name: "knob", Namespace: "default", Generation: 3}, WidgetSpec{Size: size}, status}
}

func TestSpecAndStatusAreWrittenApart(t *testing.T) {
	widget := knob(2, "new")
	if errs := widgets.Update(Request{}, widget, knob(1, "old")).Errors; errs != nil || widget.Status != "old" || widget.Generation != 4 {
		t.Errorf("update: got %+v, %v", widget, errs)
	}
	widget = knob(2, "new")
	if errs := widgets.UpdateStatus(Request{}, widget, knob(1, "old")).Errors; errs != nil || widget.Status != "new" || widget.Spec.Size != 1 || widget.Generation != 3 {
		t.Errorf("status update: got %+v, %v", widget, errs)
	}
}

func TestStepsRunAlone(t *testing.T) {
	widget := knob(11, "new")
	if errs := widgets.Prepare(Request{}, widget, nil).Errors; errs != nil || widget.Status != "" || widget.Generation != 1 {
		t.Errorf("Prepare: got %+v, %v", widget, errs)
	}
	if errs := widgets.Validate(Request{}, widget, nil); len(errs) != 1 || errs[0].Origin != "range" {
		t.Errorf("Validate: got %v", errs)
	}
	if warnings := widgets.Warn(Request{}, widget, nil); warnings != nil {
		t.Errorf("Warn: got %v", warnings)
	}
}

func TestWrongSubresource(t *testing.T) {
	for name, report := range map[string]Report{
		"unknown": widgets.Update(Request{Subresource: "paint"}, knob(1, ""), knob(1, "")),
		"created": widgets.Create(Request{Subresource: "status"}, knob(1, "")),
	} {
		if len(report.Errors) != 1 || report.Errors[0].Origin != "request.subresource" {
			t.Errorf("%s: got %v", name, report.Errors)
		}
	}
}
