package builtin

import "github.com/kubevet/kubevet/strategy"

var podKinds = []strategy.Kind{}
