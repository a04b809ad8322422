package policy

import (
	"encoding/json"
	"slices"
	"strings"

	"k8s.io/apiserver/pkg/admission/plugin/policy/validating"

	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/featuregates"
)

const (
	failuresKey        = "validation.policy.admission.k8s.io/validation_failure"
	maxAuditedFailures = 50
	maxAnnotationBytes = 10 << 10
)

// An audit gathers what validating policies have for the audit log.
type audit struct {
	failures    []validating.ValidationFailureValue
	annotations map[string][]string
}

// annotate adds a value to those that a policy's other bindings and params have for a key.
func (a *audit) annotate(key, value string) {
	if a.annotations == nil {
		a.annotations = map[string][]string{}
	}
	if value = value[:min(len(value), maxAnnotationBytes)]; !slices.Contains(a.annotations[key], value) {
		a.annotations[key] = append(a.annotations[key], value)
	}
}

func (a *audit) publish(request *admission.Attributes) {
	for key, values := range a.annotations {
		request.Audit(key, strings.Join(values, ", "))
	}
	if len(a.failures) == 0 {
		return
	}
	most := 1 // the annotation was written for the first failure, and could not be changed
	if request.Since(featuregates.V1_37) {
		most = maxAuditedFailures
	}
	text, _ := json.Marshal(a.failures[:min(len(a.failures), most)]) // it holds only strings and numbers
	request.Audit(failuresKey, string(text))
}
