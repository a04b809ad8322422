package schemagen

import (
	"encoding/json"
	"fmt"
	"maps"
	"net/http"
	"path"
	"slices"
	"strings"

	"k8s.io/kube-openapi/pkg/validation/spec"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"
	"sigs.k8s.io/structured-merge-diff/v6/typed"

	"github.com/kubevet/kubevet/hack/internal/apiserver"
	"github.com/kubevet/kubevet/internal/kube/apimodel"
)

// A prober finds the fields that an endpoint resets. It stores an empty object
// whose every field has an owner, and applies a full one as someone else. The
// server reports conflicts before it validates, and none for a field that it resets.
type prober struct {
	server  *apiserver.Server
	schemas map[string]*spec.Schema
	parser  *typed.Parser
}

// leastObjects stand in for the empty object of the kinds that the server's own controllers read.
var leastObjects = map[string]string{
	"APIService": `{"metadata": {"name": "v1.example.com"}, "spec": {"group": "example.com", "version": "v1", "groupPriorityMinimum": 1, "versionPriority": 1}}`,
	"CustomResourceDefinition": `{"metadata": {"name": "widgets.example.org"}, "spec": {"group": "example.org", "scope": "Cluster",
		"names": {"plural": "widgets", "kind": "Widget"}, "versions": [{"name": "v1", "storage": true, "schema": {"openAPIV3Schema": {"type": "object"}}}]}}`,
}

func (p prober) probe(e *apimodel.Endpoint) (*tree, error) {
	name := apimodel.NameOf(e.Kind)
	full := p.fill(p.schemas[name], nil).(apiserver.Object)
	meta := full["metadata"].(apiserver.Object)
	for _, owned := range []string{"name", "namespace", "uid", "resourceVersion", "generation", "creationTimestamp", "selfLink", "managedFields"} {
		delete(meta, owned)
	}
	delete(full, "apiVersion")
	delete(full, "kind")
	value, err := p.parser.Type(name).FromUnstructured(full)
	if err != nil {
		return nil, err
	}
	fields, err := value.ToFieldSet()
	if err != nil {
		return nil, err
	}
	fields = fields.Leaves()
	owned, err := fields.ToJSON()
	if err != nil {
		return nil, err
	}

	apiVersion := e.Kind.GroupVersion().String()
	empty := apiserver.Object{"metadata": apiserver.Object{"name": "probe"}}
	if least, ok := leastObjects[e.Kind.Kind]; ok {
		if err := json.Unmarshal([]byte(least), &empty); err != nil {
			return nil, err
		}
	}
	emptyMeta := empty["metadata"].(apiserver.Object)
	emptyMeta["managedFields"] = []any{apiserver.Object{
		"manager": "owner", "operation": "Apply", "apiVersion": apiVersion, "fieldsType": "FieldsV1", "fieldsV1": json.RawMessage(owned),
	}}
	empty["apiVersion"], empty["kind"] = apiVersion, e.Kind.Kind
	full["apiVersion"], full["kind"], meta["name"] = apiVersion, e.Kind.Kind, emptyMeta["name"]
	answer, err := p.server.Ask(apiserver.Request{PatchType: "apply", Subresource: e.Subresource, Object: full, OldObject: empty})
	if err != nil {
		return nil, err
	}
	if answer.Code != http.StatusConflict {
		return nil, fmt.Errorf("expected conflicts, got code %d: %s", answer.Code, answer.Message)
	}
	conflicts := map[string]bool{}
	for word := range strings.FieldsSeq(answer.Message) {
		conflicts[word] = true
	}
	root := &tree{}
	for field := range fields.All() {
		root.add(field, conflicts[field.String()])
	}
	return root, nil
}

// fill returns a value with every field set, but for booleans, which may equal
// their default and then conflict with nobody.
func (p prober) fill(s *spec.Schema, within []string) any {
	switch ref := s.Ref.String(); {
	case len(s.AllOf) == 1:
		return p.fill(&s.AllOf[0], within)
	case slices.Contains(within, ref) || s.Type.Contains("boolean"):
		return nil
	case ref != "":
		return p.fill(p.schemas[path.Base(ref)], append(within, ref))
	case s.Type.Contains("integer") || s.Type.Contains("number"):
		return 7
	case s.Items != nil:
		if item := p.fill(s.Items.Schema, within); item != nil {
			return []any{item}
		}
		return nil
	case !s.Type.Contains("object"):
		return "probe"
	}
	properties := s.Properties
	if s.AdditionalProperties != nil {
		properties = map[string]spec.Schema{"probe": *s.AdditionalProperties.Schema}
	}
	object := apiserver.Object{}
	for name, property := range properties {
		if value := p.fill(&property, within); value != nil {
			object[name] = value
		}
	}
	if len(object) == 0 {
		return nil
	}
	return object
}

// A tree sorts the probed fields into those that can be owned and those that cannot.
type tree struct {
	ownable  bool // some field at or below this one is
	children map[string]*tree
}

func (t *tree) add(field fieldpath.Path, ownable bool) {
	t.ownable = t.ownable || ownable
	if len(field) == 0 {
		return
	}
	name := "*"
	if field[0].FieldName != nil {
		name = *field[0].FieldName
	}
	if t.children == nil {
		t.children = map[string]*tree{}
	}
	if t.children[name] == nil {
		t.children[name] = &tree{}
	}
	t.children[name].add(field[1:], ownable)
}

// resets returns the shortest paths under which no field can be owned.
func (t *tree) resets(at string) (paths []string) {
	if !t.ownable {
		return []string{strings.TrimPrefix(at, ".")}
	}
	for _, name := range slices.Sorted(maps.Keys(t.children)) {
		paths = append(paths, t.children[name].resets(at+"."+name)...)
	}
	return paths
}
