package check

import (
	"cmp"
	"errors"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/util/sets"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/client-go/util/csaupgrade"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/internal/cli/load"
	"github.com/kubevet/kubevet/internal/decode"
	"github.com/kubevet/kubevet/types/defaults"
)

// serverSide answers as kubectl apply --server-side would.
func (c *Checker) serverSide(cluster *kubevet.Cluster, e *load.Entry, content object, old *oldObject, s *survey) (a Answer) {
	manager := cmp.Or(c.FieldManager, "kubectl")
	if old == nil {
		a = answerOf(cluster.Apply(asObject(content), nil, c.callWith(cluster, e, kubevet.FieldManager(manager))...))
	} else if u, err := c.upgradeOf(cluster, e, content, old, ServerSide); err != nil {
		return c.cannotMerge(cluster, e, content, old, err)
	} else {
		a = c.applyOver(cluster, e, u, manager)
	}
	if len(a.errors) == 1 && a.errors[0].Origin == "apply.schema" {
		return c.explainMisfit(cluster, e, content, a, s, old == nil)
	}
	return a
}

// applyOver settles who owns the stored object's fields, and applies the new manifest to it.
func (c *Checker) applyOver(cluster *kubevet.Cluster, e *load.Entry, u *upgrade, manager string) Answer {
	if len(u.stored.GetManagedFields()) > 0 && u.exported {
		return c.applyOverOwned(cluster, e, u, manager)
	}
	// Who else owns a field is not known, so nothing is a conflict.
	over := func(previous object) Answer {
		stored := withOwnMetadata(u.stored.Object)
		stored.SetManagedFields(appliedBy(manager, cluster, previous))
		return c.applyTo(cluster, e, u, stored, manager, true)
	}
	if u.byHelm || u.previous != nil && appliedBy(manager, cluster, u.previous) == nil {
		return c.overUnknown(cluster, e, u, over)
	}
	return over(u.previous)
}

// applyOverOwned applies to an export that has its managedFields.
func (c *Checker) applyOverOwned(cluster *kubevet.Cluster, e *load.Entry, u *upgrade, manager string) Answer {
	if u.byHelm && c.Way == BothWays && c.FieldManager == "" {
		manager = "helm"
	}
	// takenOver gives the manager what a client-side apply of the same tool has set.
	takenOver := func(clientSide string) *unstructured.Unstructured {
		stored := u.stored.DeepCopy()
		if csaupgrade.UpgradeManagedFields(stored, sets.New(clientSide), manager) != nil {
			return u.stored
		}
		return stored
	}
	if u.byHelm && manager == "helm" {
		return c.applyTo(cluster, e, u, takenOver("helm"), manager, c.ForceConflicts)
	}
	if u.lastApplied == "" {
		return c.applyTo(cluster, e, u, u.stored, manager, c.ForceConflicts)
	}
	// The server lets kubectl change the fields that its annotation lists.
	stored := u.stored.DeepCopy()
	_ = unstructured.SetNestedField(stored.Object, u.lastApplied, "metadata", "annotations", corev1.LastAppliedConfigAnnotation) // it came from there
	a := c.applyTo(cluster, e, u, stored, manager, c.ForceConflicts)
	if obj, ok := a.Object.(metav1.Object); ok {
		annotations := obj.GetAnnotations()
		delete(annotations, corev1.LastAppliedConfigAnnotation)
		obj.SetAnnotations(annotations)
		// Only once that has succeeded does kubectl take them over, and apply again to remove those that are gone.
		if again := c.applyTo(cluster, e, u, takenOver("kubectl-client-side-apply"), manager, true); len(again.errors) == 0 {
			return again
		}
	}
	return a
}

func (c *Checker) applyTo(cluster *kubevet.Cluster, e *load.Entry, u *upgrade, stored *unstructured.Unstructured, manager string, force bool) Answer {
	options := c.callWith(cluster, e, kubevet.FieldManager(manager))
	if force {
		options = append(options, kubevet.Force())
	}
	result, err := cluster.Apply(u.next, stored, options...)
	a := answerOf(result, err)
	if _, refused := errors.AsType[*kubevet.Error](err); refused && a.errors[0].Origin == "apply.conflict" {
		for _, conflict := range a.errors[:min(len(a.errors), maxLocated)] {
			conflict.Field = withIndexes(conflict.Field, u.next.Object)
		}
	} else if len(a.errors)+len(a.Warnings)+len(a.Dropped) > 0 && !a.pastLimit() {
		// The merged object is not handed back, but a patch puts the items of its lists in much the same order.
		merged, _ := threeWayMerge(u.previous, u.next.Object, stored.Object, patchMeta(cluster, e.GroupVersionKind()))
		a.locate(e, merged, u)
	}
	return a
}

// appliedBy returns the managedFields that an apply of a manifest leaves, or nil if it does not fit the schema.
func appliedBy(manager string, cluster *kubevet.Cluster, manifest object) []metav1.ManagedFieldsEntry {
	applied := &unstructured.Unstructured{Object: manifest}
	version, err := cluster.Registry().Version(cluster.API(), applied.GroupVersionKind())
	if err != nil || version.Schema == nil || decode.Measure(manifest).Squares > maxOwnedSquares {
		return nil
	}
	value, err := version.MergeValue(defaults.Env{Gates: cluster.Gates()}, applied, typed.AllowDuplicates)
	if err != nil {
		return nil
	}
	fields, err := value.ToFieldSet()
	if err != nil {
		return nil
	}
	unowned := fieldpath.NewSet(fieldpath.MakePathOrDie("apiVersion"), fieldpath.MakePathOrDie("kind"), fieldpath.MakePathOrDie("metadata"))
	for _, name := range append([]string{"name", "namespace", "generation", "managedFields"}, serverMetadata...) {
		unowned.Insert(fieldpath.MakePathOrDie("metadata", name))
	}
	text, err := fields.Difference(unowned).ToJSON()
	if err != nil {
		return nil
	}
	return []metav1.ManagedFieldsEntry{{
		Manager: manager, Operation: metav1.ManagedFieldsOperationApply, APIVersion: applied.GetAPIVersion(),
		FieldsType: "FieldsV1", FieldsV1: metav1.NewFieldsV1(string(text)),
	}}
}

// explainMisfit finds the fields for which an apply does not fit the schema, which
// the server gives only as one text. A create names most of them.
func (c *Checker) explainMisfit(cluster *kubevet.Cluster, e *load.Entry, content object, misfit Answer, s *survey, isNew bool) Answer {
	a := answerOf(cluster.Create(asObject(content), c.callWith(cluster, e, kubevet.UnknownFields(kubevet.Warn))...))
	if a.Object = nil; a.undecodable() {
		return a
	}
	if !isNew {
		a.errors = slices.DeleteFunc(a.errors, func(err *field.Error) bool { return err.Type != field.ErrorTypeDuplicate })
	}
	explained := len(s.repeats) > 0 || a.hasUnknownFields()
	reported := paths{}
	for _, err := range a.errors {
		explained = explained || err.Type == field.ErrorTypeDuplicate
		reported.add(err.Field)
	}
	for _, repeat := range s.repeats {
		if !reported[repeat.Field] && !reported[parentOf(repeat.Field)] {
			a.errors = append(a.errors, repeat)
		}
	}
	if c.Way == BothWays || c.UnknownFields != kubevet.Strict { // whatever --validate says, an apply takes no unknown field
		a.explainUnknownFields(cluster, e)
		a.refuseUnknownFields()
	}
	if !explained {
		a.errors = append(a.errors, misfit.errors...)
	}
	return a
}
