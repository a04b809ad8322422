package redact

import (
	"fmt"
	"slices"
	"strings"
)

// A Value is a scalar, a list or a mapping as it was written, with any key that
// comes twice. A null and an empty value look the same.
type Value struct {
	// Key is the value's key in the mapping above it, if there is one.
	Key string
	// Text is a scalar's content.
	Text     string
	Children []Value
}

// ValueOf converts decoded JSON.
func ValueOf(content any) (v Value) {
	switch content := content.(type) {
	case nil:
	case string:
		v.Text = content
	case map[string]any:
		v.Children = make([]Value, 0, len(content))
		for key, field := range content {
			child := ValueOf(field)
			child.Key = key
			v.Children = append(v.Children, child)
		}
	case []any:
		v.Children = make([]Value, len(content))
		for i, item := range content {
			v.Children[i] = ValueOf(item)
		}
	default:
		v.Text = fmt.Sprint(content)
	}
	return v
}

// get returns the first value under a key, whatever its case. A later one may be
// a line of a Secret's value that has lost its indentation.
func (v Value) get(key string) Value {
	if i := slices.IndexFunc(v.Children, func(child Value) bool { return strings.EqualFold(child.Key, key) }); i >= 0 {
		return v.Children[i]
	}
	return Value{}
}

func (v Value) isEmpty() bool { return v.Text == "" && len(v.Children) == 0 }

func (v Value) isMultiline() bool { return strings.Contains(v.Text, "\n") }
