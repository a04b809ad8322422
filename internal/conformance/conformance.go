// Package conformance holds kubevet to the recorded answers of real servers.
// Its tests replay them and need no server. The subpackages read the recordings,
// and the programs in hack/cmd make them. docs/conformance.md gives the results.
package conformance

import (
	"bytes"
	"encoding/json"

	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/internal/cli/review"
	"github.com/kubevet/kubevet/internal/conformance/cases"
)

// Config returns the settings that the real servers run with.
func Config() kubevet.Config {
	return kubevet.Config{ServiceRanges: []string{"10.96.0.0/16", "fd00:10:96::/112"}}
}

// reviewer is shared because it builds each release's cluster only once.
var reviewer = &review.Reviewer{Config: Config()}

// Answer returns kubevet's answer to a request. Both travel as text, as they do
// through `kubevet review`, so that decoding and encoding are compared too.
func Answer(request cases.Request) (*cases.Answer, error) {
	if request.Plugins != "" {
		return answerWithPlugins(request)
	}
	text, err := json.Marshal(request)
	if err != nil {
		return nil, err
	}
	var line bytes.Buffer
	if err := reviewer.Run(bytes.NewReader(text), &line); err != nil {
		return nil, err
	}
	answer := new(cases.Answer)
	return answer, utiljson.Unmarshal(line.Bytes(), answer)
}
