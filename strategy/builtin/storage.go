package builtin

import (
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/core"
)

var storageKinds = []strategy.Kind{core.PersistentVolumeClaim}
