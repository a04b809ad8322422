package patch

import (
	"errors"
	"net/http"
	"slices"

	"k8s.io/apimachinery/pkg/util/mergepatch"
	"k8s.io/apimachinery/pkg/util/strategicpatch"
)

var (
	malformed = []error{
		mergepatch.ErrBadJSONDoc, mergepatch.ErrBadPatchFormatForPrimitiveList, mergepatch.ErrBadPatchFormatForRetainKeys,
		mergepatch.ErrBadPatchFormatForSetElementOrderList, mergepatch.ErrUnsupportedStrategicMergePatchFormat,
	}
	unprocessable = []error{mergepatch.ErrNoListOfLists, mergepatch.ErrPatchContentNotMatchRetainKeys}
)

// Strategic applies a strategic merge patch to an object, which it takes over.
// The strict errors are as for [Merge].
func Strategic(meta strategicpatch.LookupPatchMeta, object map[string]any, patch []byte) (patched map[string]any, strict []error, err *Error) {
	defer survive(&err)
	changes, strict, err := parseObject(patch)
	if err != nil {
		return nil, nil, err
	}
	if err := checkMergeCost(meta, object, changes); err != nil {
		return nil, nil, err
	}
	patched, cause := strategicpatch.StrategicMergeMapPatchUsingLookupPatchMeta(object, changes, meta)
	if cause == nil {
		return patched, strict, nil
	}
	code, is := int32(http.StatusInternalServerError), func(known error) bool { return errors.Is(cause, known) }
	if slices.ContainsFunc(malformed, is) {
		code = http.StatusBadRequest
	} else if slices.ContainsFunc(unprocessable, is) {
		code = http.StatusUnprocessableEntity
	}
	return nil, nil, failure(code, "the strategic merge patch cannot be applied", cause)
}
