package types

import "slices"

// table lists every version of every built-in kind.
func table() []*Kind {
	return slices.Concat(networkKinds(), deviceKinds(), podKinds(), storageKinds(), workloadKinds(), admissionKinds(), clusterKinds())
}
