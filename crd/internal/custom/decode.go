package custom

import (
	"encoding/json"
	"maps"
	"slices"
	"strconv"
	"strings"

	structural "k8s.io/apiextensions-apiserver/pkg/apiserver/schema"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/defaulting"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/objectmeta"
	"k8s.io/apiextensions-apiserver/pkg/apiserver/schema/pruning"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/decode"
	"github.com/kubevet/kubevet/internal/suggest"
)

// decode returns a copy of obj without the fields that the schema does not have.
func (v *version) decode(obj runtime.Object, gates featuregates.Set) (*resource, []decode.Finding) {
	var in any = obj
	if content, ok := obj.(runtime.Unstructured); ok {
		in = content.UnstructuredContent()
	}
	copied, err := plainCopy(in)
	if err != nil {
		return nil, []decode.Finding{{Rule: decode.WrongType, Message: "the object cannot be written as JSON: " + err.Error()}}
	}
	content, _ := copied.(map[string]any)

	var head metav1.PartialObjectMetadata
	findings := decode.Unstructured(map[string]any{"metadata": content["metadata"]}, &head, gates)
	r := &resource{ObjectMeta: head.ObjectMeta, Body: bodyOf(content)}
	r.SetGroupVersionKind(v.gvk)
	return r, append(findings, v.prune(r)...)
}

// prune removes the fields that the schema does not have, and nulls that it does not allow.
func (v *version) prune(r *resource) (findings []decode.Finding) {
	shape := v.shape()
	if shape == nil {
		return nil
	}
	var unknown []string
	if !v.definition.source.Spec.PreserveUnknownFields {
		unknown = pruning.PruneWithOptions(r.Body, shape, true, structural.UnknownFieldPathOptions{TrackUnknownFieldPaths: true})
		defaulting.PruneNonNullableNullsWithoutDefaults(r.Body, shape)
	}
	malformed, unknownInEmbedded := objectmeta.CoerceWithOptions(nil, r.Body, shape, false, objectmeta.CoerceOptions{ReturnUnknownFieldPaths: true})
	if malformed != nil {
		findings = append(findings, decode.Finding{Rule: decode.WrongType, Path: malformed.Field, Message: malformed.Detail})
	}
	for _, path := range append(unknown, unknownInEmbedded...) {
		finding := decode.Finding{Rule: decode.UnknownField, Path: path, Message: "unknown field"}
		if nearest := nearestField(shape, path); nearest != "" {
			finding.Message += "; did you mean " + strconv.Quote(nearest) + "?"
		}
		findings = append(findings, finding)
	}
	return findings
}

// nearestField returns the field that the last name of a path most likely stands for, or "".
func nearestField(shape *structural.Structural, path string) string {
	steps := strings.Split(strings.ReplaceAll(path, "[", ".["), ".")
	for _, step := range steps[:len(steps)-1] {
		switch property, ok := shape.Properties[step]; {
		case ok:
			shape = &property
		case shape.Items != nil:
			shape = shape.Items
		case shape.AdditionalProperties != nil && shape.AdditionalProperties.Structural != nil:
			shape = shape.AdditionalProperties.Structural
		default:
			return ""
		}
	}
	return suggest.Nearest(steps[len(steps)-1], slices.Sorted(maps.Keys(shape.Properties)))
}

// plainCopy returns what the server would read from the JSON of a value.
func plainCopy(in any) (out any, err error) {
	switch value := in.(type) {
	case nil, string, bool, int64:
		return in, nil
	case map[string]any:
		if value == nil {
			return nil, nil
		}
		copied := make(map[string]any, len(value))
		for key, entry := range value {
			if copied[key], err = plainCopy(entry); err != nil {
				return nil, err
			}
		}
		return copied, nil
	case []any:
		if value == nil {
			return nil, nil
		}
		copied := make([]any, len(value))
		for i, item := range value {
			if copied[i], err = plainCopy(item); err != nil {
				return nil, err
			}
		}
		return copied, nil
	}
	data, err := json.Marshal(in)
	if err == nil {
		err = utiljson.Unmarshal(data, &out)
	}
	return out, err
}
