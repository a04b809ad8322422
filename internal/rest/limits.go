package rest

import (
	"fmt"
	"net/http"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	apitypes "k8s.io/apimachinery/pkg/types"

	"github.com/kubevet/kubevet/internal/decode"
)

const (
	maxRequestBytes = decode.MaxRequestBytes
	// maxEtcdBytes is the most that etcd takes in one request, unless it is configured otherwise.
	maxEtcdBytes = 3 << 19
	// These are kubevet's own limits on an object whose managedFields are tracked,
	// which takes time with the square of the length of each list and map.
	maxManagedEntries     = 15_000
	maxManagedCollections = 40_000
)

func requestTooLarge() *Error {
	const why = "the request is over the server's limit of 3 MiB"
	return withCause(apierrors.NewRequestEntityTooLargeError(why), "request.tooLarge", "", nil, why)
}

// overLimit refuses a request that is past one of kubevet's own limits.
func overLimit(path, message string) *Error {
	return refusal(http.StatusRequestEntityTooLarge, decode.OverLimit, path, nil, "%s", message)
}

// checkBody refuses an unstructured object that is too large to send or to check.
func checkBody(content map[string]any) error {
	size := decode.Measure(content)
	if size.Length(content, maxRequestBytes) > maxRequestBytes {
		return requestTooLarge()
	}
	if err := size.Check(); err != nil {
		return overLimit("", err.Error())
	}
	return nil
}

// checkShape refuses the outcome of a patch that is too large to check.
func checkShape(content map[string]any) error {
	if err := decode.Measure(content).Check(); err != nil {
		return overLimit("", err.Error())
	}
	return nil
}

// tooLargeToSend stands in for [checkBody] for a typed object, which is measured
// only once it has been judged, so that one measurement serves both limits.
func (w *write) tooLargeToSend(obj runtime.Object) bool {
	_, measured := w.Change.Object.(runtime.Unstructured)
	return w.Change.Object != nil && !measured && w.Version.StoredSize(obj, maxRequestBytes) > maxRequestBytes
}

// fitIntoEtcd refuses an object that etcd would. Like the server, it first tries
// without the managedFields, unless the write is an apply.
func (w *write) fitIntoEtcd(obj runtime.Object) error {
	meta := metaOf(obj)
	// The transaction names the key twice, as in /registry/pods/default/web.
	limit := maxEtcdBytes - 2*(len(w.Version.Kind.Plural)+len(meta.Namespace)+len(meta.Name)) - 80
	if w.Version.StoredSize(obj, limit) <= limit {
		return nil
	}
	if w.tooLargeToSend(obj) {
		return requestTooLarge()
	}
	if w.DryRun {
		return nil
	}
	if w.Change.patchType != apitypes.ApplyPatchType {
		if meta.ManagedFields = nil; w.Version.StoredSize(obj, limit) <= limit {
			return nil
		}
	}
	return refusal(http.StatusInternalServerError, "storage.tooLarge", "", nil, "with its defaults, the object is over etcd's limit of 1.5 MiB for what it stores")
}

// checkManageable refuses objects whose managedFields would take too long to work out. Any may be nil.
func (w *write) checkManageable(objects ...runtime.Object) (err error) {
	for _, obj := range objects {
		content, ok := obj.(*unstructured.Unstructured)
		if !ok {
			if obj == nil || w.target.StoredSize(obj, maxManagedEntries) <= maxManagedEntries {
				continue
			}
			if content, err = w.Unstructured(obj); err != nil {
				return err
			}
		}
		if size := decode.Measure(content.Object); size.Squares > maxManagedEntries*maxManagedEntries || size.Collections > maxManagedCollections {
			return overLimit("", fmt.Sprintf("to track its managedFields, the object is over the limit of %d entries in one list or map, or as much work in several, or of %d lists and mappings",
				maxManagedEntries, maxManagedCollections))
		}
	}
	return nil
}
