package conformance_test

import (
	"encoding/json"
	"os"
	"slices"
	"strings"
	"testing"

	utiljson "k8s.io/apimachinery/pkg/util/json"
	"sigs.k8s.io/yaml"

	"github.com/kubevet/kubevet/internal/conformance"
	"github.com/kubevet/kubevet/internal/conformance/cases"
)

const testdata = "../../testdata"

// TestRecorded holds every case in testdata/cases to the real servers' answers.
func TestRecorded(t *testing.T) {
	known := knownDifferences(t)
	for _, topic := range must(cases.Topics(testdata)) {
		t.Run(topic, func(t *testing.T) {
			t.Parallel()
			all, err := cases.Load(testdata, topic)
			if err != nil {
				t.Fatal(err)
			}
			recordings := must(cases.LoadRecordings(testdata, topic))
			for _, c := range all {
				recording := recordings[c.Name]
				if recording == nil || recording.Digest != c.Digest() {
					t.Errorf("%s: not recorded as it stands; run hack/cmd/record", c.Name)
					continue
				}
				found := mismatches(c, recording)
				if listed := slices.Contains(known, topic+"/"+c.Name); listed && found == "" {
					t.Errorf("%s: agrees with the server, yet is listed as a known difference", c.Name)
				} else if !listed && found != "" {
					t.Errorf("%s:%s", c.Name, found)
				}
			}
		})
	}
}

// mismatches describes each different mismatch once, with the clusters that show it.
func mismatches(c *cases.Case, recording *cases.Recording) string {
	var texts []string
	clusters := map[string][]string{}
	for _, cluster := range c.Clusters {
		request := c.Request(cluster)
		answer := must(conformance.Answer(request))
		found := recording.Of(cluster).Mismatches(request.Object, answer)
		if slices.ContainsFunc(answer.Errors, func(err cases.Cause) bool { return err.Rule == "" }) {
			found = append(found, "an error has no rule id")
		}
		if text := strings.Join(found, "; "); text != "" {
			if clusters[text] == nil {
				texts = append(texts, text)
			}
			clusters[text] = append(clusters[text], cluster.Release+"/"+cluster.Setting)
		}
	}
	var b strings.Builder
	for _, text := range texts {
		on := strings.Join(clusters[text], " ")
		if len(clusters[text]) == len(c.Clusters) {
			on = "every cluster"
		}
		b.WriteString("\n" + text + " (on " + on + ")")
	}
	return b.String()
}

func knownDifferences(t *testing.T) (names []string) {
	var list []struct {
		Cause string   `json:"cause"`
		Cases []string `json:"cases"`
	}
	if err := yaml.UnmarshalStrict(must(os.ReadFile(testdata+"/known-differences.yaml")), &list); err != nil {
		t.Fatal(err)
	}
	for _, difference := range list {
		names = append(names, difference.Cases...)
	}
	return names
}

// recode passes a value through JSON.
func recode[T any](from any) *T {
	to := new(T)
	if err := utiljson.Unmarshal(must(json.Marshal(from)), to); err != nil {
		panic(err)
	}
	return to
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
