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

// mend returns the object with quotes added or removed where a scalar has the
// wrong type, and without those that this does not help. Their paths are
// returned too, since nothing can be said of them. If a list or mapping has the
// wrong type, there is no telling what was meant, and mend returns nil.
func mend(e *load.Entry, a *Answer) (content map[string]any, unknown paths) {
	if len(a.errors) == 0 || len(a.errors) > maxMended || a.errors[0].Origin != decode.WrongType {
		return nil, nil
	}
	replaced, unknown := map[*manifest.Node]any{}, paths{}
	for _, err := range a.errors {
		place := e.Find(manifest.Query{Path: a.inManifest(e, err.Field)})
		node := place.Value
		if !place.Exact || !node.IsScalar() || strings.HasPrefix(err.Detail, "must be a list") || strings.HasPrefix(err.Detail, "must be an object") {
			return nil, nil
		}
		if number, failure := strconv.ParseInt(node.Text, 10, 32); wantsString(err) {
			replaced[node] = node.Text
		} else if failure == nil && strings.HasPrefix(err.Detail, "must be an integer") {
			replaced[node] = number
		} else {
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
	return above || p[parentOf(path)]
}
