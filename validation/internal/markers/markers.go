// Package markers says when the server goes by the validation markers in k8s.io/api alone.
package markers

import (
	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/validation"
)

// Alone reports whether the markers replace the server's own rules, and do not
// just join them. That is so in 1.35 under DeclarativeValidationTakeover.
func Alone(c validation.Cursor) bool {
	return c.Since(featuregates.V1_35) && c.Before(featuregates.V1_36) &&
		c.Enabled(featuregates.DeclarativeValidation) && c.Enabled(featuregates.DeclarativeValidationTakeover)
}

// Ratchet is the place for a rule that a marker states too: where that counts
// [Alone], an update may keep a bad value.
func Ratchet(c validation.Cursor) validation.Cursor {
	if Alone(c) {
		return c.Ratchet()
	}
	return c
}
