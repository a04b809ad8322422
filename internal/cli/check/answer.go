package check

import (
	"errors"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet"
	"github.com/kubevet/kubevet/internal/cli/load"
	"github.com/kubevet/kubevet/internal/decode"
)

// Answer is what one release makes of an object.
type Answer struct {
	kubevet.Result
	errors field.ErrorList
	// old is set if the object was applied over an old one.
	old *applied
}

func answerOf(result kubevet.Result, err error) Answer {
	return Answer{Result: result, errors: errorsOf(err)}
}

// RuleFailed is the rule id of a failure that is no refusal.
const RuleFailed = "check.failed"

func errorsOf(err error) field.ErrorList {
	if err == nil {
		return nil
	}
	if refusal, ok := errors.AsType[*kubevet.Error](err); ok {
		return refusal.Errors
	}
	return field.ErrorList{{Type: field.ErrorTypeInternal, Origin: RuleFailed, Detail: strings.TrimPrefix(err.Error(), "kubevet: ")}}
}

func asObject(content map[string]any) runtime.Object {
	return &unstructured.Unstructured{Object: content}
}

// unsupported reports whether the server would have an answer, and kubevet has none.
func (a *Answer) unsupported() bool {
	return len(a.errors) == 1 && a.errors[0].Origin == "request.notSupported"
}

// answer returns all that is wrong with an object, also what a server would
// only get to once the object can be decoded.
func (c *Checker) answer(cluster *kubevet.Cluster, e *load.Entry, old *oldObject) Answer {
	a := c.send(cluster, e, e.Content, old)
	if m := mend(e, &a, true); m != nil {
		second := c.send(cluster, e, m.content, old)
		if m.misguessed(&second) {
			m = mend(e, &a, false)
			second = c.send(cluster, e, m.content, old)
		}
		m.dropDoubtful(e, &second)
		second.errors, second.Object = append(a.errors, second.errors...), nil
		a = second
	}
	a.explainUnknownFields(e)
	c.refuseUnknownFields(&a)
	return a
}

func (c *Checker) send(cluster *kubevet.Cluster, e *load.Entry, content map[string]any, old *oldObject) Answer {
	if metadata, ok := content["metadata"].(map[string]any); ok && e.Namespace == "" && c.Namespace != "" {
		metadata["namespace"] = c.Namespace
	}
	if old != nil {
		return c.apply(cluster, e, content, old)
	}
	return answerOf(cluster.Create(asObject(content), c.call...))
}

func (c *Checker) refuseUnknownFields(a *Answer) {
	if c.UnknownFields != kubevet.Strict {
		return
	}
	a.Warnings = slices.DeleteFunc(a.Warnings, func(w kubevet.Warning) bool {
		if w.Rule == decode.UnknownField {
			a.errors = append(a.errors, &field.Error{Type: field.ErrorTypeForbidden, Field: w.Field, Detail: w.Message, Origin: w.Rule})
		}
		return w.Rule == decode.UnknownField
	})
}
