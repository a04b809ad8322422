package builtin

import "github.com/kubevet/kubevet/strategy"

var deviceKinds = []strategy.Kind{}
