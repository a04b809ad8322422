package builtin

import "github.com/kubevet/kubevet/strategy"

var admissionKinds = []strategy.Kind{}
