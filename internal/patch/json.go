// Package patch applies the three kinds of patch that need no field manager.
package patch

import (
	"fmt"
	"net/http"

	jsonpatch "gopkg.in/evanphx/json-patch.v4"
	kjson "sigs.k8s.io/json"
)

// The server's limits on a JSON patch.
const (
	maxOperations  = 10000
	maxCopiedBytes = 3 << 20
)

// An Error is a patch that cannot be applied, with the server's code for it.
type Error struct {
	Code int32
	Err  error
}

func (e *Error) Error() string { return e.Err.Error() }

func failure(code int32, format string, args ...any) *Error {
	return &Error{code, fmt.Errorf(format, args...)}
}

// survive turns a panic into an error, as the server does. The patch libraries
// panic on some patches, such as one whose merge key is an object.
func survive(err **Error) {
	if cause := recover(); cause != nil {
		*err = failure(http.StatusInternalServerError, "the patch does not fit the object: %v", cause)
	}
}

// Merge applies a JSON merge patch (RFC 7386). The problems are keys that the
// patch repeats, which only strict field validation refuses.
func Merge(document, patch []byte) (patched []byte, problems []error, err *Error) {
	defer survive(&err)
	if _, problems, err = parseObject(patch); err != nil {
		return nil, nil, err
	}
	patched, cause := jsonpatch.MergePatch(document, patch)
	if cause != nil {
		return nil, nil, failure(http.StatusBadRequest, "the merge patch cannot be applied: %w", cause)
	}
	return patched, problems, nil
}

func parseObject(patch []byte) (object map[string]any, problems []error, _ *Error) {
	problems, err := kjson.UnmarshalStrict(patch, &object)
	if err != nil {
		return nil, nil, failure(http.StatusBadRequest, "the patch is not a JSON object: %w", err)
	}
	return object, problems, nil
}

// JSON applies a JSON patch (RFC 6902). The problems are unknown and repeated
// keys of its operations.
func JSON(document, patch []byte) (patched []byte, problems []error, err *Error) {
	defer survive(&err)
	var shape []struct {
		Op    string `json:"op"`
		Path  string `json:"path"`
		From  string `json:"from"`
		Value any    `json:"value"`
	}
	var operations jsonpatch.Patch
	problems, cause := kjson.UnmarshalStrict(patch, &shape)
	if cause == nil {
		operations, cause = jsonpatch.DecodePatch(patch)
	}
	if cause != nil {
		return nil, nil, failure(http.StatusBadRequest, "a JSON patch is a list of operations, each with an op and a path: %w", cause)
	}
	if len(operations) > maxOperations {
		return nil, nil, failure(http.StatusRequestEntityTooLarge, "the patch has %d operations, and the limit is %d", len(operations), maxOperations)
	}

	// Each copy can double the document. The library's own limit is a
	// process-wide variable, so the patch pauses after each copy to be measured.
	limit, start := len(document)+len(patch)+maxCopiedBytes, 0
	for i := range operations {
		if shape[i].Op != "copy" && i < len(operations)-1 {
			continue
		}
		if document, cause = operations[start : i+1].Apply(document); cause != nil {
			return nil, nil, failure(http.StatusUnprocessableEntity, "the JSON patch cannot be applied: %w", cause)
		}
		if len(document) > limit {
			return nil, nil, failure(http.StatusUnprocessableEntity, "the patch copies more than the limit of %d bytes", maxCopiedBytes)
		}
		start = i + 1
	}
	return document, problems, nil
}
