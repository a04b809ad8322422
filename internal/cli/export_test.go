package cli

import "testing"

// AsOnATerminal makes every output count as a terminal until the test ends.
func AsOnATerminal(t *testing.T) {
	t.Setenv("TERM", "dumb")
	original := isTerminal
	isTerminal = func(any) bool { return true }
	t.Cleanup(func() { isTerminal = original })
}
