package core

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/strategy"
	rules "github.com/kubevet/kubevet/validation/core"
)

// Event is the strategy of an Event of the core group.
var Event = &strategy.Strategy[corev1.Event]{AnyFinalizer: true, MetadataLast: true, Rules: rules.Event}
