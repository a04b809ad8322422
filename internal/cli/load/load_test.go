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
	for e := range load.Each(files, load.Options{}, func(e *load.Entry) bool {
		e.Note(report.Error, "test", "kind", "look here")
		return true
	}) {
		all = append(all, e.Findings...)
	}
	return all
}

func TestNamesOldLineEndings(t *testing.T) {
	if all := findings("apiVersion: v1\rkind: Pod\r---\rapiVersion: v1\rkind: Pod\r"); !strings.Contains(all[0].Message, "end in CR alone") {
		t.Errorf("got %+v", all)
	}
}
