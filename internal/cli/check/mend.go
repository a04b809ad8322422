package check

import (
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/internal/cli/load"
	"github.com/kubevet/kubevet/internal/cli/manifest"
	"github.com/kubevet/kubevet/internal/decode"
)

// maxMended bounds the values to mend, each of which can bring several more errors.
const maxMended = 10_000

// mended is an object with each value of the wrong type put right, or left out.
type mended struct {
	content map[string]any
	// guessed holds the values of which nothing can be said.
	guessed paths
	// lacksValue says that a value is left out. lacksPart says that it is, or
	// stands for, a list or an object, which any rule might have read.
	lacksValue, lacksPart bool
}

// undecodable reports whether the object is refused for values of the wrong type.
func (a *Answer) undecodable() bool {
	return len(a.errors) > 0 && a.errors[0].Origin == decode.WrongType
}

// mend returns nil unless the answer is undecodable. With dashes, it takes a
// list for an object, or the reverse, to be a slip of one dash.
func mend(e *load.Entry, a *Answer, dashes bool) *mended {
	if !a.undecodable() || len(a.errors) > maxMended {
		return nil
	}
	m, replaced := &mended{guessed: paths{}}, map[*manifest.Node]any{}
	for _, err := range a.errors {
		place := e.Find(manifest.Query{Path: a.inManifest(e, err.Field)})
		node := place.Value
		wants := func(what string) bool { return strings.HasPrefix(err.Detail, "must be "+what) }
		number, notNumber := strconv.ParseInt(node.Text, 10, 32)
		switch {
		case !place.Exact:
			return nil
		case dashes && wants("a list"): // a dash is missing
			replaced[node] = []any{node.DecodeWith(nil)}
			m.guessed.add(err.Field)
		case dashes && wants("an object") && node.Kind == manifest.Sequence && len(node.Children) == 1: // or is one too many
			replaced[node] = node.Children[0].DecodeWith(nil)
			m.guessed.add(err.Field)
		case wants("a list") || wants("an object") || !node.IsScalar():
			replaced[node], m.lacksValue, m.lacksPart = nil, true, true
			m.guessed.add(err.Field)
		case wantsString(err):
			replaced[node] = node.Text
		case wants("an integer") && notNumber == nil:
			replaced[node] = number
		default:
			replaced[node], m.lacksValue = nil, true
			m.guessed.add(err.Field)
		}
	}
	m.content = e.Node.DecodeWith(replaced).(map[string]any)
	m.content["apiVersion"], m.content["kind"] = e.APIVersion, e.Kind
	return m
}

// dropDoubtful removes from the answer for the mended object what may follow from the mending.
func (m *mended) dropDoubtful(e *load.Entry, a *Answer) {
	doubtful := func(path, rule string) bool {
		switch {
		case m.guessed.covers(path):
			return true
		case judgesOneValue(rule): // one that the manifest lacks is a default, perhaps a copy of what is left out
			return m.lacksValue && !e.Find(manifest.Query{Path: a.inManifest(e, path)}).Exact
		}
		return m.lacksPart
	}
	a.errors = slices.DeleteFunc(a.errors, func(err *field.Error) bool { return doubtful(err.Field, err.Origin) })
	a.Warnings = slices.DeleteFunc(a.Warnings, func(w kubevet.Warning) bool { return doubtful(w.Field, w.Rule) })
}

// judgesOneValue reports whether a rule looks at nothing but the value that it refuses.
func judgesOneValue(rule string) bool {
	switch rule {
	case decode.UnknownField, "enum", "range", "minimum", "maxLength", "maxItems":
		return true
	}
	return strings.HasPrefix(rule, "format.")
}

// paths holds some fields as true, and the paths that lead to them as false.
type paths map[string]bool

func parentOf(path string) string { return path[:max(strings.LastIndexAny(path, ".["), 0)] }

func (p paths) add(path string) {
	p[path] = true
	for path = parentOf(path); path != ""; path = parentOf(path) {
		if _, ok := p[path]; !ok {
			p[path] = false
		}
	}
}

// covers reports whether an error at path may follow from one of the fields.
func (p paths) covers(path string) bool {
	_, above := p[path]
	for ; !above && path != ""; path = parentOf(path) {
		if p[path] {
			return true
		}
	}
	return above
}
