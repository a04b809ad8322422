package review_test

import (
	"bufio"
	"errors"
	"io"
	"strings"
	"testing"

	apitypes "k8s.io/apimachinery/pkg/types"

	"github.com/kubevet/kubevet/internal/review"
)

const object = `"object": {"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "web"}}`

func TestEachLineGetsItsAnswer(t *testing.T) {
	var reviewer review.Reviewer
	reviewer.Config.NewUID = func() apitypes.UID { panic("no uid") }
	var in, out strings.Builder
	cases := []struct{ line, want string }{
		{`{` + object + `}`, `"code":500,"message":"kubevet failed on this request`},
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
