// Package workload holds what the strategies of the kinds that run pods have in common.
package workload

import . "github.com/kubevet/kubevet/validation"

// WarnOfName advises on the name of a new object whose pods are named after it.
func WarnOfName(c Cursor, name string) {
	if c.Creating() && !DNSLabel.Valid(name) {
		c.Field("metadata").Field("name").Warn("workload.hostName", "ends up in the host names of pods, so it had better have no dots and at most 63 characters")
	}
}
