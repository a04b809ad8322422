package cases

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	utiljson "k8s.io/apimachinery/pkg/util/json"
)

// A Recording holds what the real servers made of one case.
type Recording struct {
	Case    string     `json:"case"`
	Digest  string     `json:"digest"`
	Answers []Recorded `json:"answers"`
}

// Recorded is an outcome, and the clusters that gave it.
type Recorded struct {
	// On maps a setting to its releases, with spaces between them.
	On map[string]string `json:"on"`
	Outcome
}

// Add notes one cluster's outcome.
func (r *Recording) Add(cluster Cluster, outcome Outcome) {
	i := slices.IndexFunc(r.Answers, func(a Recorded) bool { return reflect.DeepEqual(a.Outcome, outcome) })
	if i < 0 {
		i, r.Answers = len(r.Answers), append(r.Answers, Recorded{map[string]string{}, outcome})
	}
	on := r.Answers[i].On
	on[cluster.Setting] = strings.TrimSpace(on[cluster.Setting] + " " + cluster.Release)
}

// Of returns one cluster's outcome, or nil.
func (r *Recording) Of(cluster Cluster) *Outcome {
	for i := range r.Answers {
		if slices.Contains(strings.Fields(r.Answers[i].On[cluster.Setting]), cluster.Release) {
			return &r.Answers[i].Outcome
		}
	}
	return nil
}

func answersPath(testdata, topic string) string {
	return filepath.Join(testdata, "answers", topic+".jsonl")
}

// LoadRecordings reads a topic's recordings, by the name of their case.
func LoadRecordings(testdata, topic string) (map[string]*Recording, error) {
	data, err := os.ReadFile(answersPath(testdata, topic))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	recordings := map[string]*Recording{}
	for line := range bytes.Lines(data) {
		var recording Recording
		if err := utiljson.Unmarshal(line, &recording); err != nil {
			return nil, fmt.Errorf("the answers of %s: %w", topic, err)
		}
		recordings[recording.Case] = &recording
	}
	return recordings, nil
}

// SaveRecordings replaces a topic's recordings.
func SaveRecordings(testdata, topic string, recordings []*Recording) error {
	var data bytes.Buffer
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false)
	for _, recording := range recordings {
		if err := encoder.Encode(recording); err != nil {
			return err
		}
	}
	return os.WriteFile(answersPath(testdata, topic), data.Bytes(), 0o644)
}
