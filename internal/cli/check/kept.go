package check

import (
	"encoding/json"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/kubevet/kubevet/internal/cli/load"
)

// toJSON returns an object in the form in which it is kept for later, which is
// far smaller than its maps.
func toJSON(e *load.Entry) []byte {
	data, _ := json.Marshal(e.Content) // it holds only JSON's types
	return data
}

// fromJSON returns a new copy of what toJSON kept.
func fromJSON(data []byte) *unstructured.Unstructured {
	obj := &unstructured.Unstructured{}
	_ = utiljson.Unmarshal(data, &obj.Object) // toJSON wrote it
	return obj
}
