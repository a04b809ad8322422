package check

import (
	"cmp"
	"fmt"
	"hash/maphash"

	"github.com/kubevet/kubevet/internal/cli/load"
	"github.com/kubevet/kubevet/internal/cli/manifest"
	"github.com/kubevet/kubevet/internal/cli/report"
)

// across finds what is wrong only between objects. Each warning goes to the
// object that completes the conflict and names the earlier one, so results can
// be written in file order without waiting for the end.
type across struct {
	seed    maphash.Seed
	visits  uint64
	files   []string
	objects map[uint64]spot   // by a hash of the identity, to keep it small
	fixed   map[string]*owner // by "node port 30080" and the like
	claims  map[string]*claim // by namespace and name
}

type spot struct{ file, line int32 }

// An owner is the first object that took a name.
type owner struct {
	id          uint64
	description string
}

type claim struct {
	madeBy    *owner
	ephemeral bool
	oncePod   bool
	user      *owner
	// crowd says who shares the claim, until it is known whether they may.
	crowd string
}

func newAcross() *across {
	return &across{seed: maphash.MakeSeed(), objects: map[uint64]spot{}, fixed: map[string]*owner{}, claims: map[string]*claim{}}
}

// A visit is one object's turn.
type visit struct {
	*load.Entry
	*facts
	id     uint64
	warned map[[2]string]bool
}

func (v *visit) owner(at fact) *owner {
	return &owner{v.id, fmt.Sprintf("%s at %s:%d", v.Subject(), v.File, v.Find(manifest.Query{Path: at.path}).Position().Line)}
}

// warn warns once for each rule and name.
func (v *visit) warn(rule string, at fact, format string, args ...any) {
	if v.warned == nil {
		v.warned = map[[2]string]bool{}
	}
	if key := [2]string{rule, at.name}; !v.warned[key] {
		v.warned[key] = true
		v.Note(report.Warning, rule, at.path, fmt.Sprintf(format, args...))
	}
}

func (a *across) add(e *load.Entry, f *facts) {
	a.visits++
	v := visit{Entry: e, facts: f, id: a.visits} // with a generateName, each is an object of its own
	if f.named {
		v.id = maphash.Comparable(a.seed, [...]string{e.GroupVersionKind().Group, e.Kind, f.namespace, e.Name})
		a.addObject(e, v.id)
	}
	for _, value := range f.nodePorts {
		a.addFixed(&v, "across.nodePort", "node port", value)
	}
	for _, value := range f.clusterIPs {
		a.addFixed(&v, "across.clusterIP", "cluster IP", value)
	}
	for _, made := range f.claims {
		a.addClaim(&v, made)
	}
	for _, mount := range f.mounts {
		a.addMount(&v, mount)
	}
}

func (a *across) addFixed(v *visit, rule, what string, value fact) {
	key := what + " " + value.name
	if first := a.fixed[key]; first == nil {
		a.fixed[key] = v.owner(value)
	} else if first.id != v.id {
		v.warn(rule, value, "%s is also taken by %s; the server refuses whichever comes second", key, first.description)
	}
}

func (a *across) addClaim(v *visit, made fact) {
	c, ephemeral := a.claim(v.namespace, made.name), v.Kind != "PersistentVolumeClaim"
	switch {
	case c.madeBy == nil:
		c.madeBy, c.ephemeral = v.owner(made), ephemeral
	case c.madeBy.id != v.id && ephemeral:
		v.warn("across.ephemeralClaim", made, "this ephemeral volume needs a claim of its own named %q, but that name is taken by %s, so the pod will not start", made.name, c.madeBy.description)
	case c.madeBy.id != v.id && c.ephemeral:
		v.warn("across.ephemeralClaim", made, "an ephemeral volume of %s needs this name for a claim of its own, so that pod will not start", c.madeBy.description)
	}
	if c.oncePod = v.oncePod; c.oncePod && c.crowd != "" {
		v.warn("across.readWriteOncePod", fact{made.name, "spec.accessModes"}, "ReadWriteOncePod admits one pod, but the claim is used by %s", c.crowd)
	}
}

func (a *across) addMount(v *visit, mount fact) {
	c, user, crowd := a.claim(v.namespace, mount.name), v.owner(mount), ""
	switch {
	case c.user != nil && c.user.id != v.id:
		crowd = c.user.description + " and " + user.description
	case v.pods == everyNode:
		crowd = "a pod on every node, of " + user.description
	case v.pods > 1:
		crowd = fmt.Sprintf("the %d replicas of %s", v.pods, user.description)
	}
	c.user, c.crowd = cmp.Or(c.user, user), cmp.Or(c.crowd, crowd)
	if crowd != "" && c.oncePod {
		v.warn("across.readWriteOncePod", mount, "claim %q is ReadWriteOncePod, which admits one pod, but is used by %s", mount.name, crowd)
	}
}

func (a *across) addObject(e *load.Entry, id uint64) {
	if first, ok := a.objects[id]; ok {
		e.Note(report.Warning, "across.duplicateObject", "metadata.name",
			fmt.Sprintf("duplicate of the object at %s:%d; whichever is applied last replaces the other", a.files[first.file], first.line))
		return
	}
	if len(a.files) == 0 || a.files[len(a.files)-1] != e.File {
		a.files = append(a.files, e.File)
	}
	a.objects[id] = spot{int32(len(a.files) - 1), int32(e.Line)}
}

func (a *across) claim(namespace, name string) *claim {
	key := namespace + "/" + name
	if a.claims[key] == nil {
		a.claims[key] = &claim{}
	}
	return a.claims[key]
}
