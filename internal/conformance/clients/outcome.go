package clients

import (
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
)

// refusal gives a status error's code, reason and causes, but none of its texts.
func refusal(err error) (string, error) {
	refused, ok := err.(*apierrors.StatusError) //nolint:errorlint // a real client does not wrap it
	if !ok {
		return "", err
	}
	status := refused.Status()
	var causes []string
	if status.Details != nil {
		for _, cause := range status.Details.Causes {
			if cause.Type != metav1.CauseTypeUnexpectedServerResponse { // the client's note of an answer in plain text
				causes = append(causes, strings.TrimSpace(string(cause.Type)+" "+cause.Field))
			}
		}
	}
	slices.Sort(causes)
	return fmt.Sprintf("%d %s %q", status.Code, status.Reason, slices.Compact(causes)), nil
}

func names(list metav1.ListInterface) (string, error) {
	var names []string
	err := meta.EachListItem(list.(runtime.Object), func(item runtime.Object) error {
		names = append(names, item.(metav1.Object).GetName())
		return nil
	})
	if list.GetContinue() != "" {
		names = append(names, "...")
	}
	if content, ok := list.(runtime.Unstructured); ok && !strings.HasSuffix(content.GetObjectKind().GroupVersionKind().Kind, "List") {
		return fmt.Sprint(content.GetObjectKind().GroupVersionKind().Kind, names), err
	}
	return fmt.Sprint(names), err
}

// masks numbers the values that a server chooses in the order in which they turn
// up, so that the lines still show which of them are the same.
type masks struct {
	script string
	seen   map[string][]string
}

func newMasks(script string) *masks { return &masks{script, map[string][]string{}} }

func (m *masks) number(class, value string) int {
	if !slices.Contains(m.seen[class], value) {
		m.seen[class] = append(m.seen[class], value)
	}
	return slices.Index(m.seen[class], value) + 1
}

var (
	timePattern = regexp.MustCompile(`\d{4}-\d\d-\d\dT[\d:.]+Z`)
	uidPattern  = regexp.MustCompile(`[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}`)
	// allocated matches only values from the right ranges.
	allocated = map[string]*regexp.Regexp{
		"ipv4": regexp.MustCompile(`\b10\.96\.\d+\.\d+\b`),
		"ipv6": regexp.MustCompile(`\bfd00:10:96::[0-9a-f]*`),
		"port": regexp.MustCompile(`\b3[0-2]\d{3}\b`),
	}
)

// object takes over obj. Of its managedFields it keeps who they are of.
func (m *masks) object(obj *unstructured.Unstructured) (string, error) {
	var managers []string
	for _, entry := range obj.GetManagedFields() {
		managers = append(managers, strings.TrimSpace(fmt.Sprint(entry.Manager, " ", entry.Operation, " ", entry.Subresource)))
	}
	slices.Sort(managers)
	obj.SetManagedFields(nil)
	uid := string(obj.GetUID())
	if version := obj.GetResourceVersion(); version != "" {
		obj.SetResourceVersion(fmt.Sprint("version-", m.number(uid, version)))
	}
	if prefix := obj.GetGenerateName(); prefix != "" {
		obj.SetName(prefix + strings.Repeat("?", len(obj.GetName())-len(prefix)))
	}
	data, err := json.Marshal(obj.Object)
	line := timePattern.ReplaceAllString(string(data), "time")
	line = uidPattern.ReplaceAllStringFunc(line, func(uid string) string { return fmt.Sprint("uid-", m.number("uid", uid)) })
	for class, pattern := range allocated {
		line = pattern.ReplaceAllStringFunc(line, func(value string) string {
			if regexp.MustCompile(`\b` + regexp.QuoteMeta(value) + `\b`).MatchString(m.script) {
				return value // the script chose it
			}
			return fmt.Sprint(class, "-", m.number(uid+class, value))
		})
	}
	return fmt.Sprintf("%s by %q", line, managers), err
}
