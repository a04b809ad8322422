package load

import (
	"cmp"
	"errors"
	"io/fs"
	"strings"

	"github.com/kubevet/kubevet/internal/cli/input"
	"github.com/kubevet/kubevet/internal/cli/manifest"
	"github.com/kubevet/kubevet/internal/cli/report"
)

// entries emits the entries of a piece: none for an empty document, and
// several for a List.
func (p piece) entries(options *Options, emit func(*Entry)) {
	e := Entry{
		Result:  report.Result{File: p.file.Name, Line: 1, Status: report.Accepted},
		Lenient: options.lenient(p.file),
	}
	if p.err != nil {
		emit(e.unreadable(p.err))
		return
	}
	e.doc, e.Template = p.doc, p.doc.Template()
	root, warnings, failure := p.doc.Parse()
	e.source, p.source.root = p.source, root
	switch {
	case failure != nil:
		emit(e.unreadable(failure))
	case root != nil && !root.IsNull():
		for _, warning := range warnings {
			e.addProblem(report.Warning, warning)
		}
		e.objects(root, "", "", emit)
	}
}

func (e *Entry) unreadable(err error) *Entry {
	problem, ok := errors.AsType[*manifest.Problem](err)
	if !ok {
		if path, ok := errors.AsType[*fs.PathError](err); ok {
			err = path.Err
		}
		problem = &manifest.Problem{Position: manifest.Position{Line: 1, Column: 1}, Rule: "file.unreadable", Message: "cannot read it: " + err.Error()}
	}
	e.Line = int(problem.Line)
	switch {
	case errors.Is(err, input.ErrLinkedFolder):
		e.SkipAs(LinkedFolder)
	case errors.Is(err, errPatch):
		e.SkipAs(KustomizePatch)
	case errors.Is(err, errForeign):
		e.SkipAs(NotManifest)
	case e.Lenient && problem.Rule == manifest.RuleTemplate:
		e.SkipAs(Template)
	case e.Lenient && e.doc != nil && isCommentedJSON(e.File, e.doc.Text):
		e.SkipAs(NotManifest)
	default:
		e.Status = report.Unreadable
		e.addProblem(report.Error, problem)
	}
	return e
}

// isCommentedJSON recognises the settings files of editors and compilers.
func isCommentedJSON(name, text string) bool {
	return strings.HasSuffix(name, ".json") && !strings.Contains(text, "apiVersion") &&
		(strings.Contains(text, "// ") || strings.Contains(text, "/*"))
}

// objects emits the object at node, or the items of a List. Those of a typed
// list, such as a PodList, may leave their type to it.
func (e Entry) objects(node *manifest.Node, apiVersion, kind string, emit func(*Entry)) {
	e.Node, e.Line = node, int(node.Line)
	e.APIVersion, e.Kind = textOf(node.Get("apiVersion")), textOf(node.Get("kind"))
	inherits := e.APIVersion == "" && e.Kind == "" && kind != "" && node.Kind == manifest.Mapping
	if inherits {
		e.APIVersion, e.Kind = apiVersion, kind
	}
	if metadata := node.Get("metadata"); metadata != nil {
		e.Namespace, e.Name = textOf(metadata.Get("namespace")), cmp.Or(textOf(metadata.Get("name")), textOf(metadata.Get("generateName")))
	}
	if why := e.whyNoObject(); why != "" {
		emit(e.noObject(why))
		return
	}
	itemKind, isList := strings.CutSuffix(e.Kind, "List")
	if items := node.Get("items"); isList && (items != nil || itemKind == "") {
		e.items(items, itemKind, emit)
		return
	}

	value, warnings, failure := node.Decode()
	for _, warning := range warnings {
		e.addProblem(report.Warning, warning)
	}
	if failure != nil {
		e.addProblem(report.Error, failure)
	} else if e.Content = value.(map[string]any); inherits {
		e.Content["apiVersion"], e.Content["kind"] = apiVersion, kind
	}
	emit(&e)
}

// textOf returns a scalar as it is written, and "" for anything else or null.
func textOf(n *manifest.Node) string {
	if n == nil || n.IsNull() {
		return ""
	}
	return n.Text
}
