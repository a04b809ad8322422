// Package validation is the engine that rules run on, and the checks that all
// kinds share. The rules of each API group are in the packages below it.
//
// A rule is a plain function that takes a [Cursor] and returns nothing:
//
//	func ports(c Cursor, spec *WidgetSpec) {
//		var names Seen[string]
//		for i := range spec.Ports {
//			c, port := c.Field("ports").Index(i), &spec.Ports[i]
//			Port(c.Field("port"), port.Port)
//			names.Unique(c.Field("name"), port.Name)
//		}
//	}
//
// The cursor knows the release and the gates, so a difference between releases
// stands at the rule that it concerns. [Check] runs a rule and returns its errors,
// and allocates nothing if there are none. Packages of rules import this one with a dot.
//
// An update is held to the same rules, except where a rule opts into forgiving
// what the old object had, with [Cursor.Ratchet] or [Cursor.Waive]. What may
// change is a separate function of both objects; see [Immutable].
//
// A field behind a feature gate is stated once, with [Gated].
//
// Every error has a stable rule id in its Origin. Shared checks have short ids,
// such as "range" and "format.dnsLabel"; the ids of a kind's own rules start
// with its name, such as "service.nodePortType".
package validation
