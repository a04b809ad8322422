// Command record asks the real servers about the cases in testdata/cases that are
// new or changed, and writes their answers, without message texts, to testdata/answers.
//
//	go run ./cmd/record [TOPIC...]
package main

import (
	"bytes"
	"cmp"
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"

	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/kubevet/kubevet/internal/conformance/cases"
)

var (
	testdata = flag.String("testdata", "../testdata", "the folder that holds cases and answers")
	asker    = flag.String("ask", "go run ./cmd/ask", "the command that puts review requests to a real server")
	explain  = flag.String("explain", "", "ask again about the cases whose names match this regular expression, and print the servers' texts")
)

// A question is one case, put to one cluster.
type question struct {
	request   cases.Request
	cluster   cases.Cluster
	recording *cases.Recording
	answer    cases.Answer
}

func main() {
	log.SetFlags(0)
	flag.Parse()
	if err := run(flag.Args()); err != nil {
		log.Fatal("record: ", err)
	}
}

func run(topics []string) error {
	again, err := regexp.Compile(*explain)
	if err == nil && len(topics) == 0 {
		topics, err = cases.Topics(*testdata)
	}
	if err != nil {
		return err
	}
	explained := func(name string) bool { return *explain != "" && again.MatchString(name) }

	var questions []*question
	recordings := map[string][]*cases.Recording{}
	for _, topic := range topics {
		all, err := cases.Load(*testdata, topic)
		if err != nil {
			return err
		}
		known, err := cases.LoadRecordings(*testdata, topic)
		if err != nil {
			return err
		}
		for _, c := range all {
			recording := known[c.Name]
			if recording == nil || recording.Digest != c.Digest() || explained(c.Name) {
				recording = &cases.Recording{Case: c.Name, Digest: c.Digest()}
				for _, cluster := range c.Clusters {
					questions = append(questions, &question{request: c.Request(cluster), cluster: cluster, recording: recording})
				}
			}
			recordings[topic] = append(recordings[topic], recording)
		}
	}

	if err := ask(slices.Clone(questions)); err != nil {
		return err
	}
	for _, q := range questions {
		q.recording.Add(q.cluster, q.answer.Outcome(q.request.Object))
	}
	for _, topic := range topics {
		if err := cases.SaveRecordings(*testdata, topic, recordings[topic]); err != nil {
			return err
		}
	}
	log.Printf("recorded %d answers", len(questions))
	printTexts(slices.DeleteFunc(questions, func(q *question) bool { return !explained(q.recording.Case) }))
	return nil
}

// ask fills in the answers, starting each server once.
func ask(questions []*question) error {
	if len(questions) == 0 {
		return nil
	}
	slices.SortStableFunc(questions, func(a, b *question) int {
		x, y := &a.request, &b.request
		return cmp.Or(cmp.Compare(x.Release, y.Release), cmp.Compare(x.FeatureGates, y.FeatureGates), cmp.Compare(x.RuntimeConfig, y.RuntimeConfig))
	})
	var in bytes.Buffer
	for _, q := range questions {
		if err := json.NewEncoder(&in).Encode(q.request); err != nil {
			return err
		}
	}
	cmd := exec.Command("sh", "-c", *asker)
	cmd.Stdin, cmd.Stderr = &in, os.Stderr
	out, err := cmd.Output()
	if err != nil {
		return fmt.Errorf("%s: %w", *asker, err)
	}
	lines := slices.Collect(bytes.Lines(out))
	if len(lines) != len(questions) {
		return fmt.Errorf("%d requests got %d answers", len(questions), len(lines))
	}
	for i, q := range questions {
		if err := utiljson.Unmarshal(lines[i], &struct {
			Want *cases.Answer `json:"want"`
		}{&q.answer}); err != nil {
			return err
		}
		if q.answer.Code > http.StatusInternalServerError {
			return fmt.Errorf("case %q got no answer from %s %s: %s", q.recording.Case, q.cluster.Release, q.cluster.Setting, q.answer.Message)
		}
	}
	return nil
}

// printTexts shows one full answer for each different outcome of a case.
func printTexts(questions []*question) {
	shown := map[*cases.Outcome]bool{}
	for _, q := range questions {
		for i := range q.recording.Answers {
			recorded := &q.recording.Answers[i]
			if &recorded.Outcome != q.recording.Of(q.cluster) || shown[&recorded.Outcome] {
				continue
			}
			shown[&recorded.Outcome] = true
			on := strings.ReplaceAll(fmt.Sprint(recorded.On)[len("map"):], "1.", "")
			if len(q.recording.Answers) == 1 {
				on = "everywhere"
			}
			fmt.Printf("%s: %d %s %s\n", q.recording.Case, q.answer.Code, on, q.answer.Message)
			for _, err := range q.answer.Errors {
				fmt.Printf("    %s: %.200s\n", err.Field, err.Detail)
			}
			for _, warning := range q.answer.Warnings {
				fmt.Printf("    warning %.200s\n", warning)
			}
		}
	}
}
