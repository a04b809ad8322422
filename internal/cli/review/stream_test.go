package review_test

import (
	"bufio"
	"errors"
	"io"
	"strings"
	"testing"

	apitypes "k8s.io/apimachinery/pkg/types"

	"github.com/kubevet/kubevet/internal/cli/review"
)

const object = `"object": {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "web"}}`

func TestEachLineGetsItsAnswer(t *testing.T) {
	var reviewer review.Reviewer
	reviewer.Config.NewUID = func() apitypes.UID { panic("no uid") }
	var in, out strings.Builder
	cases := []struct{ line, want string }{
		{`{` + object + `}`, `which is a bug to report: no uid","fault":true`},
		{`{"object":`, `not a request in JSON`},
		{`[]`, `the line is a JSON array`},
		{`{"release": 1.34}`, `\"release\" has to be a string`},
		{`{"object": "web"}`, `\"object\" cannot be a JSON string`},
		{`{"patchType": "merge", ` + object + `}`, `needs \"operation\": \"PATCH\"`},
	}
	for _, c := range cases {
		in.WriteString(c.line + "\r\n\n")
	}
	if err := reviewer.Run(strings.NewReader(in.String()), &out); err != nil {
		t.Fatal(err)
	}
	answers := bufio.NewScanner(strings.NewReader(out.String()))
	for _, c := range cases {
		if answers.Scan(); !strings.Contains(answers.Text(), c.want) {
			t.Errorf("%s: got %s, want %s", c.line, answers.Text(), c.want)
		}
	}
}

// waiting is a caller that sends no more until it has an answer.
type waiting struct{ out *strings.Builder }

func (w waiting) Read([]byte) (int, error) {
	if w.out.Len() == 0 {
		return 0, errors.New("read on before answering")
	}
	return 0, io.EOF
}

func TestAnswersBeforeItWaits(t *testing.T) {
	for _, after := range []string{"", "\n", `{"obj`} {
		var out strings.Builder
		in := io.MultiReader(strings.NewReader("{"+object+"}\n"+after), waiting{&out})
		if err := new(review.Reviewer).Run(in, &out); err != nil {
			t.Errorf("with %q after the request: %v", after, err)
		}
	}
}

func TestALinePastALimitIsRefusedAndTheRunGoesOn(t *testing.T) {
	list := func(item string, count int) string { return "[" + strings.Repeat(item+",", count) + item + "]" }
	for line, want := range map[string]string{
		strings.Repeat(" ", 17<<20) + "{}":                              "16 MiB",
		`{"oldObject": ` + strings.Repeat("[", 1000):                    "1000 levels",
		`{"definitions": ` + list("{}", 50_000) + "}":                   "50000 lists",
		`{"object": {"a": ` + list("null", 50_000) + "}}":               "50000 lists",
		`{"patch": ` + list("1", 200_001) + "}":                         "200000 values",
		"{" + strings.Repeat(`"":0,`, 2_000_000) + `"object":{}}`:       "2000000 values",
		`{"definitions": ` + list(`{"rule": "true"}`, 5000) + "}":       "5000 validation rules",
		`{"featureGates": "` + strings.Repeat("A=true,", 10_000) + `"}`: "64 KiB",
	} {
		var out strings.Builder
		err := new(review.Reviewer).Run(strings.NewReader(line+"\n{"+object+"}"), &out)
		refusal, next, _ := strings.Cut(out.String(), "\n")
		if err != nil || !strings.Contains(refusal, `"code":413`) || !strings.Contains(refusal, want) || !strings.Contains(next, `"code":201`) {
			t.Errorf("want the limit of %s, got %s (%v)", want, &out, err)
		}
	}
}

func TestPunctuationInAStringCountsForNoLimit(t *testing.T) {
	var out strings.Builder
	line := `{"id": "\"` + strings.Repeat("[{,", 200_000) + `", ` + object + `}`
	if err := new(review.Reviewer).Run(strings.NewReader(line), &out); err != nil || !strings.Contains(out.String(), `"code":201`) {
		t.Errorf("got %s (%v)", &out, err)
	}
}

func TestAnswersSpellOutControlCharacters(t *testing.T) {
	var out strings.Builder
	if err := new(review.Reviewer).Run(strings.NewReader(`{"operation": "é\u009b", `+object+`}`+"\n{"+strings.Replace(object, `"web"`, `"web", "annotations": {"a": "é\u202e"}`, 1)+"}"), &out); err != nil {
		t.Fatal(err)
	}
	if strings.ContainsAny(out.String(), "\u009b\u202e") || !strings.Contains(out.String(), `"é\u202e"`) {
		t.Errorf("got %q", &out)
	}
}

func TestAnAnswerSaysHowManyErrorsItLeavesOut(t *testing.T) {
	var out strings.Builder
	line := `{"object": {"apiVersion": "v1", "kind": "Pod", "metadata": {"name": "web"}, "spec": {"containers": [{}` + strings.Repeat(",{}", 5999) + `]}}}`
	err := new(review.Reviewer).Run(strings.NewReader(line), &out)
	if got := strings.Count(out.String(), `"field":`); err != nil || got != 10_000 || !strings.Contains(out.String(), "there are 17999 errors") {
		t.Errorf("got %d errors (%v), and the answer ends in %s", got, err, out.String()[max(out.Len()-200, 0):])
	}
}

func TestARepeatedKeyHidesNoHugeQuantity(t *testing.T) {
	var out strings.Builder
	line := `{"operation": "PATCH", "patchType": "merge", "object": {}, "oldObject": {"apiVersion": "v1", "kind": "ResourceQuota",
		"metadata": {"name": "q"}, "spec": {"hard": {"cpu": "1e-999999999", "cpu": "1"}}}}`
	if err := new(review.Reviewer).Run(strings.NewReader(strings.ReplaceAll(line, "\n", "")), &out); err != nil || !strings.Contains(out.String(), `"code":200`) {
		t.Errorf("got %s (%v)", &out, err)
	}
}
