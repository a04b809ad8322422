package custom

import (
	"math"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	. "github.com/kubevet/kubevet/validation"
)

// The paths of these errors are the definition's, leading dot included.

func (v *version) checkScaleSpec(c Cursor, obj *resource) {
	if v.has("scale") {
		checkReplicas(c, obj, v.source.Subresources.Scale.SpecReplicasPath)
	}
}

func (v *version) checkScaleStatus(c Cursor, obj *resource) {
	if !v.has("scale") {
		return
	}
	scale := v.source.Subresources.Scale
	checkReplicas(c, obj, scale.StatusReplicasPath)
	if path := scale.LabelSelectorPath; path != nil {
		if _, _, err := unstructured.NestedString(obj.Body, steps(*path)...); err != nil {
			c.Field(*path).Invalid("customResource.scale", Omitted, "is the selector of the scale subresource, so it has to be a string")
		}
	}
}

func checkReplicas(c Cursor, obj *resource, path string) {
	if n, _, err := unstructured.NestedInt64(obj.Body, steps(path)...); err != nil || n < 0 || n > math.MaxInt32 {
		c.Field(path).Invalid("customResource.scale", Omitted, "counts replicas for the scale subresource, so it has to be a whole number from 0 to %d", math.MaxInt32)
	}
}

// steps splits a path such as ".spec.replicas".
func steps(path string) []string { return strings.Split(strings.TrimPrefix(path, "."), ".") }
