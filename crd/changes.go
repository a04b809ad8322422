package crd

import (
	"encoding/json"
	"errors"
	"fmt"
	"math/rand"
	"slices"
	"strings"
	"sync"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/crd/internal/breaking"
	"github.com/kubevet/kubevet/internal/decode"
	"github.com/kubevet/kubevet/internal/generate"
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

// These bound the search for the examples of one definition. Work is counted in the bytes
// of the objects that are tried, not in time, so that the result is always the same.
const (
	maxExamples    = 25
	workPerWrite   = 200
	workPerExample = 400_000
	workInAll      = 2_000_000
)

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
	sides, searches := sync.OnceValues(func() (*side, *side) { return newSide(before), newSide(after) }), 0
	for _, found := range breaking.Compare(before, after) {
		change := Change{Rule: found.Rule, Version: found.Version, Field: found.Field, Path: found.Path, Message: found.Message}
		if found.Proof != nil && searches < maxExamples {
			was, is := sides()
			change.Example = was.exampleFor(is, schema.GroupVersionKind{Group: before.Spec.Group, Version: found.Version, Kind: before.Spec.Names.Kind}, found.Proof)
			searches++
		}
		changes = append(changes, change)
	}
	return changes, nil
}

// A side is a cluster that has one of the two definitions.
type side struct {
	cluster   *kubevet.Cluster
	generator *generate.Generator
	work      int // of all its writes
}

func newSide(definition *apiextensionsv1.CustomResourceDefinition) *side {
	set, _ := New(definition) // it has been read once
	cluster := new(kubevet.Cluster).WithExtension(set)
	return &side{cluster: cluster, generator: generate.New(cluster, rand.NewSource(1))}
}

// write creates an object, and then writes its status if that is a subresource.
func (s *side) write(content generate.Object, unknown kubevet.FieldValidation) ([]kubevet.Warning, error) {
	obj := &unstructured.Unstructured{Object: content}
	s.work += workPerWrite + decode.Measure(content).Bytes
	created, err := s.cluster.Create(obj, kubevet.UnknownFields(unknown))
	if err == nil && content["status"] != nil {
		if _, err = s.cluster.UpdateStatus(obj, created.Object); apierrors.IsNotFound(err) {
			err = nil
		}
	}
	return created.Warnings, err
}

func (s *side) exampleFor(next *side, kind schema.GroupVersionKind, proof *breaking.Proof) *unstructured.Unstructured {
	proves := func(fault *field.Error) bool {
		aboutValue := !slices.Contains([]string{"customResource.rule", "customResource.required", "customResource.rulesSkipped", decode.UnknownField}, fault.Origin)
		path := generate.PathOf(fault)
		if len(path) == 0 && len(proof.Values) > 0 && proof.Origin == "" { // a number that its format cannot hold gets no path
			path = proof.Blamed
		}
		return (fault.Origin == proof.Origin || proof.Origin == "" && aboutValue) && strings.Contains(fault.Detail, proof.Detail) && isSubsequence(proof.Blamed, path)
	}
	limit := min(s.work+next.work+workPerExample, workInAll)
	found := s.generator.Find(generate.Search{
		Kind: kind, Path: proof.Vary, Values: proof.Values, Other: next.generator,
		GiveUp: func() bool { return s.work+next.work >= limit },
		Check: func(obj generate.Object) error {
			_, err := s.write(obj, kubevet.Strict)
			return err
		},
		Wanted: func(obj generate.Object) bool {
			warnings, err := next.write(obj, kubevet.Warn)
			refusal, refused := errors.AsType[*kubevet.Error](err)
			return refused && apierrors.IsInvalid(err) && slices.ContainsFunc(refusal.Errors, proves) ||
				slices.ContainsFunc(warnings, func(w kubevet.Warning) bool {
					return w.Rule == decode.UnknownField && proves(&field.Error{Field: w.Field, Origin: w.Rule})
				})
		},
	})
	if found == nil {
		return nil
	}
	// Any name will mostly do, and a plain one is easier on the eye.
	plain := &unstructured.Unstructured{Object: runtime.DeepCopyJSON(found)}
	plain.Object["metadata"] = map[string]any{"name": "example"}
	if _, err := s.write(plain.Object, kubevet.Strict); err == nil && len(proof.Blamed) > 0 && proof.Blamed[0] != "metadata" {
		return plain
	}
	return &unstructured.Unstructured{Object: found}
}

// isSubsequence reports whether a path has some names in their order, with any indexes and keys between them.
func isSubsequence(names, path []string) bool {
	for _, step := range path {
		if len(names) > 0 && names[0] == step {
			names = names[1:]
		}
	}
	return len(names) == 0
}
