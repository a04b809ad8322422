package types

import "slices"

func storageKinds() []*Kind {
	return slices.Concat[[]*Kind]()
}
