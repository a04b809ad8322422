package types

import "slices"

func workloadKinds() []*Kind {
	return slices.Concat[[]*Kind]()
}
