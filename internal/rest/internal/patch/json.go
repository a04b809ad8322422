// Package patch applies the three kinds of patch that need no field manager.
package patch

import (
	"fmt"
	"net/http"
	"strings"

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
	Code    int32
	Message string
	// Cause is a library's error, which may repeat any part of the object or the patch.
	Cause error
	// OverLimit says that it is kubevet that gives up, where the server would take its time.
	OverLimit bool
}

func failure(code int32, message string, cause error) *Error {
	return &Error{Code: code, Message: message, Cause: cause}
}

// survive turns a panic into an error, as the server does. The patch libraries
// panic on some patches, such as one whose merge key is an object.
func survive(err **Error) {
	if cause := recover(); cause != nil {
		*err = failure(http.StatusInternalServerError, "the patch does not fit the object", fmt.Errorf("%v", cause))
	}
}

// Merge applies a JSON merge patch (RFC 7386). The strict errors are keys that
// the patch repeats, which only strict field validation refuses.
func Merge(document, patch []byte) (patched []byte, strict []error, err *Error) {
	defer survive(&err)
	if costOf(document, anyDepth).parsing+costOf(patch, anyDepth).parsing > maxTextCost {
		return nil, nil, tooCostly
	}
	if _, strict, err = parseObject(patch); err != nil {
		return nil, nil, err
	}
	patched, cause := jsonpatch.MergePatch(document, patch)
	if cause != nil {
		return nil, nil, failure(http.StatusBadRequest, "the merge patch cannot be applied", cause)
	}
	return patched, strict, nil
}

func parseObject(patch []byte) (object map[string]any, strict []error, _ *Error) {
	strict, err := kjson.UnmarshalStrict(patch, &object)
	if err != nil {
		return nil, nil, failure(http.StatusBadRequest, "the patch is not a JSON object", err)
	}
	return object, strict, nil
}

// JSON applies a JSON patch (RFC 6902). The strict errors are unknown and
// repeated keys of its operations.
func JSON(document, patch []byte) (patched []byte, strict []error, err *Error) {
	defer survive(&err)
	var shape []struct {
		Op    string `json:"op"`
		Path  string `json:"path"`
		From  string `json:"from"`
		Value any    `json:"value"`
	}
	var operations jsonpatch.Patch
	strict, cause := kjson.UnmarshalStrict(patch, &shape)
	if cause == nil {
		operations, cause = jsonpatch.DecodePatch(patch)
	}
	if cause != nil {
		return nil, nil, failure(http.StatusBadRequest, "a JSON patch is a list of operations, each with an op and a path", cause)
	}
	if len(operations) > maxOperations {
		return nil, nil, failure(http.StatusRequestEntityTooLarge, fmt.Sprintf("the patch has %d operations, and the limit is %d", len(operations), maxOperations), nil)
	}

	// Each copy can double the document. The library's own limit is a
	// process-wide variable, so the patch pauses after each copy to be measured.
	limit, start, ofPatch := len(document)+len(patch)+maxCopiedBytes, 0, costOf(patch, anyDepth)
	spent, deepest, levels := ofPatch.parsing, 0, 0
	for i, op := range shape {
		deepest = max(deepest, strings.Count(op.Path, "/"), strings.Count(op.From, "/"))
		if levels = max(levels, deepest); op.Op == "test" { // which compares all that is below its path
			levels = anyDepth
		}
		if op.Op != "copy" && i < len(operations)-1 {
			continue
		}
		// Each operation may shift a whole list, and each level down to its path writes what is below it again.
		ofDocument := costOf(document, levels)
		spent += ofDocument.parsing + (i+1-start)*(ofDocument.longestList+ofPatch.longestList)/2 + deepest*(len(document)+len(patch))/8
		if spent > maxTextCost {
			return nil, nil, tooCostly
		}
		if document, cause = operations[start : i+1].Apply(document); cause != nil {
			return nil, nil, failure(http.StatusUnprocessableEntity, "the JSON patch cannot be applied", cause)
		}
		if len(document) > limit {
			return nil, nil, failure(http.StatusUnprocessableEntity, fmt.Sprintf("the patch copies more than the limit of %d bytes", maxCopiedBytes), nil)
		}
		start, deepest, levels = i+1, 0, 0
	}
	return document, strict, nil
}
