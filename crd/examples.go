package crd

import (
	"errors"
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

// The work of the search for examples is counted in the bytes of the objects that are tried, not in
// time, so that the result is always the same. Each change gets a little before any gets more.
const workInAll = 1_500_000

var workPerExample = [...]int{40_000, 120_000, 400_000}

// addExamples gives the changes the examples that can be found for them.
func addExamples(changes []Change, compared []breaking.Change, before, after *apiextensionsv1.CustomResourceDefinition) {
	firsts := map[string]int{}
	for i, found := range slices.Backward(compared) {
		firsts[found.Field+found.Message] = i
	}
	sides := sync.OnceValues(func() (*side, *side) { return newSide(before), newSide(after) })
	for _, work := range workPerExample {
		for i, found := range compared {
			// Versions often change alike. The later ones then wait for the first one's example.
			first := firsts[found.Field+found.Message]
			if found.Proof == nil || changes[i].Example != nil || first < i && changes[first].Example == nil {
				continue
			}
			was, is := sides()
			kind := schema.GroupVersionKind{Group: before.Spec.Group, Version: found.Version, Kind: before.Spec.Names.Kind}
			changes[i].Example = was.exampleFor(is, kind, found.Proof, changes[first].Example, work)
		}
	}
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
	size := decode.Measure(content).Bytes
	s.work += 200 + size + size*size/2000 // rules often compare each item with every other
	created, err := s.cluster.Create(obj, kubevet.UnknownFields(unknown))
	if err == nil && content["status"] != nil {
		if _, err = s.cluster.UpdateStatus(obj, created.Object); apierrors.IsNotFound(err) {
			err = nil
		}
	}
	return created.Warnings, err
}

// exampleFor first tries the example of another version, which may be nil.
func (s *side) exampleFor(next *side, kind schema.GroupVersionKind, proof *breaking.Proof, other *unstructured.Unstructured, work int) *unstructured.Unstructured {
	proves := func(fault *field.Error) bool {
		aboutValue := !slices.Contains([]string{"customResource.rule", "customResource.required", "customResource.rulesSkipped", decode.UnknownField}, fault.Origin)
		path := generate.PathOf(fault)
		if len(path) == 0 && len(proof.Values) > 0 && proof.Origin == "" { // a number that its format cannot hold gets no path
			path = proof.Blamed
		}
		return (fault.Origin == proof.Origin || proof.Origin == "" && aboutValue) && strings.Contains(fault.Detail, proof.Detail) && isSubsequence(proof.Blamed, path)
	}
	limit := min(s.work+next.work+work, workInAll)
	search := generate.Search{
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
	}
	if other = other.DeepCopy(); other != nil {
		if other.SetGroupVersionKind(kind); search.Check(other.Object) == nil && search.Wanted(other.Object) {
			return other
		}
	}
	found := s.generator.Find(search)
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
