package apps

import (
	"fmt"
	"strconv"

	appsv1 "k8s.io/api/apps/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	. "github.com/kubevet/kubevet/validation"
)

// Two annotations stand for numeric fields in the spec of the retired versions,
// and the server treats them as it does the spec.

// numberIn returns the number in such an annotation, or zero. Other text does not decode.
func numberIn(c Cursor, meta *metav1.ObjectMeta, key string) int64 {
	text, ok := meta.Annotations[key]
	if !ok || text == "" && key == appsv1.DeprecatedRollbackTo {
		return 0
	}
	n, err := strconv.ParseInt(text, 10, 64)
	if err != nil {
		c.Field("metadata").Field("annotations").Key(key).
			Refuse("workload.numericAnnotation", apierrors.NewBadRequest(fmt.Sprintf("the annotation %s has to be a whole number, not %q", key, text)))
	}
	return n
}

// keepNumber undoes a change to such an annotation.
func keepNumber(c Cursor, meta, old *metav1.ObjectMeta, key string) {
	numberIn(c, meta, key)
	if text, ok := old.Annotations[key]; ok {
		metav1.SetMetaDataAnnotation(meta, key, text)
	} else {
		delete(meta.Annotations, key)
	}
}
