package conformance_test

import (
	"encoding/json"
	"errors"
	"slices"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/crd"
	"github.com/kubevet/kubevet/internal/conformance"
	"github.com/kubevet/kubevet/internal/conformance/sequences"
)

// TestSequences holds patches, apply and managedFields to the real servers' answers.
func TestSequences(t *testing.T) {
	records := must(sequences.LoadRecords(testdata))
	for _, sequence := range must(sequences.Load(testdata)) {
		t.Run(sequence.Name, func(t *testing.T) {
			t.Parallel()
			for _, release := range sequence.Releases() {
				outcomes, err := sequence.Play(newSequenceServer(sequence, release.String()).send)
				if err != nil {
					t.Fatal(release, err)
				}
				for step, outcome := range outcomes {
					i := slices.IndexFunc(records, func(r sequences.Record) bool {
						return r.Sequence == sequence.Name && r.Step == step+1 && slices.Contains(r.Releases, release.String())
					})
					if i < 0 {
						t.Fatalf("%s, step %d: not recorded; run hack/cmd/record-sequences", release, step+1)
					}
					if diff := cmp.Diff(recode[any](records[i].Outcome), recode[any](json.RawMessage(outcome.String()))); diff != "" {
						t.Fatalf("%s, step %d (-server +kubevet):\n%s", release, step+1, diff)
					}
				}
			}
		})
	}
}

// A sequenceServer stores one object. Its clock moves on with every write.
type sequenceServer struct {
	cluster *kubevet.Cluster
	now     time.Time
	stored  runtime.Object
}

func newSequenceServer(sequence sequences.Sequence, release string) *sequenceServer {
	s := &sequenceServer{now: time.Date(2030, 1, 1, 0, 0, 0, 0, time.UTC)}
	config := conformance.Config()
	config.Release, config.Clock = release, func() time.Time { return s.now }
	config.FeatureGates, config.RuntimeConfig = map[string]bool{"AllAlpha": true, "AllBeta": true}, map[string]bool{"api/all": true}
	s.cluster = must(kubevet.New(config))
	if sequence.Definition != nil {
		s.cluster = s.cluster.WithExtension(must(crd.New(&unstructured.Unstructured{Object: sequence.Definition})))
	}
	return s
}

func (s *sequenceServer) send(step sequences.Step) (sequences.Reply, error) {
	s.now = s.now.Add(time.Minute)
	result, err := s.write(step)
	if status, ok := errors.AsType[*apierrors.StatusError](err); ok {
		return sequences.Reply{Status: *recode[map[string]any](status.Status())}, nil
	} else if err != nil {
		return sequences.Reply{}, err
	}
	if s.stored = result.Object; result.Parent != nil {
		s.stored = result.Parent
	}
	return sequences.Reply{Stored: *recode[map[string]any](s.stored)}, nil
}

func (s *sequenceServer) write(step sequences.Step) (kubevet.Result, error) {
	opts := []kubevet.Option{kubevet.FieldManager(step.As), kubevet.Subresource(step.Subresource), kubevet.UnknownFields(kubevet.Strict)}
	if step.Force {
		opts = append(opts, kubevet.Force())
	}
	switch body, _ := step.Body.(map[string]any); {
	case step.Do == "create":
		return s.cluster.Create(&unstructured.Unstructured{Object: body}, opts...)
	case step.Do == "update":
		return s.cluster.Update(&unstructured.Unstructured{Object: body}, s.stored, opts...)
	case s.stored != nil && s.stored.GetObjectKind().GroupVersionKind().GroupVersion().String() != step.APIVersion:
		return s.cluster.Apply(&unstructured.Unstructured{Object: body}, s.stored, opts...) // only an apply changes version
	}
	return s.cluster.Patch(s.stored, sequences.PatchTypes[step.Do], must(json.Marshal(step.Body)), opts...)
}
