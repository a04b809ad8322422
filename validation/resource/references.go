package resource

import (
	"strings"

	resourcev1 "k8s.io/api/resource/v1"

	. "github.com/kubevet/kubevet/validation"
)

// requestNames holds what a claim's constraints, configuration and allocation
// may refer to: "request", and "request/alternative".
type requestNames struct{ known Seen[requestName] }

type requestName struct{ request, alternative string }

func (n *requestNames) collect(requests []resourcev1.DeviceRequest) {
	for i := range requests {
		request := &requests[i]
		n.known.Add(requestName{request: request.Name})
		for j := range request.FirstAvailable {
			n.known.Add(requestName{request.Name, request.FirstAvailable[j].Name})
		}
	}
}

func (n *requestNames) check(c Cursor, reference string) {
	request, alternative, nested := strings.Cut(reference, "/")
	if !n.known.Has(requestName{request, alternative}) {
		c.Invalid("resourceClaim.requestReference", reference, `has to name a request of the claim, or one of its alternatives as "request/alternative"`)
	} else if Is(c, request, DNSLabel) && nested {
		Is(c, alternative, DNSLabel)
	}
}

func (n *requestNames) checkAll(c Cursor, references []string) {
	if !fits(marked(c), len(references), resourcev1.DeviceRequestsMaxSize) {
		return
	}
	var seen Seen[string]
	for i, reference := range references {
		n.check(c.Index(i), reference)
		seen.Unique(marked(c.Index(i)), reference)
	}
}
