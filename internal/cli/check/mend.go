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
	// leftOut holds those of them that content lacks.
	leftOut map[*manifest.Node]bool
	// lacksPart says that one is, or stands for, a list or an object, which any rule might have read.
	lacksPart bool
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
	m, replaced := &mended{guessed: paths{}, leftOut: map[*manifest.Node]bool{}}, map[*manifest.Node]any{}
	for _, err := range a.errors {
		place := e.Find(manifest.Query{Path: a.inManifest(e, err.Field)})
		node := place.Value
		wants := func(what string) bool { return strings.HasPrefix(err.Detail, "must be "+what) }
		number, notNumber := strconv.ParseInt(node.Text, 10, 32)
		switch {
		case !place.Exact:
			return nil
		case dashes && wants("a list") && (node.IsScalar() || len(node.Children) > 0): // a dash is missing
			replaced[node] = []any{node.DecodeWith(nil)}
			m.guessed.add(err.Field)
		case dashes && wants("an object") && node.Kind == manifest.Sequence && len(node.Children) == 1: // or is one too many
			replaced[node] = node.Children[0].DecodeWith(nil)
			m.guessed.add(err.Field)
		case node.IsScalar() && wantsString(err):
			replaced[node] = node.Text
		case wants("an integer") && notNumber == nil:
			replaced[node] = number
		case wants("true or false") && (node.Text == "true" || node.Text == "false"):
			replaced[node] = node.Text == "true"
		default:
			replaced[node], m.leftOut[node] = nil, true
			m.guessed.add(err.Field)
			m.lacksPart = m.lacksPart || wants("a list") || wants("an object") || !node.IsScalar()
		}
	}
	m.content = e.Node.DecodeWith(replaced).(map[string]any)
	m.content["apiVersion"], m.content["kind"] = e.APIVersion, e.Kind
	return m
}

// misguessed reports whether the answer for the mended object shows that more than a dash was wrong.
func (m *mended) misguessed(a *Answer) bool {
	return a.undecodable() || slices.ContainsFunc(a.Warnings, func(w kubevet.Warning) bool {
		return w.Rule == decode.UnknownField && m.guessed.covers(w.Field)
	})
}

// dropDoubtful removes from the answer for the mended object what may follow from the mending.
func (m *mended) dropDoubtful(e *load.Entry, a *Answer) {
	if len(m.guessed) == 0 {
		return
	}
	doubtful := func(path, rule string) bool {
		if m.guessed.covers(path) || rule == RuleFailed {
			return true
		}
		switch place := e.Find(manifest.Query{Path: a.inManifest(e, path)}); {
		case m.leftOut[place.Value]: // under another of the server's spellings
			return true
		case judgesOneValue(rule): // one that the manifest lacks is a default, perhaps a copy of what is left out
			return len(m.leftOut) > 0 && !place.Exact
		}
		return m.lacksPart
	}
	a.errors = slices.DeleteFunc(a.errors, func(err *field.Error) bool { return doubtful(err.Field, err.Origin) })
	a.Warnings = slices.DeleteFunc(a.Warnings, func(w kubevet.Warning) bool { return doubtful(w.Field, w.Rule) })
}

// judgesOneValue reports whether a rule looks at nothing but the value that it refuses.
func judgesOneValue(rule string) bool {
	switch strings.TrimPrefix(rule, "customResource.") {
	case decode.UnknownField, "enum", "range", "minimum", "maxLength", "maxItems", "type", "value":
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
