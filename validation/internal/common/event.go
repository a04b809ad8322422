package common

import (
	"cmp"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// Event checks an Event of either group, which differ in the place of the
// reporting controller. One without an eventTime is in the first form of events,
// of which little is asked.
func Event(c Cursor, event *corev1.Event, controller Cursor) {
	if c.Before(featuregates.V1_37) {
		Is(c.Field("namespace"), event.Namespace, DNSSubdomain) // the server's path
	}
	about, at := event.InvolvedObject.Namespace, c.Field("involvedObject").Field("namespace")
	if event.EventTime.IsZero() {
		if home := cmp.Or(about, metav1.NamespaceDefault); event.Namespace != home {
			at.Invalid("event.namespace", about, "an event about this object belongs in namespace %q", home)
		}
		return
	}
	if about == "" && event.Namespace != metav1.NamespaceDefault && event.Namespace != metav1.NamespaceSystem {
		at.Invalid("event.namespace", about, `an event about an object without a namespace belongs in "default" or "kube-system"`)
	}
	Required(controller, event.ReportingController)
	Is(controller, event.ReportingController, LabelKey)
	for _, text := range [...]struct{ name, value string }{
		{"reportingInstance", event.ReportingInstance}, {"action", event.Action}, {"reason", event.Reason},
	} {
		Required(c.Field(text.name), text.value)
		eventText(c.Field(text.name), text.value, 128)
	}
	eventText(c.Field("message"), event.Message, 1024)
}

func eventText(c Cursor, text string, limit int) {
	if len(text) > limit {
		c.Invalid("event.textLength", Omitted, "is %d bytes long; the limit is %d", len(text), limit)
	}
}
