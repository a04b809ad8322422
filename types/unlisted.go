package types

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/internal/suggest"
)

// subresourceBodies are the kinds that only a subresource takes.
var subresourceBodies = map[schema.GroupVersionKind]string{
	{Group: "autoscaling", Version: "v1", Kind: "Scale"}:                  "scale",
	{Group: "policy", Version: "v1", Kind: "Eviction"}:                    "eviction",
	{Group: "authentication.k8s.io", Version: "v1", Kind: "TokenRequest"}: "token",
}

// unlisted explains a version of a kind that no supported release serves.
func (a API) unlisted(gvk schema.GroupVersionKind) error {
	if !isBuiltinGroup(gvk.Group) && strings.Contains(gvk.Group, ".") {
		return notServed(UnknownGroup, "%s is not a built-in kind", nameOf(gvk))
	}
	apiVersion := gvk.GroupVersion().String()
	for _, gone := range longGone {
		if gone.apiVersion == apiVersion && slices.Contains(gone.kinds, gvk.Kind) {
			return a.removed(gvk, gone.removal)
		}
	}
	if item, ok := strings.CutSuffix(gvk.Kind, "List"); ok && (item == "" || KindNamed(gvk.GroupVersion().WithKind(item)) != nil) {
		return notServed(Unknown, "%s is a list, which a server does not take; send each of its items", nameOf(gvk))
	}
	if subresource, ok := subresourceBodies[gvk]; ok {
		return notServed(Unknown, "%s is not stored; it is sent to the %s subresource of another object", nameOf(gvk), subresource)
	}
	// The group is built in, or has no dot, which that of a custom resource must have.
	err := notServed(Unknown, "%s does not exist", nameOf(gvk))
	if meant := a.nearest(gvk); meant != nil {
		err.Instead = meant.gvk
		err.message += didYouMean(nameOf(meant.gvk))
	}
	return err
}

func isBuiltinGroup(group string) bool {
	for i := range resourceRows {
		if resourceRows[i].gvk.Group == group {
			return true
		}
	}
	return false
}

// nearest returns the resource that a wrong kind or apiVersion most likely
// stands for, or nil. Among the versions of the nearest kind it picks the one
// that was named, or else the most stable.
func (a API) nearest(gvk schema.GroupVersionKind) *resourceRow {
	resources := Resources(a.gates.Release())
	kinds := make([]string, len(resources))
	for i, r := range resources {
		kinds[i] = r.row.gvk.Kind
	}
	kind := suggest.Nearest(gvk.Kind, kinds)
	var found *resourceRow
	for _, r := range resources {
		switch {
		case r.row.gvk.Kind != kind:
		case r.row.gvk.GroupVersion() == gvk.GroupVersion():
			return r.row
		case found == nil, r.row.gvk.Group == gvk.Group && found.gvk.Group != gvk.Group:
			found = r.row
		}
	}
	return found
}
