package v1

import corev1 "k8s.io/api/core/v1"

// Event is an event in its first form. The events.k8s.io group serves the same objects.
type Event = corev1.Event
