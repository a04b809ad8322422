package resource

import (
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// fits checks that a list of n items has at most limit. It reports whether the
// items are to be checked: since 1.35, those of a list that is too long are not.
func fits(c Cursor, n, limit int) bool {
	if n > limit && c.Before(featuregates.V1_32) {
		c.Error(field.ErrorTypeTooLong, "maxItems", n, "has %d items; the limit is %d", n, limit)
		return true
	}
	return MaxItems(c, n, limit) || c.Before(featuregates.V1_35)
}

// itemKey is the place for a repeated key: up to 1.34 the field, and then the item.
func itemKey(item Cursor, name string) Cursor {
	if item.Before(featuregates.V1_35) {
		return item.Field(name)
	}
	return item
}

// entry moves into a map. Since 1.32 the server cuts the middle out of a key
// that is longer than a valid one can be.
func entry[K ~string](c Cursor, key K, longest int) Cursor {
	if len(key) <= longest || c.Before(featuregates.V1_32) {
		return c.Key(string(key))
	}
	const gap = "..."
	tail := (longest - len(gap)) / 2
	head := longest - len(gap) - tail
	return c.Key(string(key[:head]) + gap + string(key[len(key)-tail:]))
}

// entryKey is the place for a bad key of a map: the entry from 1.32 to 1.35,
// and otherwise the map.
func entryKey(entry Cursor) Cursor {
	if entry.Before(featuregates.V1_32) || entry.Since(featuregates.V1_36) {
		return entry.Parent()
	}
	return entry
}
