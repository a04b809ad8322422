package server

import (
	"k8s.io/apiextensions-apiserver/pkg/apihelpers"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/internal/storage"
)

var definitionKind = apiextensionsv1.Kind("CustomResourceDefinition")

// storeDefinitions stores those that a new server starts with. It shares their compiled schemas.
func (s *Server) storeDefinitions() error {
	var writes []storage.Write
	for _, kind := range s.kinds.definitions.Kinds() {
		definition := s.kinds.definitions.Definition(kind)
		markEstablished(definition, s.kinds.env.Now())
		writes = append(writes, storage.Write{Key: storage.Key{Kind: definitionKind, Name: definition.Name}, New: definition, Revision: revisionOf(definition)})
	}
	return s.store.Commit(writes...)
}

// commitDefinition serves a definition's kind at once, where a real server takes
// a moment, or removes it with all its objects. The other writes go first. The server's lock is held.
func (a *attempt) commitDefinition(w storage.Write, writes []storage.Write) (err error) {
	definitions := a.definitions.Without(w.Key.Name)
	if w.New == nil {
		for key, obj := range a.server.store.Snapshot().List(definedBy(w.Old), "", "") {
			writes = append(writes, storage.Write{Key: key, Old: obj})
		}
	} else if definitions, err = definitions.With(w.New); err != nil {
		return a.conflict(err)
	}
	if err := a.server.store.Commit(append(writes, w)...); err != nil {
		return err
	}
	a.server.kinds = newKinds(a.pipeline, definitions)
	return nil
}

// markEstablished gives a definition the status that clients wait for. It leaves any other object alone.
func markEstablished(obj runtime.Object, now metav1.Time) {
	definition, ok := obj.(*apiextensionsv1.CustomResourceDefinition)
	if !ok {
		return
	}
	definition.Status.AcceptedNames = definition.Spec.Names
	for _, condition := range []apiextensionsv1.CustomResourceDefinitionCondition{
		{Type: apiextensionsv1.NamesAccepted, Reason: "NoConflicts", Message: "no conflicts found"},
		{Type: apiextensionsv1.Established, Reason: "InitialNamesAccepted", Message: "the initial names have been accepted"},
	} {
		if apihelpers.FindCRDCondition(definition, condition.Type) == nil {
			condition.Status, condition.LastTransitionTime = apiextensionsv1.ConditionTrue, now
			definition.Status.Conditions = append(definition.Status.Conditions, condition)
		}
	}
}

// definedBy returns the name that a definition's objects are stored under.
func definedBy(definition runtime.Object) schema.GroupKind {
	spec := &definition.(*apiextensionsv1.CustomResourceDefinition).Spec
	return schema.GroupKind{Group: spec.Group, Kind: spec.Names.Plural}
}
