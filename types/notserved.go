package types

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/featuregates"
)

// A NotServedError says why a server does not serve a version of a kind, or a
// subresource of one.
type NotServedError struct {
	Reason Reason
	// Instead is the kind and version to send instead, if there is a likely one.
	Instead schema.GroupVersionKind

	message string
}

func (e *NotServedError) Error() string { return e.message }

// A Reason is the cause of a [NotServedError].
type Reason int

// The reasons why something is not served.
const (
	// UnknownGroup is a group that is not built in. A CustomResourceDefinition
	// or an aggregated server may provide it.
	UnknownGroup Reason = iota + 1
	// Unknown is a kind, version or subresource that no release has, in a group
	// that nothing but Kubernetes provides. It is most likely misspelt.
	Unknown
	// Removed means that an earlier release served it.
	Removed
	// NotYet means that a later release serves it.
	NotYet
	// Disabled means that the release serves it under other gates or another runtime config.
	Disabled
)

func notServed(reason Reason, format string, args ...any) *NotServedError {
	return &NotServedError{Reason: reason, message: fmt.Sprintf(format, args...)}
}

// otherRelease explains a resource that only other supported releases have.
func (a API) otherRelease(row *resourceRow) error {
	release := a.gates.Release()
	if first := row.in.First(); release < first {
		return a.advise(notServed(NotYet, "%s does not exist in %s: it was added in %s", nameOf(row.gvk), release, first), row.gvk)
	}
	return a.removed(row.gvk, row.in.Last()+1)
}

func (a API) removed(gvk schema.GroupVersionKind, removal featuregates.Release) error {
	err := a.advise(notServed(Removed, "%s was removed in %s", nameOf(gvk), removal), gvk)
	if err.Instead.Empty() {
		err.message += ", and no other version of it is served"
	}
	return err
}

func (a API) disabled(row *resourceRow) error {
	err := notServed(Disabled, "%s is off in this %s cluster: it needs %s", nameOf(row.gvk), a.gates.Release(), a.needs(row))
	if best := preferred(row.gvk.GroupKind(), a.gates.Release()); best != nil && a.serves(best) {
		err.Instead = best.gvk
		err.message += "; or use " + nameOf(best.gvk)
	}
	return err
}

// advise adds the version of the kind that the release prefers.
func (a API) advise(err *NotServedError, gvk schema.GroupVersionKind) *NotServedError {
	if best := preferred(gvk.GroupKind(), a.gates.Release()); best != nil {
		err.Instead = best.gvk
		err.message += "; use " + nameOf(best.gvk)
		if !a.serves(best) {
			err.message += ", which needs " + a.needs(best)
		}
	}
	return err
}

// needs names the settings that would turn a resource on.
func (a API) needs(row *resourceRow) string {
	var settings []string
	if !a.config.enables(row, a.gates.Release()) {
		key := row.gvk.GroupVersion().String()
		if _, ok := a.config[row.gvk.GroupVersion().WithResource(row.plural)]; ok {
			key += "/" + row.plural
		}
		settings = append(settings, "the runtime config "+key+"=true")
	}
	if row.gateIsOff(a.gates) {
		settings = append(settings, "the feature gate "+row.gate.String()+"=true")
	}
	return strings.Join(settings, " and ")
}

func (a API) checkSubresource(gvk schema.GroupVersionKind, sub *subresourceRow) error {
	switch release := a.gates.Release(); {
	case release < sub.in.First():
		return notServed(NotYet, "%s has no subresource %s in %s: it was added in %s", nameOf(gvk), sub.name, release, sub.in.First())
	case !sub.in.Has(release):
		return notServed(Removed, "subresource %s of %s was removed in %s", sub.name, nameOf(gvk), sub.in.Last()+1)
	case sub.gateIsOff(a.gates):
		return notServed(Disabled, "subresource %s of %s is off in this %s cluster: it needs the feature gate %s=true", sub.name, nameOf(gvk), release, sub.gate)
	}
	return nil
}

func unknownSubresource(r Resource, name string) error {
	known := strings.Join(r.Subresources(), ", ")
	if known == "" {
		known = "none"
	}
	return notServed(Unknown, "%s has no subresource %q; it has %s", nameOf(r.row.gvk), name, known)
}
