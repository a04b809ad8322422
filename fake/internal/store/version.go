package store

import (
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
	"k8s.io/apimachinery/pkg/util/json"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/internal/patch"
)

// needsVersion reports whether a write has to name the resourceVersion that it replaces.
func (r Request) needsVersion() bool { return r.Subresource != scale && r.Resource.has(needsVersion) }

func hasVersion(obj *Object) bool {
	version := obj.GetResourceVersion()
	return version != "" && version != "0"
}

// erasesVersion reports whether a patch leaves no resourceVersion, as one does
// that is the difference between a stored object and a newly built one.
func erasesVersion(old *Object, patchType types.PatchType, data []byte) bool {
	apply := patch.Merge // which a strategic patch is, for a string
	switch {
	case patchType == types.JSONPatchType:
		apply = patch.JSON
	case patchType == types.MergePatchType, patchType == types.StrategicMergePatchType && !isCustom(old.GroupVersionKind()):
	default:
		return false
	}
	document, err := old.MarshalJSON()
	if err != nil {
		return false
	}
	patched := &Object{}
	document, _, failure := apply(document, data) // the cluster says why a patch fails
	return failure == nil && json.Unmarshal(document, &patched.Object) == nil && !hasVersion(patched)
}

// versionMissing names the resource where a kind belongs, as the server does.
func (r Request) versionMissing() error {
	return apierrors.NewInvalid(schema.GroupKind{Group: r.Resource.Kind.Group, Kind: r.Resource.Plural}, r.Name, field.ErrorList{
		field.Invalid(field.NewPath("metadata", "resourceVersion"), "", "a write of this kind has to name the version that it replaces; start from the stored object"),
	})
}
