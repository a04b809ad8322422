package crd

import (
	"encoding/json"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/crd/internal/breaking"
)

// A Change is a difference between two definitions that breaks stored objects or clients.
type Change struct {
	// Rule is a stable id, such as "crd.fieldRemoved".
	Rule string
	// Version and Field say what the change is about, as in "v1" and "spec.ports[*].name". Either may be empty.
	Version, Field string
	// Path is the place in the new definition, as in "spec.versions[0].served".
	Path    string
	Message string
	// Example, if not nil, is a small object that the old definition accepts, and that the new one refuses or drops a field of.
	Example *unstructured.Unstructured
}

// String returns the change as one line.
func (c Change) String() string {
	line := strings.TrimSpace(strings.TrimSpace(c.Version+" "+c.Field) + " " + c.Message)
	if c.Example != nil {
		text, _ := json.Marshal(c.Example.Object) // the generator has made it
		line += "; this was valid and no longer is: " + string(text)
	}
	return line
}

// BreakingChanges compares a definition with the one that it replaces. Each is
// typed or unstructured. The same two definitions always give the same changes.
func BreakingChanges(old, next runtime.Object) ([]Change, error) {
	before, err := readDefinition(old)
	if err != nil {
		return nil, fmt.Errorf("crd: the old definition: %w", err)
	}
	after, err := readDefinition(next)
	if err != nil {
		return nil, fmt.Errorf("crd: the new definition: %w", err)
	}
	if before.Name != after.Name {
		return nil, fmt.Errorf("crd: %s cannot replace %s, since their names differ", after.Name, before.Name)
	}
	var changes []Change
	compared := breaking.Compare(before, after)
	for _, found := range compared {
		changes = append(changes, Change{Rule: found.Rule, Version: found.Version, Field: found.Field, Path: found.Path, Message: found.Message})
	}
	addExamples(changes, compared, before, after)
	return changes, nil
}
