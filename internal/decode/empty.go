package decode

import "reflect"

// OmitEmpty sets to nil each empty list and map of a typed object that a client
// would leave out of its request. A few rules tell the two apart.
func OmitEmpty(obj any) {
	target := reflect.ValueOf(obj)
	planFor(target.Type()).omitEmpty(target)
}

func (p *plan) omitEmpty(v reflect.Value) {
	switch p.shape {
	case pointer:
		if !v.IsNil() {
			p.elem.omitEmpty(v.Elem())
		}
	case list:
		for i := range v.Len() {
			p.elem.omitEmpty(v.Index(i))
		}
	case dictionary:
		p.omitEmptyInEntries(v)
	case object:
		for _, f := range p.collections() {
			switch value := f.In(v); {
			case !value.IsValid(), f.plan.shape != object && value.IsNil():
			case f.omitted && value.Len() == 0:
				value.SetZero()
			case f.nested:
				f.plan.omitEmpty(value)
			}
		}
	}
}

// omitEmptyInEntries works on a copy of each entry, since a map's cannot be addressed.
func (p *plan) omitEmptyInEntries(v reflect.Value) {
	entry := reflect.New(p.elem.goType).Elem()
	for entries := v.MapRange(); entries.Next(); {
		entry.SetIterValue(entries)
		p.elem.omitEmpty(entry)
		v.SetMapIndex(entries.Key(), entry)
	}
}

type collectionField struct {
	*field
	omitted bool // it is a list or map that is not sent when empty
	nested  bool // there is such a field below it
}

func (p *plan) findCollections() []collectionField {
	var collections []collectionField
	for _, f := range p.fields().all {
		if c := (collectionField{f, f.omittedCollection(), f.plan.hasCollections(map[*plan]bool{})}); c.omitted || c.nested {
			collections = append(collections, c)
		}
	}
	return collections
}

func (f *field) omittedCollection() bool {
	shape := f.plan.shape
	return f.OmitEmpty && (shape == list || shape == binary || shape == dictionary || shape == stringMap)
}

func (p *plan) hasCollections(seen map[*plan]bool) bool {
	for p.elem != nil {
		p = p.elem
	}
	if p.shape != object || seen[p] {
		return false
	}
	seen[p] = true
	for _, f := range p.fields().all {
		if f.omittedCollection() || f.plan.hasCollections(seen) {
			return true
		}
	}
	return false
}
