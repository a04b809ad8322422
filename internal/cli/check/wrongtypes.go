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

// lookPastWrongTypes adds to an answer what a server would only get to once the
// object can be decoded. It sends the object again, with each value of the wrong
// type corrected or left out, and keeps the findings that cannot come from that.
func (c *Checker) lookPastWrongTypes(a *Answer, cluster *kubevet.Cluster, e *load.Entry, old *oldObject) {
	if !a.undecodable() || len(a.errors) > maxFindings {
		return
	}
	for _, guessDashes := range []bool{true, false} {
		fixed := correct(e, a, guessDashes)
		if fixed == nil {
			return
		}
		second := c.send(cluster, e, fixed.content, old)
		if !guessDashes || !fixed.guessedWrong(&second) {
			second.errors = slices.DeleteFunc(second.errors, func(err *field.Error) bool {
				return fixed.mayCause(e, &second, err.Field, err.Origin, err.Type == field.ErrorTypeRequired)
			})
			second.Warnings = slices.DeleteFunc(second.Warnings, func(w kubevet.Warning) bool { return fixed.mayCause(e, &second, w.Field, w.Rule, false) })
			second.errors, second.wants, second.Object = append(a.errors, second.errors...), a.wants, nil
			second.oneWay, second.serverSide = nil, nil
			*a = second
			return
		}
	}
}

// undecodable reports whether the object is refused for values of the wrong type.
func (a *Answer) undecodable() bool {
	return len(a.errors) > 0 && a.errors[0].Origin == decode.WrongType
}

// corrected is an object that no longer has values of the wrong type.
type corrected struct {
	content object
	// guessed holds the values whose meaning is not certain.
	guessed paths
	// leftOut holds those of them that content lacks.
	leftOut map[*manifest.Node]bool
	// lacksPart says that one of those is, or stands for, a list or an object, which any rule might have read.
	lacksPart bool
}

// correct returns nil if it cannot find a value. With guessDashes, it takes an
// object in the place of a list, or the reverse, to be a slip of one dash.
func correct(e *load.Entry, a *Answer, guessDashes bool) *corrected {
	fixed, replaced := &corrected{guessed: paths{}, leftOut: map[*manifest.Node]bool{}}, map[*manifest.Node]any{}
	for _, err := range a.errors {
		place := e.Find(manifest.Query{Path: a.inManifest(e, err.Field)})
		node, want := place.Value, a.wants[err]
		number, notNumber := strconv.ParseInt(node.Text, 10, 32)
		switch {
		case !place.Exact:
			return nil
		case guessDashes && want == decode.List && (node.IsScalar() || len(node.Children) > 0): // a dash is missing
			replaced[node] = []any{node.DecodeWith(nil)}
			fixed.guessed.add(err.Field)
		case guessDashes && want == decode.Object && node.Kind == manifest.Sequence && len(node.Children) == 1: // or is one too many
			replaced[node] = node.Children[0].DecodeWith(nil)
			fixed.guessed.add(err.Field)
		case want == decode.String && node.IsScalar():
			replaced[node] = node.Text
		case want == decode.Integer && notNumber == nil:
			replaced[node] = number
		case want == decode.Boolean && (node.Text == "true" || node.Text == "false"):
			replaced[node] = node.Text == "true"
		default:
			replaced[node], fixed.leftOut[node] = nil, true
			fixed.guessed.add(err.Field)
			fixed.lacksPart = fixed.lacksPart || want == decode.List || want == decode.Object || !node.IsScalar()
		}
	}
	fixed.content = e.Node.DecodeWith(replaced).(object)
	fixed.content["apiVersion"], fixed.content["kind"] = e.APIVersion, e.Kind
	return fixed
}

// guessedWrong reports whether the answer for the corrected object shows that more than a dash was wrong.
func (c *corrected) guessedWrong(a *Answer) bool {
	return a.undecodable() || slices.ContainsFunc(a.Warnings, func(w kubevet.Warning) bool {
		return w.Rule == decode.UnknownField && c.guessed.covers(w.Field)
	})
}

// mayCause reports whether a finding in the answer for the corrected object may come from a guess.
func (c *corrected) mayCause(e *load.Entry, a *Answer, path, rule string, required bool) bool {
	if len(c.guessed) == 0 {
		return false
	}
	if c.guessed.covers(path) || rule == RuleFailed {
		return true
	}
	find := func(path string) manifest.Place { return e.Find(manifest.Query{Path: a.inManifest(e, path)}) }
	switch place := find(path); {
	case c.leftOut[place.Value]: // under another of the server's spellings
		return true
	case !place.Exact && (!required || !find(parentOf(path)).Exact):
		// The server derived this field, as it does a volume from a claim template.
		return true
	}
	return c.lacksPart && !judgesOneValue(rule)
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
