package types

import "slices"

func clusterKinds() []*Kind {
	return slices.Concat[[]*Kind]()
}
