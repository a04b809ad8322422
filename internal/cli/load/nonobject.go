package load

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/kubevet/kubevet/internal/cli/manifest"
	"github.com/kubevet/kubevet/internal/cli/report"
	"github.com/kubevet/kubevet/internal/suggest"
)

const ruleNotObject = "file.notObject"

// noObject settles a document that is no object for a server. Where other
// tools' files are allowed it is skipped, unless it was meant to be a manifest.
func (p *piece) noObject(e *Entry) {
	node, tool := e.Node, otherTool(e.Node)
	broken := tool == "" && isBrokenManifest(node)
	why := "this is a single value, not a Kubernetes object"
	switch {
	case tool != "":
		why = "this is input for " + tool
	case node.Kind == manifest.Sequence:
		why = "this is a bare list, not a Kubernetes object; put objects in separate documents, or under the items of a List"
	case node.Kind != manifest.Mapping:
	case e.APIVersion == "" && e.Kind == "":
		why = "this is not a Kubernetes object: it has no apiVersion and no kind" + misspelling(node, "apiVersion") + misspelling(node, "kind")
	case e.APIVersion == "":
		why = "apiVersion is not set" + misspelling(node, "apiVersion")
	default:
		why = "kind is not set" + misspelling(node, "kind")
	}
	if !broken {
		e.APIVersion, e.Kind, e.Namespace, e.Name = "", "", "", ""
	}
	// kubectl refuses a file that has anything but objects. A finding so far may
	// be text that it ignores, such as all that follows an indented first line.
	if e.Lenient && !broken && (tool != "" || !p.file.holdsObject() && (len(e.Findings) == 0 || !p.file.mentionsObject())) {
		e.SkipAs(NotManifest)
		return
	}
	if tool == "" && !isObject(node) && node == p.source.root && p.doc.Start.Line > 1 && p.doc.Start.Column == 1 {
		why += "; if it is a part of the document above, remove the --- between them"
	}
	e.Status = report.Unreadable
	e.Add(node.Position, report.Finding{Severity: report.Error, Rule: ruleNotObject, Message: why})
}

// otherTool names the tool that a document is for, if it only looks like an object.
func otherTool(n *manifest.Node) string {
	apiVersion, kind := n.GetText("apiVersion"), n.GetText("kind")
	group, _, hasGroup := strings.Cut(apiVersion, "/")
	switch {
	case group == "kustomize.config.k8s.io", apiVersion == "builtin", apiVersion == "" && kind == "Kustomization" && n.Get("spec") == nil:
		return "kustomize, not an object for a cluster; check its output, as in: kubectl kustomize DIR | kubevet check -"
	case apiVersion == "v1" && kind == "Config":
		return "kubectl (a kubeconfig), not an object for a cluster"
	case group == "skaffold", group == "score.dev",
		// Teleport's resources have a version, and the kinds of Google's APIs a "#".
		apiVersion == "" && kind != "" && !kindPattern.MatchString(kind) && (n.Get("version") != nil || strings.Contains(kind, "#")),
		// Charts, Talos and Azure have an apiVersion that no server has, and no metadata.
		apiVersion != "" && apiVersion != "v1" && !hasGroup && keyFor(n, "metadata") == nil && n.Get("spec") == nil && n.Get("items") == nil:
		return "another tool, not a Kubernetes object"
	}
	return ""
}

func isObject(n *manifest.Node) bool {
	return n.GetText("apiVersion") != "" && n.GetText("kind") != "" && n.Get("metadata") != nil
}

// isBrokenManifest reports whether a document has enough of an object to have been meant as one.
func isBrokenManifest(n *manifest.Node) bool {
	for _, item := range n.Items() {
		if isObject(item) {
			return true
		}
	}
	has := func(name string) bool { return keyFor(n, name) != nil }
	switch {
	case n.Kind == manifest.Plain: // no colon has a space after it
		return strings.HasPrefix(n.Text, "apiVersion")
	case has("apiVersion"):
		return has("kind") || has("metadata") || has("spec") || n.GetText("apiVersion") == "v1" && has("data")
	case has("kind"):
		return has("metadata") || has("spec")
	}
	return has("metadata") && has("spec")
}

var (
	versionPattern = regexp.MustCompile(`^([\w.-]+/)?v\d+((alpha|beta)\d+)?$`)
	kindPattern    = regexp.MustCompile(`^[A-Z]\w*$`)
)

// keyFor returns the key of a mapping that is the named key of an object, or a
// misspelling of it. The value has to fit as well, so that "bind: 0.0.0.0" is no kind.
func keyFor(n *manifest.Node, name string) *manifest.Node {
	for key, value := range n.Entries() {
		fits := value.Kind == manifest.Mapping || key.Text == name && value.IsNull()
		switch name {
		case "apiVersion":
			fits = key.Text == name || len(value.Text) < 300 && versionPattern.MatchString(value.Text)
		case "kind":
			fits = key.Text == name || len(value.Text) < 300 && kindPattern.MatchString(value.Text)
		case "items":
			fits = true
		}
		if fits && suggest.Nearest(key.Text, []string{name}) != "" {
			return key
		}
	}
	return nil
}

func misspelling(n *manifest.Node, name string) string {
	if key := keyFor(n, name); key != nil && key.Text != name {
		return fmt.Sprintf("; is %q meant to be %s?", key.Text, name)
	}
	return ""
}
