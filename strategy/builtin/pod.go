package builtin

import (
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/core"
)

var podKinds = []strategy.Kind{core.Pod, core.PodTemplate}
