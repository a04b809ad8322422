package types

import "slices"

func admissionKinds() []*Kind {
	return slices.Concat[[]*Kind]()
}
