package resource

import (
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/dra"
	"github.com/kubevet/kubevet/internal/pass"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/markers"
)

// Many rules of this group are also stated by markers in k8s.io/api. Where the
// server goes by the markers, an error has the path of the version that was
// sent, some rules are stricter, and an update may keep a bad value.

// byMarkers reports whether the server goes by the markers that are not yet stable.
func byMarkers(c Cursor) bool {
	return markersAlone(c) || c.Since(featuregates.V1_37) && c.Enabled(featuregates.DeclarativeValidationBeta)
}

// markersAlone reports whether the markers replace the server's own rules, and
// do not just join them. Templates and taint rules had no markers then.
func markersAlone(c Cursor) bool {
	if !markers.Alone(c) {
		return false
	}
	path := c.Path()
	return !strings.HasPrefix(path, "spec.spec.") && !strings.HasPrefix(path, "spec.taint.")
}

// marked is the place for a rule that both the server and a marker state.
func marked(c Cursor) Cursor {
	switch {
	case markersAlone(c):
		return markerOnly(c)
	case byMarkers(c):
		return asSent(c)
	}
	return c
}

// markedSince is [marked] for a marker that a later release added.
func markedSince(release featuregates.Release, c Cursor) Cursor {
	if c.Before(release) {
		return c
	}
	return marked(c)
}

// markerOnly is the place for a rule that only a marker states.
func markerOnly(c Cursor) Cursor { return asSent(c).Ratchet() }

// asSent moves from a place in the hub to the same place in the version that was sent.
func asSent(c Cursor) Cursor {
	if !sentFlat(c) {
		return c
	}
	path := c.Path()
	if device, inside, found := strings.Cut(path, "]."); found && strings.HasPrefix(device, "spec.devices[") {
		return c.Root().Field(device + "].basic." + inside)
	}
	return c.Root().Field(strings.Replace(path, "].exactly.", "].", 1))
}

// asAWhole runs rules, on update, over a part whose items have no key. The
// markers look at it unless the update keeps all of it. If it does, errors are
// the server's own, and so have the paths of the hub.
func asAWhole[L any](c Cursor, list *L, kept bool, rules func(Cursor, *L)) {
	switch {
	case !kept:
		rules(c, list)
	case byMarkers(c) && sentFlat(c):
		asHub, path := *c.Request(), c.Path()
		asHub.APIVersion = ""
		for _, err := range CheckUpdate(asHub, func(c Cursor, list *L) { rules(c.Field(path), list) }, nil, list, list) {
			c.Adopt(err.Origin, field.ErrorList{err})
		}
	default:
		pass.Enforce(c, rules, nil, list, list)
	}
}

func sentFlat(c Cursor) bool {
	return dra.SentFlat(c.Request().APIVersion, c.Request().Gates.Release())
}
