package builtin

import (
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/core"
)

var networkKinds = []strategy.Kind{
	core.Service,
}
