package builtin

import "github.com/kubevet/kubevet/strategy"

var networkKinds = []strategy.Kind{}
