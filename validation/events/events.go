// Package events holds the rules of the events.k8s.io group. As on the server,
// errors have the field names of the core group's Event.
package events

import (
	"time"

	corev1 "k8s.io/api/core/v1"

	v1 "github.com/kubevet/kubevet/types/events/v1"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

// Event checks an Event.
func Event(c Cursor, event *v1.Event) {
	common.Event(c, v1.EventToHub(event), c.Field("reportingController"))
	if !c.Creating() {
		return
	}
	ObjectName(c, &event.ObjectMeta, DNSSubdomain)
	series(c.Field("series"), event.Series)
	Required(c.Field("eventTime"), !event.EventTime.IsZero())
	if event.Type != corev1.EventTypeNormal && event.Type != corev1.EventTypeWarning {
		c.Field("type").Invalid("event.type", event.Type, "use Normal or Warning")
	}
	for _, old := range [...]struct {
		name  string
		isSet bool
	}{
		{"firstTimestamp", !event.DeprecatedFirstTimestamp.IsZero()}, {"lastTimestamp", !event.DeprecatedLastTimestamp.IsZero()},
		{"count", event.DeprecatedCount != 0}, {"source", event.DeprecatedSource != corev1.EventSource{}},
	} {
		if old.isSet {
			c.Field(old.name).Invalid("event.deprecatedField", Omitted, "is only there to show events of the core group; leave it out")
		}
	}
}

// EventTransition lets an update change only an event's series and metadata.
func EventTransition(c Cursor, event, old *v1.Event) {
	if !Equal(&event.Series, &old.Series) {
		series(c.Field("series"), event.Series)
	}
	Immutable(c.Field("involvedObject"), &event.Regarding, &old.Regarding)
	Immutable(c.Field("related"), &event.Related, &old.Related)
	Immutable(c.Field("type"), &event.Type, &old.Type)
	Immutable(c.Field("action"), &event.Action, &old.Action)
	Immutable(c.Field("reason"), &event.Reason, &old.Reason)
	Immutable(c.Field("message"), &event.Note, &old.Note)
	Immutable(c.Field("reportingController"), &event.ReportingController, &old.ReportingController)
	Immutable(c.Field("reportingInstance"), &event.ReportingInstance, &old.ReportingInstance)
	Immutable(c.Field("source"), &event.DeprecatedSource, &old.DeprecatedSource)
	Immutable(c.Field("count"), &event.DeprecatedCount, &old.DeprecatedCount)
	Immutable(c.Field("firstTimestamp"), &event.DeprecatedFirstTimestamp, &old.DeprecatedFirstTimestamp)
	Immutable(c.Field("lastTimestamp"), &event.DeprecatedLastTimestamp, &old.DeprecatedLastTimestamp)
	if !event.EventTime.Truncate(time.Microsecond).Equal(old.EventTime.Truncate(time.Microsecond)) {
		Immutable(c.Field("eventTime"), &event.EventTime, &old.EventTime)
	}
}

func series(c Cursor, series *v1.EventSeries) {
	if series != nil {
		AtLeast(c.Field("count"), series.Count, 2)
		Required(c.Field("lastObservedTime"), !series.LastObservedTime.IsZero())
	}
}
