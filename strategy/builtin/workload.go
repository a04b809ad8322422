package builtin

import "github.com/kubevet/kubevet/strategy"

var workloadKinds = []strategy.Kind{}
