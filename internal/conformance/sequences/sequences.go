// Package sequences reads the sequences of writes in testdata/sequences, and plays
// them against a real server or against kubevet. They hold patches, apply and
// managedFields to what the real servers do. testdata/README.md has the format.
package sequences

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/conformance/cases"
)

// A Sequence is the writes to one object, on a cluster with every API and gate on.
type Sequence struct {
	Name       string       `json:"name"` // the object's too
	APIVersion string       `json:"apiVersion"`
	Kind       string       `json:"kind"`
	Since      string       `json:"since"`      // the first release to play it on
	Definition cases.Object `json:"definition"` // of a custom resource
	Steps      []Step       `json:"steps"`
}

// A Step is one write.
type Step struct {
	Do          string      `json:"do"` // create, update, or a key of PatchTypes
	As          string      `json:"as"` // the field manager
	APIVersion  string      `json:"apiVersion"`
	Subresource string      `json:"subresource"`
	Force       bool        `json:"force"`
	Body        any         `json:"body"`
	Set         cases.Edits `json:"set"` // for an update without a body: the edits to the stored object
}

// PatchTypes holds the steps that are patches.
var PatchTypes = map[string]types.PatchType{
	"apply": types.ApplyPatchType, "json": types.JSONPatchType, "merge": types.MergePatchType, "strategic": types.StrategicMergePatchType,
}

// Load reads every sequence.
func Load(testdata string) (all []Sequence, err error) {
	paths, err := filepath.Glob(filepath.Join(testdata, "sequences", "*.yaml"))
	if err != nil {
		return nil, err
	}
	for _, path := range paths {
		var inFile []Sequence
		data, err := os.ReadFile(path)
		if err == nil {
			data, err = yaml.YAMLToJSON(data)
		}
		if err == nil {
			err = json.Unmarshal(data, &inFile)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
		all = append(all, inFile...)
	}
	return all, nil
}

// Releases returns the releases that the sequence is for.
func (s *Sequence) Releases() []featuregates.Release {
	return slices.DeleteFunc(featuregates.Releases(), func(r featuregates.Release) bool { return r.String() < s.Since })
}

// A Reply is what came of a step.
type Reply struct {
	Status cases.Object // of a refusal
	Stored cases.Object // the object afterwards, in the step's version; nil if there is none
}

// Play sends the steps, each with its body complete, and returns their outcomes.
func (s *Sequence) Play(send func(Step) (Reply, error)) (outcomes []Outcome, err error) {
	var stored cases.Object
	for i, step := range s.Steps {
		step.APIVersion = cmp.Or(step.APIVersion, s.APIVersion)
		var reply Reply
		if step.Body, err = s.body(step, stored); err == nil {
			reply, err = send(step)
		}
		if err != nil {
			return nil, fmt.Errorf("%s, step %d: %w", s.Name, i+1, err)
		}
		outcomes = append(outcomes, outcomeOf(reply, stored))
		if reply.Status == nil {
			stored = reply.Stored
		}
	}
	return outcomes, nil
}

func (s *Sequence) body(step Step, stored cases.Object) (any, error) {
	if step.Set != nil && stored == nil {
		return nil, errors.New("no earlier step has stored an object to edit")
	} else if step.Set != nil {
		obj := runtime.DeepCopyJSON(stored)
		return obj, cases.Apply(obj, step.Set)
	}
	if step.Do != "create" && step.Do != "update" && step.Do != "apply" {
		return step.Body, nil
	}
	obj, meta := cases.Object{"apiVersion": step.APIVersion, "kind": s.Kind}, cases.Object{"name": s.Name}
	given, _ := step.Body.(cases.Object)
	givenMeta, _ := given["metadata"].(cases.Object)
	maps.Copy(obj, given)
	maps.Copy(meta, givenMeta)
	obj["metadata"] = meta
	return obj, nil
}
