package strategy_test

import (
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/types/defaults"
	. "github.com/kubevet/kubevet/validation"
)

type Widget struct {
	metav1.ObjectMeta
	Spec   WidgetSpec
	Status string
}

type WidgetSpec struct {
	Size   int32
	Colour string
}

var WidgetColours = featuregates.Declare("WidgetColours", featuregates.Spec{Since: featuregates.Version{Major: 1, Minor: 33}, Stage: featuregates.Alpha})

var widgets = &strategy.Strategy[Widget]{
	Default: func(_ defaults.Env, w *Widget) { defaults.Value(&w.Spec.Size, 1) },
	Status:  &strategy.Status[Widget]{Copy: func(to, from *Widget) { to.Status = from.Status }},
	Gates: func(c Cursor, w *Widget) {
		Gated(c.Field("spec").Field("colour"), WidgetColours, &w.Spec.Colour)
	},
	Generation: func(w, old *Widget) bool { return w.Spec != old.Spec },
	Rules: func(c Cursor, w *Widget) {
		ObjectName(c, &w.ObjectMeta, DNSLabel)
		Between(c.Field("spec").Field("size").Ratchet(), w.Spec.Size, 1, 10)
	},
}

// A kind of your own, with a gate of its own, runs on the same engine as the built-in ones.
func Example() {
	meta := metav1.ObjectMeta{Name: "knob", Namespace: "default"}

	widget := &Widget{ObjectMeta: meta, Spec: WidgetSpec{Colour: "red"}, Status: "ready"}
	report := widgets.Create(Request{}, widget)
	fmt.Printf("%+v, status %q, dropped %v\n", widget.Spec, widget.Status, report.Dropped)

	gates, _ := featuregates.New(featuregates.V1_34, map[string]bool{"WidgetColours": true}, WidgetColours)
	update := &Widget{ObjectMeta: meta, Spec: WidgetSpec{Size: 11, Colour: "red"}}
	report = widgets.Update(Request{Gates: gates}, update, widget)
	fmt.Println(report.Errors, report.Dropped)
	// Output:
	// {Size:1 Colour:}, status "", dropped [{spec.colour WidgetColours}]
	// [spec.size: Invalid value: 11: has to be from 1 to 10] []
}
