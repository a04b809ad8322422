// Package apimodel holds the shape of every API type as plain data: fields,
// types, defaults and merge markers, for each release.
//
// The data is embedded as text and parsed one definition at a time, so a
// program pays only for the kinds that it asks about.
package apimodel

import (
	"slices"
	"strings"
)

//go:generate go run -C ../../../hack ./cmd/openapi-definitions

// A Definition describes one named Go struct. Its own name, type and markers
// are those of the embedded Field.
type Definition struct {
	Field
	Fields []Field // in the order of declaration
}

// A Field is one property of a definition.
type Field struct {
	Name          string
	Type          Type
	Required      bool
	Default       string // as JSON
	Enum          []string
	ListType      string
	ListMapKeys   []string
	MapType       string
	PatchStrategy string
	PatchMergeKey string
	Unions        string   // as JSON
	MarkedGates   []string // what the +featureGate marker names
}

// Lookup returns the field with a JSON name, or nil.
func (d *Definition) Lookup(name string) *Field {
	if i := slices.IndexFunc(d.Fields, func(f Field) bool { return f.Name == name }); i >= 0 {
		return &d.Fields[i]
	}
	return nil
}

// References returns the names of the definitions that the fields use, sorted.
func (d *Definition) References() []string {
	var names []string
	for _, f := range d.Fields {
		if leaf := f.Type.Leaf(); leaf.IsReference() {
			names = append(names, string(leaf))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// A Type is a primitive, the name of a definition, or one of those behind any
// number of "[]" (a list of) and "{}" (a map from strings to).
type Type string

// The primitives.
const (
	Any         Type = "any"
	Boolean     Type = "boolean"
	Bytes       Type = "bytes"
	Double      Type = "double"
	Int32       Type = "int32"
	Int64       Type = "int64"
	IntOrString Type = "int-or-string"
	Object      Type = "object"
	Quantity    Type = "quantity"
	String      Type = "string"
	Time        Type = "time"
)

// ListOf returns the type of a list of t.
func ListOf(t Type) Type { return "[]" + t }

// MapOf returns the type of a map from strings to t.
func MapOf(t Type) Type { return "{}" + t }

// IsList reports whether t is a list.
func (t Type) IsList() bool { return strings.HasPrefix(string(t), "[]") }

// IsMap reports whether t is a map.
func (t Type) IsMap() bool { return strings.HasPrefix(string(t), "{}") }

// IsReference reports whether t is the name of a definition.
func (t Type) IsReference() bool { return t == t.Leaf() && strings.Contains(string(t), ".") }

// Elem returns the type of the items of a list, or of the values of a map.
func (t Type) Elem() Type { return t[len("[]"):] }

// Leaf returns what remains of t without its lists and maps.
func (t Type) Leaf() Type { return Type(strings.TrimLeft(string(t), "[]{}")) }
