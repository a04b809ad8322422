package policy

import (
	"context"
	"strings"

	"github.com/google/cel-go/common/types"
	admissionv1 "k8s.io/api/admission/v1"
	corev1 "k8s.io/api/core/v1"
	serveradmission "k8s.io/apiserver/pkg/admission"
	admissioncel "k8s.io/apiserver/pkg/admission/plugin/cel"
	celconfig "k8s.io/apiserver/pkg/apis/cel"
)

// A messageEvaluator runs message expressions, by the index of their validations.
// It holds back the results that the validator would log before it ignores them.
type messageEvaluator []admissioncel.CompilationResult

func (m messageEvaluator) CompilationErrors() []error {
	return admissioncel.NewCondition(m).CompilationErrors()
}

func (m messageEvaluator) ForInput(ctx context.Context, attributes *serveradmission.VersionedAttributes, request *admissionv1.AdmissionRequest,
	bindings admissioncel.OptionalVariableBindings, namespace *corev1.Namespace, budget int64,
) ([]admissioncel.EvaluationResult, int64, error) {
	if len(m) == 0 { // the library would first wrap all the inputs
		return nil, budget, nil
	}
	results, budget, err := admissioncel.NewCondition(m).ForInput(ctx, attributes, request, bindings, namespace, budget)
	for i, result := range results {
		value, _ := result.EvalResult.(types.String)
		if text := strings.TrimSpace(string(value)); text == "" || len(text) > celconfig.MaxEvaluatedMessageExpressionSizeBytes || strings.Contains(text, "\n") {
			results[i] = admissioncel.EvaluationResult{}
		}
	}
	return results, budget, err
}
