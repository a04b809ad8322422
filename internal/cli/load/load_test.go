package load_test

import (
	"strings"
	"testing"

	"github.com/kubevet/kubevet/internal/cli/input"
	"github.com/kubevet/kubevet/internal/cli/load"
	"github.com/kubevet/kubevet/internal/cli/report"
)

// findings returns those of a stream, with one more for each object.
func findings(text string) (all []report.Finding) {
	files := &input.Set{Paths: []string{"-"}, Stdin: strings.NewReader(text)}
	defer files.Close()
	for e := range load.Each(files, load.Options{ShowSource: true}, func(e *load.Entry) bool {
		e.Note(report.Error, "test", "kind", "look here")
		return true
	}) {
		all = append(all, e.Findings...)
	}
	return all
}

func TestShowsNothingOfASecret(t *testing.T) {
	const secret = "{apiVersion: v1, kind: Secret, stringData: {password: hunter2}}"
	for text, shown := range map[string]bool{
		secret: false,
		strings.Replace(secret, "hunter2", "*hunter2", 1):                                    false,
		"{apiVersion: v1, kind: List, items: [{apiVersion: v1, kind: Pod}, " + secret + "]}": false,
		"{apiVersion: v1, kind: Pod, spec: {imagePullSecrets: [{name: hunter2}]}}":           true,
	} {
		all := findings(text)
		if len(all) == 0 {
			t.Errorf("%s: no finding", text)
		}
		for _, f := range all {
			if strings.Contains(f.Source+f.Message, "hunter2") != shown {
				t.Errorf("%s: got %+v", text, f)
			}
		}
	}
}

func TestNamesOldLineEndings(t *testing.T) {
	if all := findings("apiVersion: v1\rkind: Pod\r---\rapiVersion: v1\rkind: Pod\r"); !strings.Contains(all[0].Message, "end in CR alone") {
		t.Errorf("got %+v", all)
	}
}
