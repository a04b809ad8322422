package builtin

import "github.com/kubevet/kubevet/strategy"

var storageKinds = []strategy.Kind{}
