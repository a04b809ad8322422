// Package v1 converts the Event of k8s.io/api/events/v1 to and from that of the
// core group, which is the same object under other field names.
package v1

import (
	corev1 "k8s.io/api/core/v1"
	eventsv1 "k8s.io/api/events/v1"

	"github.com/kubevet/kubevet/types/internal/convert"
)

// Event and its parts.
type (
	Event       = eventsv1.Event
	EventSeries = eventsv1.EventSeries
)

// EventToHub returns an event in the core group's form. The two share memory.
func EventToHub(event *Event) *corev1.Event {
	hub := convert.Alike[corev1.Event](event)
	hub.InvolvedObject, hub.Message = event.Regarding, event.Note
	hub.Source, hub.Count = event.DeprecatedSource, event.DeprecatedCount
	hub.FirstTimestamp, hub.LastTimestamp = event.DeprecatedFirstTimestamp, event.DeprecatedLastTimestamp
	return hub
}

// EventFromHub is the reverse of [EventToHub].
func EventFromHub(hub *corev1.Event) *Event {
	event := convert.Alike[Event](hub)
	event.Regarding, event.Note = hub.InvolvedObject, hub.Message
	event.DeprecatedSource, event.DeprecatedCount = hub.Source, hub.Count
	event.DeprecatedFirstTimestamp, event.DeprecatedLastTimestamp = hub.FirstTimestamp, hub.LastTimestamp
	return event
}
