package custom

import (
	"strings"

	v1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/kubevet/kubevet/strategy"
	. "github.com/kubevet/kubevet/validation"
)

// newStrategy has no Default: a stored resource gets those of the storage version.
func (v *version) newStrategy() *strategy.Strategy[resource] {
	s := &strategy.Strategy[resource]{
		ClusterScoped: v.definition.source.Spec.Scope == v1.ClusterScoped,
		AnyFinalizer:  true,
		Generation:    func(obj, old *resource) bool { return !equality.Semantic.DeepEqual(obj.Body, old.Body) },
		Rules:         v.rules,
		Transition:    v.check,
		Warnings:      finalizerWarnings,
		Canonicalize:  v.readBack,
	}
	if v.has("status") {
		s.PrepareCreate = func(_ Cursor, obj *resource) { delete(obj.Body, "status") }
		s.PrepareUpdate = func(_ Cursor, obj, old *resource) { copyStatus(obj, old) }
		s.Subresources = map[string]*strategy.Subresource[resource]{
			"status": {Reset: keepAllButStatus, Transition: v.checkStatus},
		}
	}
	return s
}

func copyStatus(to, from *resource) {
	if status, ok := from.Body["status"]; ok {
		to.Body["status"] = status
	} else {
		delete(to.Body, "status")
	}
}

// keepAllButStatus keeps the old metadata too, which few built-in kinds do.
func keepAllButStatus(obj, old *resource) {
	sent := *obj
	*obj = *old.DeepCopyObject().(*resource)
	obj.ManagedFields = sent.ManagedFields
	copyStatus(obj, &sent)
}

// finalizerWarnings advises on what most built-in kinds refuse.
func finalizerWarnings(c Cursor, obj, old *resource) {
	c = c.Field("metadata").Field("finalizers")
	var had sets.Set[string]
	if old != nil {
		had = sets.New(old.Finalizers...)
	}
	for _, name := range obj.Finalizers {
		switch {
		case strings.Contains(name, "/"), name == "kubernetes", name == metav1.FinalizerOrphanDependents, name == metav1.FinalizerDeleteDependents:
		case !had.Has(name):
			c.Warn("customResource.finalizerDomain", `%q could clash with another controller's; give it a domain, as in "example.com/cleanup"`, name)
		}
	}
}
