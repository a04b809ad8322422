package cases

import (
	"encoding/json"
	"fmt"
	"net/http"
	"reflect"
	"regexp"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
)

// An Answer is an answer of `kubevet review`, or a real server's in that format.
type Answer struct {
	Code     int      `json:"code"`
	Plugin   string   `json:"plugin"`
	Errors   []Cause  `json:"errors"`
	Message  string   `json:"message"`
	Warnings []string `json:"warnings"`
	Object   Object   `json:"object"`
	// Fault says that kubevet itself failed on the request.
	Fault bool `json:"fault,omitempty"`
}

// A Cause is one reason why an object is invalid.
type Cause struct {
	Type   string `json:"type"`
	Field  string `json:"field"`
	Detail string `json:"detail"`
	Rule   string `json:"rule"` // a real server gives none
}

// An Outcome is the part of an answer that is the contract. It has no message texts but for phrases.
type Outcome struct {
	Code int `json:"code"`
	// Plugin is the admission plugin that refused.
	Plugin string `json:"plugin,omitempty"`
	// Errors holds each error's type and path, such as "Invalid spec.type".
	Errors []string `json:"errors,omitempty"`
	// Phrases holds each error's path with the words in it that clients look for,
	// such as "spec.selector: field is immutable".
	Phrases []string `json:"phrases,omitempty"`
	// Warnings holds each warning's path, or "" for one that has none.
	Warnings []string `json:"warnings,omitempty"`
	// Stored turns the object that was sent into the one that came back.
	Stored Edits `json:"stored,omitempty"`
}

// chosen stands in a recorded object for a value that the server chose.
const chosen = "<any>"

var warningPath = regexp.MustCompile(`^([a-z]\w*(?:[.\[]\S*)?): `)

// phrase matches what clients look for in an error. Flux, for one, replaces an object that "is immutable".
var phrase = regexp.MustCompile(`(field )?is immutable|no new finalizers can be added`)

// Outcome reduces the answer to a request that sent the given object.
func (a *Answer) Outcome(sent Object) Outcome {
	outcome := Outcome{Code: a.Code, Plugin: a.Plugin}
	for _, err := range a.Errors {
		outcome.Errors = append(outcome.Errors, strings.TrimPrefix(err.Type, "FieldValue")+" "+err.Field)
		if words := phrase.FindString(err.Detail); words != "" {
			outcome.Phrases = append(outcome.Phrases, err.Field+": "+words)
		}
	}
	slices.Sort(outcome.Phrases)
	outcome.Phrases = slices.Compact(outcome.Phrases)
	slices.Sort(outcome.Errors)
	outcome.Errors = slices.Compact(outcome.Errors)
	for _, warning := range a.Warnings {
		path := ""
		if match := warningPath.FindStringSubmatch(warning); match != nil && match[1] != "tls" {
			path = match[1]
		}
		outcome.Warnings = append(outcome.Warnings, path)
	}
	slices.Sort(outcome.Warnings)
	if a.Object != nil && sent != nil {
		outcome.Stored = Edits{}
		diff(outcome.Stored, "", sent, a.Object)
	}
	return outcome
}

// Allowed reports whether the write was accepted.
func (o *Outcome) Allowed() bool { return o.Code < http.StatusMultipleChoices }

// Mismatches says how an answer to the same request differs from the outcome.
func (o *Outcome) Mismatches(sent Object, answer *Answer) []string {
	got := answer.Outcome(sent)
	switch {
	case o.Code == http.StatusInternalServerError && o.Plugin == "" && !got.Allowed(): // a server may crash; any refusal will do
		return nil
	case o.Code != got.Code:
		return []string{fmt.Sprintf("want code %d %q, got %d %v%s", o.Code, o.Errors, got.Code, answer.Errors, answer.Message)}
	case o.Plugin != got.Plugin:
		return []string{fmt.Sprintf("want plugin %q, got %q: %v%s", o.Plugin, got.Plugin, answer.Errors, answer.Message)}
	case !o.Allowed():
		if missing, extra := without(o.Errors, got.Errors), without(got.Errors, o.Errors); o.Errors != nil && len(missing)+len(extra) > 0 {
			return []string{fmt.Sprintf("errors: missing %q, extra %q", missing, extra)}
		}
		if o.Errors != nil && !slices.Equal(o.Phrases, got.Phrases) {
			return []string{fmt.Sprintf("phrases: want %q, got %q", o.Phrases, got.Phrases)}
		}
		return nil
	}
	want := runtime.DeepCopyJSON(sent)
	if err := Apply(want, o.Stored); err != nil {
		return []string{err.Error()}
	}
	var found []string
	if sent != nil { // a delete sends none
		found = differences("", want, answer.Object)
	}
	if !warningsMatch(o.Warnings, got.Warnings) {
		found = append(found, fmt.Sprintf("warnings: want paths %q, got %q", o.Warnings, answer.Warnings))
	}
	return found
}

// warningsMatch lets a warning that has no path stand for one with any path.
func warningsMatch(want, got []string) bool {
	paths := without(want, []string{""})
	pathless, others := len(want)-len(paths), slices.Compact(without(got, paths))
	lacksPathless := pathless > 0 && len(others) == 0 && len(got) < len(want)
	return len(without(paths, got)) == 0 && len(others) <= pathless && !lacksPathless
}

func without(list, unwanted []string) []string {
	return slices.DeleteFunc(slices.Clone(list), func(s string) bool { return slices.Contains(unwanted, s) })
}

// differences takes an absent field, a null and an empty list to be the same.
func differences(path string, want, got any) (found []string) {
	wantFields, _ := want.(Object)
	gotFields, _ := got.(Object)
	wantList, isList := want.([]any)
	gotList, _ := got.([]any)
	for len(wantList) > len(gotList) && wantList[len(wantList)-1] == chosen {
		wantList = wantList[:len(wantList)-1]
	}
	switch {
	case want == chosen, want == nil && gotList != nil && len(gotList) == 0:
	case path == "metadata.resourceVersion", path == "metadata.managedFields":
	case wantFields != nil && gotFields != nil, path == "status" && len(wantFields)+len(gotFields) == 0:
		for _, key := range keys(wantFields, gotFields) {
			found = append(found, differences(child(path, key), wantFields[key], gotFields[key])...)
		}
	case isList && len(wantList) == len(gotList):
		for i := range wantList {
			found = append(found, differences(fmt.Sprintf("%s[%d]", path, i), wantList[i], gotList[i])...)
		}
	case !reflect.DeepEqual(want, got):
		wantText, _ := json.Marshal(want)
		gotText, _ := json.Marshal(got)
		found = append(found, fmt.Sprintf("%s: want %.200s, got %.200s", path, wantText, gotText))
	}
	return found
}
