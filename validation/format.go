package validation

// A Format is a syntax that a string may have to follow.
type Format struct {
	// Rule is the id of the error for a string that does not.
	Rule string
	// Want describes the strings that do, to follow "has to be".
	Want string
	// Valid reports whether a string does.
	Valid func(string) bool
}

// Is checks that a string has a format.
func Is[S ~string](c Cursor, value S, format *Format) bool {
	ok := format.Valid(string(value))
	if !ok {
		c.Invalid(format.Rule, string(value), "has to be %s", format.Want)
	}
	return ok
}

// IsOrEmpty is [Is] for a string that may be left out.
func IsOrEmpty[S ~string](c Cursor, value S, format *Format) bool {
	return value == "" || Is(c, value, format)
}

// IsIfSet is [Is] for an optional field.
func IsIfSet[S ~string](c Cursor, value *S, format *Format) bool {
	return value == nil || Is(c, *value, format)
}

// RequiredAs is [Is], except that an empty string is missing, not malformed.
func RequiredAs[S ~string](c Cursor, value S, format *Format) bool {
	if value == "" {
		c.Required("required", "set it to %s", format.Want)
		return false
	}
	return Is(c, value, format)
}
