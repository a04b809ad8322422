package sequences

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/internal/conformance/cases"
)

// An Outcome is the part of a reply that is the contract.
type Outcome struct {
	Refused any      `json:"refused,omitempty"` // the code
	Causes  []string `json:"causes,omitempty"`  // each one's type and field
	// Unchanged says that the write stored nothing new, not even a time.
	Unchanged bool `json:"unchanged,omitempty"`
	// Owners holds each entry of managedFields, by manager, operation, version and subresource.
	Owners map[string]any `json:"owners,omitempty"`
	// Object is the rest, without what names it and without what the server chose.
	Object cases.Object `json:"object,omitempty"`
}

func outcomeOf(reply Reply, before cases.Object) (o Outcome) {
	if reply.Status != nil {
		causes, _, _ := unstructured.NestedSlice(reply.Status, "details", "causes")
		for _, cause := range causes {
			if cause := cause.(cases.Object); cause["field"] != nil && cause["field"] != "" {
				o.Causes = append(o.Causes, fmt.Sprint(cause["reason"], " ", cause["field"]))
			}
		}
		slices.Sort(o.Causes)
		return Outcome{Refused: reply.Status["code"], Causes: slices.Compact(o.Causes)}
	}
	if reflect.DeepEqual(reply.Stored, before) {
		return Outcome{Unchanged: true}
	}
	o.Object, o.Owners = runtime.DeepCopyJSON(reply.Stored), map[string]any{}
	meta := o.Object["metadata"].(cases.Object)
	entries, _ := meta["managedFields"].([]any)
	for _, entry := range entries {
		entry := entry.(cases.Object)
		subresource, _ := entry["subresource"].(string)
		owner := fmt.Sprintln(entry["manager"], entry["operation"], entry["apiVersion"], subresource)
		o.Owners[strings.TrimSpace(owner)] = entry["fieldsV1"]
	}
	for _, name := range []string{"name", "namespace", "uid", "resourceVersion", "creationTimestamp", "managedFields"} {
		delete(meta, name)
	}
	delete(o.Object, "apiVersion")
	delete(o.Object, "kind")
	return o
}

// chosen matches a uid, and a time other than the sequences' own, which are in 2020.
var chosen = regexp.MustCompile(`"(\w{8}(-\w{4}){3}-\w{12}|20(2[1-9]|[3-9]\d)-\d\d-\d\dT[\d:.]+Z)"`)

// String returns the outcome as one line of JSON.
func (o Outcome) String() string {
	text, _ := json.Marshal(o) // it came from JSON
	return chosen.ReplaceAllString(string(text), `"chosen"`)
}

// A Record is the outcome of one step on some releases.
type Record struct {
	Sequence string          `json:"sequence"`
	Step     int             `json:"step"` // from 1
	Releases []string        `json:"releases"`
	Outcome  json.RawMessage `json:"outcome"`
}

func recordsPath(testdata string) string {
	return filepath.Join(testdata, "sequences", "answers.jsonl")
}

// LoadRecords reads what the real servers answered.
func LoadRecords(testdata string) (records []Record, err error) {
	data, err := os.ReadFile(recordsPath(testdata))
	for decoder := json.NewDecoder(bytes.NewReader(data)); err == nil && decoder.More(); {
		records = append(records, Record{})
		err = decoder.Decode(&records[len(records)-1])
	}
	return records, err
}

// SaveRecords is the inverse of [LoadRecords].
func SaveRecords(testdata string, records []Record) error {
	var data bytes.Buffer
	for _, record := range records {
		if err := json.NewEncoder(&data).Encode(record); err != nil {
			return err
		}
	}
	return os.WriteFile(recordsPath(testdata), data.Bytes(), 0o644)
}
