package patch

import (
	"errors"
	"fmt"
	"net/http"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/mergepatch"
	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"github.com/kubevet/kubevet/internal/kube/apimodel"
)

var (
	malformed = []error{
		mergepatch.ErrBadJSONDoc, mergepatch.ErrBadPatchFormatForPrimitiveList, mergepatch.ErrBadPatchFormatForRetainKeys,
		mergepatch.ErrBadPatchFormatForSetElementOrderList, mergepatch.ErrUnsupportedStrategicMergePatchFormat,
	}
	unprocessable = []error{mergepatch.ErrNoListOfLists, mergepatch.ErrPatchContentNotMatchRetainKeys}
)

// Strategic applies a strategic merge patch to an object of the named
// definition, which it takes over. The problems are as for [Merge].
func Strategic(model *apimodel.Model, definition string, object map[string]any, patch []byte) (patched map[string]any, problems []error, err *Error) {
	defer survive(&err)
	changes, problems, err := parseObject(patch)
	if err != nil {
		return nil, nil, err
	}
	patched, cause := strategicpatch.StrategicMergeMapPatchUsingLookupPatchMeta(object, changes, markers{model, apimodel.Type(definition)})
	if cause == nil {
		return patched, problems, nil
	}
	code, is := int32(http.StatusInternalServerError), func(known error) bool { return errors.Is(cause, known) }
	if slices.ContainsFunc(malformed, is) {
		code = http.StatusBadRequest
	} else if slices.ContainsFunc(unprocessable, is) {
		code = http.StatusUnprocessableEntity
	}
	return nil, nil, failure(code, "the strategic merge patch cannot be applied: %w", cause)
}

// markers gives the patch library the patch markers of a type in one release.
type markers struct {
	model *apimodel.Model
	typ   apimodel.Type
}

func (m markers) Name() string { return string(m.typ) }

func (m markers) LookupPatchMetadataForStruct(key string) (strategicpatch.LookupPatchMeta, strategicpatch.PatchMeta, error) {
	return m.field(key)
}

func (m markers) LookupPatchMetadataForSlice(key string) (strategicpatch.LookupPatchMeta, strategicpatch.PatchMeta, error) {
	list, meta, err := m.field(key)
	if err != nil {
		return nil, meta, err
	}
	if !list.typ.IsList() {
		return nil, meta, fmt.Errorf("%s is not a list", key)
	}
	return markers{m.model, list.typ.Elem()}, meta, nil
}

func (m markers) field(key string) (markers, strategicpatch.PatchMeta, error) {
	var meta strategicpatch.PatchMeta
	if m.typ.IsMap() {
		return markers{m.model, m.typ.Elem()}, meta, nil
	}
	var f *apimodel.Field
	if d := m.model.Definition(string(m.typ)); d != nil {
		f = d.Lookup(key)
	}
	if f == nil {
		return m, meta, fmt.Errorf("%s declares no field %q, so it is not known how to merge it", m.typ, key)
	}
	meta.SetPatchStrategies(strings.Split(f.PatchStrategy, ","))
	meta.SetPatchMergeKey(f.PatchMergeKey)
	return markers{m.model, f.Type}, meta, nil
}
