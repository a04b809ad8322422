package kubevet

import (
	"encoding/json"
	"net/http"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	kjson "sigs.k8s.io/json"

	"github.com/kubevet/kubevet/types"
)

// decode returns a typed copy of obj, without the fields that the release does not have.
func (c *Cluster) decode(version *types.Kind, obj runtime.Object, unknown FieldValidation, result *Result) (runtime.Object, error) {
	content, ok := obj.(runtime.Unstructured)
	if !ok {
		return obj.DeepCopyObject(), nil
	}
	typed := version.New()
	var unknownFields []error
	data, err := json.Marshal(content.UnstructuredContent())
	if err == nil {
		unknownFields, err = kjson.UnmarshalStrict(data, typed)
	}
	for _, problem := range unknownFields {
		switch unknown {
		case Strict:
			err = problem
		case Warn:
			result.Warnings = append(result.Warnings, Warning{Rule: "decode.unknownField", Message: problem.Error()})
		}
	}
	if err != nil {
		return nil, refusal(http.StatusBadRequest, metav1.StatusReasonBadRequest, "decode.type", "", nil, "%v", err)
	}
	return typed, nil
}
