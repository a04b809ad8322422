package validation

import (
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/validation/field"
)

// Each check reports whether the value passed, for the rules that depend on it.

// Integer is any of the integer types that API objects use.
type Integer interface{ ~int | ~int32 | ~int64 }

// Required checks that a value is not zero: not empty, not nil.
func Required[T comparable](c Cursor, value T) bool {
	var zero T
	if value == zero {
		c.Required("required", "this field has to be set")
	}
	return value != zero
}

// NotEmpty checks that a list or map of length n has an item.
func NotEmpty(c Cursor, n int) bool {
	if n == 0 {
		c.Required("required", "needs at least one item")
	}
	return n > 0
}

// Between checks that a number is from low to high, both included.
func Between[N Integer](c Cursor, n, low, high N) bool {
	ok := low <= n && n <= high
	if !ok {
		c.Invalid("range", int64(n), "has to be from %d to %d", low, high)
	}
	return ok
}

// AtLeast checks that a number is low or more.
func AtLeast[N Integer](c Cursor, n, low N) bool {
	if n < low {
		c.Invalid("minimum", int64(n), "has to be %d or more", low)
	}
	return n >= low
}

// NonNegative checks that a number is zero or more.
func NonNegative[N Integer](c Cursor, n N) bool { return AtLeast(c, n, 0) }

// NonNegativeIfSet is [NonNegative] for an optional field.
func NonNegativeIfSet[N Integer](c Cursor, n *N) bool { return n == nil || AtLeast(c, *n, 0) }

// Port checks that a number is a port: 1 to 65535.
func Port[N Integer](c Cursor, n N) bool { return Between(c, n, 1, 65535) }

// NonNegativeQuantity checks that a quantity is zero or more.
func NonNegativeQuantity(c Cursor, q resource.Quantity) bool {
	ok := q.Sign() >= 0
	if !ok {
		c.Invalid("minimum", quantityText(q), "has to be 0 or more")
	}
	return ok
}

// PositiveQuantity checks that a quantity is more than zero.
func PositiveQuantity(c Cursor, q resource.Quantity) bool {
	ok := q.Sign() > 0
	if !ok {
		c.Invalid("minimum", quantityText(q), "has to be more than 0")
	}
	return ok
}

func quantityText(q resource.Quantity) string { return q.String() }

// OneOf checks that a value is among the allowed ones.
func OneOf[S ~string](c Cursor, value S, allowed ...S) bool {
	if slices.Contains(allowed, value) {
		return true
	}
	c.NotSupported("enum", string(value), "use %s", Choices(allowed...))
	return false
}

// OneOfIfSet is [OneOf] for an optional field.
func OneOfIfSet[S ~string](c Cursor, value *S, allowed ...S) bool {
	return value == nil || OneOf(c, *value, allowed...)
}

// RequiredOneOf is [OneOf], except that an empty value is missing, not unknown.
func RequiredOneOf[S ~string](c Cursor, value S, allowed ...S) bool {
	if value == "" {
		c.Required("required", "set it to %s", Choices(allowed...))
		return false
	}
	return OneOf(c, value, allowed...)
}

// Choices lists values for a message: "a", "b" or "c".
func Choices[S ~string](values ...S) string {
	var b strings.Builder
	for i, value := range values {
		switch {
		case i == 0:
		case i == len(values)-1:
			b.WriteString(" or ")
		default:
			b.WriteString(", ")
		}
		b.WriteString(strconv.Quote(string(value)))
	}
	return b.String()
}

// MaxLength checks that a text of n bytes has at most limit.
func MaxLength(c Cursor, n, limit int) bool {
	if n > limit {
		c.Error(field.ErrorTypeTooLong, "maxLength", Omitted, "is %d bytes long; the limit is %d", n, limit)
	}
	return n <= limit
}

// MaxItems checks that a list or map of length n has at most limit items.
func MaxItems(c Cursor, n, limit int) bool {
	if n > limit {
		c.Error(field.ErrorTypeTooMany, "maxItems", n, "the limit is %d", limit)
	}
	return n <= limit
}

// Count returns how many of the conditions hold, such as how many members of a union are set.
func Count(conditions ...bool) int {
	n := 0
	for _, holds := range conditions {
		if holds {
			n++
		}
	}
	return n
}
