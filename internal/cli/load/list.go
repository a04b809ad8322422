package load

import (
	"fmt"

	"github.com/kubevet/kubevet/internal/cli/manifest"
	"github.com/kubevet/kubevet/internal/cli/report"
)

// maxListed bounds the objects in a List, whose results are all held at once.
const maxListed = 200_000

// items emits the objects of a List, which are of the given kind unless they say otherwise.
func (e Entry) items(items *manifest.Node, kind string, emit func(*Entry)) {
	switch {
	case items == nil:
		e.Note(report.Error, "file.notObject", "", "it has no items"+e.misspelling("items"))
	case items.Kind != manifest.Sequence && !items.IsNull():
		e.Note(report.Error, "file.notObject", "items", "must be a list of objects")
	case listed(e.Node) > maxListed:
		e.Note(report.Error, manifest.RuleLimit, "items", fmt.Sprintf("is over the limit of %d objects; put them in separate documents", maxListed))
	default:
		e.Lenient, e.Name, e.Namespace = false, "", ""
		for _, item := range items.Items() {
			e.objects(item, e.APIVersion, kind, emit)
			e.Findings = nil // what was said of the document goes with its first item
		}
		return
	}
	emit(&e)
}

// listed counts the items of a List, with those of any List among them.
func listed(list *manifest.Node) (count int) {
	for _, item := range list.Get("items").Items() {
		count += 1 + listed(item)
	}
	return count
}
