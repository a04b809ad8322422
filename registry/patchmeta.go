package registry

import (
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/strategicpatch"

	"github.com/kubevet/kubevet/internal/kube/apimodel"
)

// patchMeta gives the patch library the patch markers of a type in one release.
type patchMeta struct {
	model *apimodel.Model
	typ   apimodel.Type
}

func (m patchMeta) Name() string { return string(m.typ) }

func (m patchMeta) LookupPatchMetadataForStruct(key string) (strategicpatch.LookupPatchMeta, strategicpatch.PatchMeta, error) {
	return m.field(key)
}

func (m patchMeta) LookupPatchMetadataForSlice(key string) (strategicpatch.LookupPatchMeta, strategicpatch.PatchMeta, error) {
	list, meta, err := m.field(key)
	if err != nil {
		return nil, meta, err
	}
	if !list.typ.IsList() {
		return nil, meta, fmt.Errorf("%s is not a list", key)
	}
	return patchMeta{m.model, list.typ.Elem()}, meta, nil
}

func (m patchMeta) field(key string) (patchMeta, strategicpatch.PatchMeta, error) {
	var meta strategicpatch.PatchMeta
	if m.typ.IsMap() {
		return patchMeta{m.model, m.typ.Elem()}, meta, nil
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
	return patchMeta{m.model, f.Type}, meta, nil
}
