package types

import "slices"

func deviceKinds() []*Kind {
	return slices.Concat[[]*Kind]()
}
