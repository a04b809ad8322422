package types

import "slices"

func podKinds() []*Kind {
	return slices.Concat[[]*Kind]()
}
