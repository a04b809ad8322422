package kubevet

import (
	"cmp"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	metavalidation "k8s.io/apimachinery/pkg/apis/meta/v1/validation"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/internal/ownership"
)

// unnamedManager stands where the server would take the client's user agent.
const unnamedManager = "kubevet"

func (c *Cluster) writer(o options) ownership.Writer {
	return ownership.Writer{Name: cmp.Or(o.fieldManager, unnamedManager), Subresource: o.subresource, Now: c.request.Env().Now()}
}

// recordOwner brings the managedFields of obj up to date, if the write names a
// manager or the object has some. Old is nil on create.
func (c *Cluster) recordOwner(kind route, obj, old runtime.Object, o options) error {
	tracked := o.fieldManager != "" || metaOf(obj).ManagedFields != nil || old != nil && metaOf(old).ManagedFields != nil
	if !tracked || o.applied {
		return nil
	}
	if errs := metavalidation.ValidateFieldManager(o.fieldManager, field.NewPath("fieldManager")); len(errs) > 0 {
		return invalidOptions("UpdateOptions", errs)
	}
	return ownership.Update(c.owned(kind), c.writer(o), obj, old)
}

// owned returns a kind as the field manager needs it.
func (c *Cluster) owned(kind route) ownership.Kind {
	if kind.extended != nil {
		return kind.extended
	}
	return ownership.Builtin(c.request.Env(), c.api, kind.version)
}

func invalidOptions(kind string, errs field.ErrorList) *Error {
	return invalid(schema.GroupKind{Group: metav1.GroupName, Kind: kind}, "", errs.WithOrigin("request.options"))
}
