package load

import (
	"errors"
	"strings"

	"github.com/kubevet/kubevet/internal/cli/manifest"
	"github.com/kubevet/kubevet/internal/cli/report"
)

// First returns the entry of the first document in a text that is a part of another
// object. It has no Content if the document cannot be read, and then its findings say why.
func First(text string) *Entry {
	e := &Entry{Result: report.Result{Line: 1, Status: report.Accepted}}
	var splitter manifest.Splitter
	splitter.Reset(strings.NewReader(text))
	for e.Node == nil || e.Node.IsNull() {
		doc, err := splitter.Next()
		problem, ok := errors.AsType[*manifest.Problem](err)
		if err == nil {
			e.Node, _, problem = doc.Parse()
		} else if !ok {
			return e
		}
		if problem != nil {
			e.addProblem(report.Error, problem)
			return e
		}
	}
	value, warnings, failure := e.Node.Decode()
	for _, warning := range warnings {
		e.addProblem(report.Warning, warning)
	}
	if failure != nil {
		e.addProblem(report.Error, failure)
		return e
	}
	e.APIVersion, e.Kind = e.Node.GetText("apiVersion"), e.Node.GetText("kind")
	e.Content, _ = value.(map[string]any)
	return e
}
