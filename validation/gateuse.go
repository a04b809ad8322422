package validation

import "github.com/kubevet/kubevet/featuregates"

// CountsAsUse states that an old object that gets here keeps the fields of a
// gate, although it may hold none of them itself. It drops nothing.
func (c Cursor) CountsAsUse(gate featuregates.Gate) {
	if c.pass.gating.mode == surveying {
		c.Drops(gate)
	}
}
