package apps

import (
	"github.com/kubevet/kubevet/strategy"
	v1 "github.com/kubevet/kubevet/types/apps/v1"
	rules "github.com/kubevet/kubevet/validation/apps"
)

// ControllerRevision is the strategy of a ControllerRevision.
var ControllerRevision = &strategy.Strategy[v1.ControllerRevision]{
	Rules:      rules.ControllerRevision,
	Transition: rules.ControllerRevisionTransition,
}
