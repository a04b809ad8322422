package check

import (
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/internal/kube/apimodel"
)

// A survey is what one quick walk finds in a manifest that the ways to apply
// treat differently. It spares most new objects their server-side apply, which
// takes many times as long as a create.
type survey struct {
	model *apimodel.Model
	// differs says that the ways may disagree on a new object, even one that is small and has only known fields.
	differs bool
	// repeats has an error for each item of a keyed list that has the key of an earlier one, up to [maxLocated].
	repeats field.ErrorList
	// bytes is no less than a sixth of the length of the JSON, in which "<" is "\u003c".
	bytes int
}

// notApplied is the metadata that an apply may refuse or keep, where a create clears it.
var notApplied = []string{"uid", "resourceVersion", "managedFields", "deletionTimestamp", "deletionGracePeriodSeconds"}

func surveyOf(cluster *kubevet.Cluster, gvk schema.GroupVersionKind, content object) survey {
	s := survey{model: apimodel.For(cluster.Gates().Release())}
	metadata, _ := content["metadata"].(object)
	for _, name := range notApplied {
		s.differs = s.differs || metadata[name] != nil
	}
	if patchMeta(cluster, gvk) != nil { // a custom resource has none
		s.mapping(content, apimodel.Type(apimodel.NameOf(gvk)))
	} else {
		s.mapping(content, customResource)
		// A create may drop the status unread, but an apply holds it to the schema first.
		s.differs = s.differs || content["status"] != nil
	}
	for _, err := range s.repeats {
		err.Field = strings.TrimPrefix(err.Field, ".")
	}
	return s
}

// customResource is the type of which only the metadata is known. Validation refuses its other repeated keys.
const customResource apimodel.Type = "custom"

var (
	anyField      = &apimodel.Field{Type: apimodel.Any}
	metadataField = &apimodel.Field{Type: apimodel.Meta + "ObjectMeta"}
)

func (s *survey) mapping(fields object, t apimodel.Type) {
	var definition *apimodel.Definition
	for name, value := range fields {
		s.bytes += len(name) + 1
		if s.scalar(value) {
			continue
		}
		if definition == nil && t != customResource && t != apimodel.Any && !t.IsMap() {
			definition = s.model.Definition(string(t))
		}
		f := anyField
		switch {
		case definition != nil:
			f = fieldOf(definition, name)
		case t == customResource && name == "metadata":
			f = metadataField
		case t.IsMap():
			f = &apimodel.Field{Type: t.Elem()}
		}
		// Null in a field of a struct is the same as no field. In a map it is a zero value.
		s.differs = s.differs || value == nil && (definition == nil || f.Type == apimodel.Any)
		found := len(s.repeats)
		s.collection(value, f)
		for _, err := range s.repeats[found:] {
			err.Field = "." + name + err.Field
		}
	}
}

// fieldOf returns a definition's field, or anyField.
func fieldOf(definition *apimodel.Definition, name string) *apimodel.Field {
	for i := 0; definition != nil && i < len(definition.Fields); i++ {
		if f := &definition.Fields[i]; f.Name == name {
			return f
		}
	}
	return anyField
}

// scalar counts a value, and reports whether it is a string, a number or a boolean.
func (s *survey) scalar(value any) bool {
	switch value := value.(type) {
	case string:
		s.bytes += len(value) + 1
	case object, []any, nil:
		s.bytes++
		return false
	default:
		s.bytes += 5
	}
	return true
}

func (s *survey) collection(value any, f *apimodel.Field) {
	switch value := value.(type) {
	case object:
		s.mapping(value, f.Type)
	case []any:
		s.differs = s.differs || f.Type == apimodel.Bytes // JSON's decoder takes a list of numbers for them
		element := apimodel.Field{Type: apimodel.Any}
		if f.Type.IsList() {
			element.Type = f.Type.Elem()
		}
		for i, item := range value {
			if s.scalar(item) {
				continue
			}
			s.differs = s.differs || item == nil
			found := len(s.repeats)
			s.collection(item, &element)
			for _, err := range s.repeats[found:] {
				err.Field = "[" + strconv.Itoa(i) + "]" + err.Field
			}
		}
		switch {
		case f.ListType == "map":
			s.keyed(value, f.ListMapKeys, element.Type)
		case f.ListType == "" && f.PatchMergeKey != "":
			s.keyed(value, []string{f.PatchMergeKey}, element.Type)
		case f.ListType == "set", f.ListType == "" && strings.Contains(f.PatchStrategy, "merge"):
			s.keyed(value, nil, element.Type)
		}
	}
}
