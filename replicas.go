package kubevet

import (
	"fmt"
	"net/http"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/managedfields"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/kubevet/kubevet/internal/extension"
	"github.com/kubevet/kubevet/validation"
)

// replicasOf returns what the scale subresource shows of a stored object.
func replicasOf(kind route, stored runtime.Object) (extension.Replicas, error) {
	custom, ok := kind.extended.(extension.Scalable)
	if !ok {
		return builtinReplicas(kind, stored)
	}
	replicas, err := custom.Replicas(stored)
	if err != nil {
		return replicas, refusal(http.StatusUnprocessableEntity, metav1.StatusReasonInvalid, "scale.fields", "", validation.Omitted,
			"the stored %s has no Scale: %v", kind.gvk.Kind, err)
	}
	return replicas, nil
}

func builtinReplicas(kind route, stored runtime.Object) (extension.Replicas, error) {
	replicas, ok := kind.strategy.Replicas(stored)
	if !ok {
		return extension.Replicas{}, fmt.Errorf("kubevet: the Scale of a %s cannot be read", kind.gvk.GroupKind())
	}
	selector, err := metav1.LabelSelectorAsSelector(replicas.Selector)
	if err != nil {
		return extension.Replicas{}, refusal(http.StatusUnprocessableEntity, metav1.StatusReasonInvalid, "scale.selector", "spec.selector", validation.Omitted,
			"the stored %s has no Scale, because its selector is malformed: %v", kind.gvk.Kind, err)
	}
	return extension.Replicas{
		Wanted: ptr.Deref(*replicas.Wanted, 0), Observed: replicas.Observed, Selector: selector.String(),
		Set:   func(wanted int32) { *replicas.Wanted = &wanted },
		Paths: managedfields.ResourcePathMappings{kind.apiVersion: fieldpath.MakePathOrDie("spec", "replicas")},
	}, nil
}
