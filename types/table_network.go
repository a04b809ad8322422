package types

import "slices"

func networkKinds() []*Kind {
	return slices.Concat[[]*Kind]()
}
