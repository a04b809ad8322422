package check

import (
	"strconv"
	"strings"

	"github.com/kubevet/kubevet/internal/cli/load"
	"github.com/kubevet/kubevet/internal/cli/manifest"
	"github.com/kubevet/kubevet/internal/decode"
)

// maxMended bounds the values to mend, each of which can bring several more errors.
const maxMended = 10_000

// mend returns the object with each value of the wrong type put right, or left
// out. It also returns the paths of those that were guessed at, since nothing
// can be said of them. If there is no telling what was meant, it returns nil.
func mend(e *load.Entry, a *Answer) (content map[string]any, unknown paths) {
	if len(a.errors) == 0 || len(a.errors) > maxMended || a.errors[0].Origin != decode.WrongType {
		return nil, nil
	}
	replaced, unknown := map[*manifest.Node]any{}, paths{}
	for _, err := range a.errors {
		place := e.Find(manifest.Query{Path: a.inManifest(e, err.Field)})
		node := place.Value
		wants := func(what string) bool { return strings.HasPrefix(err.Detail, "must be "+what) }
		number, notNumber := strconv.ParseInt(node.Text, 10, 32)
		switch {
		case !place.Exact:
			return nil, nil
		case wants("a list"): // a dash is missing
			replaced[node] = []any{node.DecodeWith(nil)}
			unknown.add(err.Field)
		case wants("an object") && node.Kind == manifest.Sequence && len(node.Children) == 1: // or is one too many
			replaced[node] = node.Children[0].DecodeWith(nil)
			unknown.add(err.Field)
		case wants("an object") || !node.IsScalar():
			return nil, nil
		case wantsString(err):
			replaced[node] = node.Text
		case wants("an integer") && notNumber == nil:
			replaced[node] = number
		default:
			replaced[node] = nil
			unknown.add(err.Field)
		}
	}
	content = e.Node.DecodeWith(replaced).(map[string]any)
	content["apiVersion"], content["kind"] = e.APIVersion, e.Kind
	return content, unknown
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
