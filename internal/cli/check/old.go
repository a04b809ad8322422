package check

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/internal/cli/load"
	"github.com/kubevet/kubevet/internal/cli/manifest"
	"github.com/kubevet/kubevet/internal/cli/report"
)

// oldSide holds the objects of --old: by kind and name, then by namespace.
type oldSide map[oldName]map[string]*oldObject

type oldName struct {
	kind schema.GroupKind
	name string
}

// An oldObject is a previous manifest, or an object that a server returned.
type oldObject struct {
	place  string
	json   []byte
	values int // as countValues counts them
	// noNamespace says that it names none.
	noNamespace bool
}

// readOld reads the old side, and returns the results for what is unreadable or empty.
// Of two objects with one name the later counts, as it would have been applied last.
func (c *Checker) readOld() (problems []*report.Result) {
	c.old = oldSide{}
	if len(c.Old.Paths) == 0 {
		return nil
	}
	for e, data := range load.Each(c.Old, c.Options.Options, oldJSON) {
		if e.SkipCause != 0 && e.SkipCause != load.NotManifest {
			refuseSkipped(e, "--old")
		}
		if e.Status == report.Unreadable || e.Status == report.Refused {
			problems = append(problems, &e.Result)
		}
		if data == nil || e.Name == "" {
			continue
		}
		kind := e.GroupVersionKind()
		name := oldName{schema.GroupKind{Group: strings.Clone(kind.Group), Kind: strings.Clone(kind.Kind)}, strings.Clone(e.Name)}
		if c.old[name] == nil {
			c.old[name] = map[string]*oldObject{}
		}
		c.old[name][strings.Clone(c.namespaceOf(e))] = &oldObject{fmt.Sprintf("%s:%d", e.File, e.Line), data, countValues(e.Node), e.Namespace == ""}
	}
	if len(c.old)+len(problems) == 0 { // right before a first release, and else a failed export
		return []*report.Result{{File: c.Old.Paths[0], Line: 1, Status: report.Skipped, Reason: "--old holds no object, so every object is checked as new"}}
	}
	return problems
}

const ruleNotRead = "check.notRead"

// refuseSkipped makes an error of a skip. Among the inputs a skip shows in the
// report, but under a flag it would let other objects pass unchecked.
func refuseSkipped(e *load.Entry, flag string) *report.Result {
	message := fmt.Sprintf("%s cannot use this, so nothing is checked against it: %s", flag, e.SkipCause)
	e.Status, e.Reason, e.Findings = report.Unreadable, "", nil
	e.Add(manifest.Position{Line: int32(e.Line), Column: 1}, report.Finding{Severity: report.Error, Rule: ruleNotRead, Message: message})
	return &e.Result
}

// oldJSON returns an object of the old side, or refuses one that no cluster was given as it stands.
func oldJSON(e *load.Entry) []byte {
	if tooLarge(e) {
		return nil
	}
	data := toJSON(e.Content)
	if e.Template == "" && bytes.Contains(data, []byte("{{")) && !isExport(e.Content) {
		if action := firstAction(e); action != nil {
			e.Line, e.SkipCause = int(action.Line), load.Template
			return nil
		}
	}
	if e.Name == "" && !isCustom(e.GroupVersionKind().Group) { // other tools' settings have a kind and no name
		e.Note(report.Error, ruleNotRead, "metadata.name", "--old cannot pair an object that has no name, so nothing is checked against it")
	}
	return data
}

// namespaceOf returns the namespace that an object goes to, if its kind has one.
func (c *Checker) namespaceOf(e *load.Entry) string {
	if !c.namespaced(e.GroupVersionKind().GroupKind()) {
		return ""
	}
	return cmp.Or(e.Namespace, c.Namespace, "default")
}

// pair returns the old object that an entry would be applied over, or nil.
func (c *Checker) pair(e *load.Entry) *oldObject {
	if len(c.old) == 0 || !hasName(e) {
		return nil
	}
	namespaces := c.old[oldName{e.GroupVersionKind().GroupKind(), e.Name}]
	old := namespaces[c.namespaceOf(e)]
	if old != nil {
		e.ComparedWith(old.json)
	}
	if old != nil || c.Namespace != "" || len(namespaces) == 0 {
		return old
	}
	// Where one side names no namespace, the two may be the same object.
	namespace, other := e.Namespace, namespaces["default"]
	if namespace == "" {
		namespace = slices.Min(slices.Collect(maps.Keys(namespaces)))
		other = namespaces[namespace]
	}
	if other != nil && (e.Namespace == "" || other.noNamespace) {
		e.Note(report.Warning, "apply.otherNamespace", "metadata.name", fmt.Sprintf(
			"is checked as a new object in the namespace %s; to pair it with the one at %s, pass --namespace %s", c.namespaceOf(e), other.place, namespace))
	}
	return nil
}

// hasName tells a name from a generateName.
func hasName(e *load.Entry) bool {
	name, _, _ := unstructured.NestedString(e.Content, "metadata", "name")
	return name != ""
}
