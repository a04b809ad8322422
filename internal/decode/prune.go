package decode

import (
	"reflect"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/releases"
)

// Prune clears the fields of a typed object that the release does not have, and
// returns those that were set, in order of path.
func Prune(obj any, gates featuregates.Set) []Finding {
	if gates.Release() == featuregates.Newest {
		return nil // the Go types are this release's
	}
	d := newDecoder(obj, gates)
	target := reflect.ValueOf(obj)
	d.prune(planFor(target.Type()), target)
	return d.sorted()
}

func (d *decoder) prune(p *plan, v reflect.Value) {
	switch p.shape {
	case pointer:
		if !v.IsNil() {
			d.prune(p.elem, v.Elem())
		}
	case list:
		for i := range v.Len() {
			before := len(d.findings)
			if d.prune(p.elem, v.Index(i)); len(d.findings) > before {
				d.underIndex(before, i)
			}
		}
	case dictionary:
		d.pruneEntries(p, v)
	case object:
		d.pruneFields(p, v)
	}
}

func (d *decoder) pruneFields(p *plan, v reflect.Value) {
	for _, f := range p.varying() {
		if f.lackedBy&d.release == 0 {
			continue
		}
		before, value := len(d.findings), f.In(v)
		if f.in&d.release != 0 {
			d.prune(f.plan, value)
		} else if !value.IsZero() {
			// A client leaves an empty list or map out of its request.
			if kind := value.Kind(); kind != reflect.Slice && kind != reflect.Map || value.Len() > 0 {
				d.otherRelease(f.in)
			}
			value.SetZero()
		}
		if len(d.findings) > before {
			d.underField(before, f.JSONName)
		}
	}
}

// pruneEntries works on a copy of each entry, since a map's cannot be addressed.
func (d *decoder) pruneEntries(p *plan, v reflect.Value) {
	if v.Len() == 0 {
		return
	}
	entry := reflect.New(p.elem.goType).Elem()
	for entries := v.MapRange(); entries.Next(); {
		entry.SetIterValue(entries)
		before := len(d.findings)
		if d.prune(p.elem, entry); len(d.findings) > before {
			d.underKey(before, entries.Key().String())
			v.SetMapIndex(entries.Key(), entry)
		}
	}
}

type varyingField struct {
	*field
	lackedBy releases.Set // the releases that lack the field or one below it
}

func (p *plan) findVarying() []varyingField {
	var varying []varyingField
	for _, f := range p.fields().all {
		if lackedBy := f.lackedBy(map[*plan]bool{}); lackedBy != 0 {
			varying = append(varying, varyingField{f, lackedBy})
		}
	}
	return varying
}

func (f *field) lackedBy(seen map[*plan]bool) releases.Set {
	lackedBy, p := releases.All&^f.in, f.plan
	for p.elem != nil {
		p = p.elem
	}
	if p.shape == object && !seen[p] {
		seen[p] = true
		for _, below := range p.fields().all {
			lackedBy |= below.lackedBy(seen)
		}
	}
	return lackedBy
}
