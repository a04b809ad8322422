package builtin

import "github.com/kubevet/kubevet/strategy"

var clusterKinds = []strategy.Kind{}
