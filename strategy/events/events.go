// Package events holds the strategy of the events.k8s.io group.
package events

import (
	"github.com/kubevet/kubevet/strategy"
	v1 "github.com/kubevet/kubevet/types/events/v1"
	rules "github.com/kubevet/kubevet/validation/events"
)

// Event is the strategy of an Event. It is stricter than that of the core group.
var Event = &strategy.Strategy[v1.Event]{Rules: rules.Event, Transition: rules.EventTransition}
