package load

import (
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/kubevet/kubevet/internal/cli/input"
	"github.com/kubevet/kubevet/internal/cli/manifest"
	"github.com/kubevet/kubevet/internal/cli/report"
	"github.com/kubevet/kubevet/internal/suggest"
)

// errForeign stands in the place of a file that kubectl cannot read and is not meant to.
var errForeign = errors.New(NotManifest.String())

var objectKey = regexp.MustCompile(`(?i)apiVersion|\bkind["']?\s*:`)

// maxForeign bounds the search for objectKey, which takes some 80 ms for each MiB.
const maxForeign = 4 << 20

// mayHoldObject reports whether a file has a key of an object anywhere in its
// text, or cannot be searched to its end.
func mayHoldObject(file input.File) bool {
	r, err := file.Open()
	if err != nil {
		return true
	}
	defer func() { _ = r.Close() }() // it was only read
	text, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), maxForeign+1))
	return err != nil || len(text) > maxForeign || objectKey.Match(text)
}

// whyNoObject says what keeps a document from being an object for a server.
func (e *Entry) whyNoObject() string {
	group, _, _ := strings.Cut(e.APIVersion, "/")
	switch {
	case e.Node.Kind == manifest.Sequence:
		return "this is a bare list, not a Kubernetes object; put objects in separate documents, or under the items of a List"
	case e.Node.Kind != manifest.Mapping:
		return "this is a single value, not a Kubernetes object"
	case e.APIVersion == "" && e.Kind == "":
		return "this is not a Kubernetes object: it has no apiVersion and no kind" + e.misspelling("apiVersion", "kind")
	case e.APIVersion == "":
		return "apiVersion is not set" + e.misspelling("apiVersion")
	case e.Kind == "":
		return "kind is not set" + e.misspelling("kind")
	case group == "kustomize.config.k8s.io":
		return "this is input for kustomize, not an object for a cluster; check its output, as in: kubectl kustomize DIR | kubevet check -"
	case group == "skaffold":
		return "this is input for Skaffold, not an object for a cluster"
	case e.APIVersion == "v1" && e.Kind == "Config":
		return "this is a kubeconfig, not an object for a cluster"
	}
	return ""
}

func (e *Entry) misspelling(names ...string) string {
	for key := range e.Node.Entries() {
		if name := suggest.Nearest(key.Text, names); name != "" && name != key.Text {
			return fmt.Sprintf("; is %q meant to be %s?", key.Text, name)
		}
	}
	return ""
}

// noObject skips a document that is plainly meant for another tool, where that
// is allowed. Half an object, or a bare list of objects, is an error anywhere.
func (e *Entry) noObject(why string) *Entry {
	hasBody := e.Node.Get("metadata") != nil || e.Node.Get("spec") != nil
	halfObject := hasBody && (e.APIVersion == "") != (e.Kind == "") ||
		e.APIVersion == "" && e.Kind == "" && hasBody && e.misspelling("apiVersion") != ""
	for _, item := range e.Node.Items() {
		halfObject = halfObject || item.Get("apiVersion") != nil && item.Get("kind") != nil && item.Get("metadata") != nil
	}
	if !halfObject {
		e.APIVersion, e.Kind, e.Namespace, e.Name = "", "", "", ""
	}
	if e.Lenient && !halfObject {
		e.SkipAs(NotManifest)
		return e
	}
	e.Status = report.Unreadable
	e.Add(e.Node.Position, report.Finding{Severity: report.Error, Rule: "file.notObject", Message: why})
	return e
}
