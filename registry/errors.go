package registry

import (
	"errors"
	"fmt"
	"net/http"
	"path"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/internal/kube/releases"
	"github.com/kubevet/kubevet/types"
)

// An Error says why a request finds nothing that answers it.
type Error struct {
	// Code is the server's, mostly 404. With 501, which no real server sends,
	// the server would have an answer and kubevet has none.
	Code int32
	// Reason says why Kubernetes itself does not serve a version. It is zero for any other cause.
	Reason types.Reason
	// Rule is the rule id, and Field and Value are what the object would have to change.
	Rule, Field, Value string
	Message            string
}

func (e *Error) Error() string { return e.Message }

func reasonOf(err error) types.Reason {
	if why, ok := errors.AsType[*Error](err); ok {
		return why.Reason
	}
	return 0
}

var notServedRules = map[types.Reason]string{
	types.UnknownGroup: "request.unknownKind",
	types.Unknown:      "request.misspelt",
	types.Removed:      "request.removedVersion",
	types.NotYet:       "request.futureVersion",
	types.Disabled:     "request.disabledVersion",
}

// notServed turns an error of [types.API] into the server's 404.
func notServed(gvk schema.GroupVersionKind, err error) error {
	why, ok := errors.AsType[*types.NotServedError](err)
	if !ok {
		return err
	}
	at, value := "apiVersion", gvk.GroupVersion().String()
	if why.Reason == types.UnknownGroup || why.Reason == types.Unknown && why.Instead.Kind != gvk.Kind {
		at, value = "kind", gvk.Kind
	}
	return &Error{http.StatusNotFound, why.Reason, notServedRules[why.Reason], at, value, why.Error()}
}

// notSupported is the answer for a served version that has no strategy.
func notSupported(api types.API, gvk schema.GroupVersionKind) error {
	why := "kubevet has no rules for it"
	switch resource, err := api.Resource(gvk); {
	case err == nil && !resource.Stored():
		why = "the server acts on such a request without storing it, and kubevet checks what is stored"
	case slices.Contains(releases.DeletedKinds, gvk):
		why = "k8s.io/api has deleted this alpha version, so kubevet cannot check it"
	case gvk.Group == "apiextensions.k8s.io", gvk.Group == "apiregistration.k8s.io":
		why = "its rules are in package github.com/kubevet/kubevet/crd, which the Config has not opted into"
	}
	return &Error{Code: http.StatusNotImplemented, Rule: "request.notSupported", Field: "kind", Value: gvk.Kind,
		Message: fmt.Sprintf("%s %s is not supported: %s", gvk.GroupVersion(), gvk.Kind, why)}
}

// nameOf returns the kind and version of an object whose Go type is not in the registry.
func nameOf(obj runtime.Object) (schema.GroupVersionKind, error) {
	gvk := obj.GetObjectKind().GroupVersionKind()
	if gvk.Kind != "" && gvk.Version != "" {
		return gvk, nil
	}
	content, ok := obj.(runtime.Unstructured)
	if !ok {
		return nameOfGoType(obj)
	}
	missing := &Error{Code: http.StatusBadRequest, Rule: "request.missingKind", Field: "kind", Message: `the object needs a kind, such as "Deployment"`}
	if kind, _ := content.UnstructuredContent()["kind"].(string); kind != "" {
		missing.Field, missing.Message = "apiVersion", `the object needs an apiVersion, such as "v1" or "apps/v1"`
		missing.Value, _ = content.UnstructuredContent()["apiVersion"].(string)
	}
	return gvk, missing
}

// nameOfGoType names a Kubernetes type after its package, such as k8s.io/api/batch/v1beta1.
func nameOfGoType(obj runtime.Object) (schema.GroupVersionKind, error) {
	t := reflect.Indirect(reflect.ValueOf(obj)).Type()
	folder, version := path.Split(t.PkgPath())
	if !strings.HasPrefix(folder, "k8s.io/") {
		return schema.GroupVersionKind{}, &Error{Code: http.StatusNotFound, Reason: types.UnknownGroup, Rule: notServedRules[types.UnknownGroup], Field: "kind",
			Message: fmt.Sprintf("the Go type %T is neither a built-in kind nor among the Kinds of the Config, and its apiVersion and kind are not set", obj)}
	}
	gvk := schema.GroupVersionKind{Group: path.Base(folder), Version: version, Kind: t.Name()}
	if gvk.Group == "core" {
		gvk.Group = ""
	} else if i := slices.IndexFunc(Builtin().versions, func(v *Version) bool { return strings.HasPrefix(v.GVK.Group, gvk.Group+".") }); i >= 0 {
		gvk.Group = Builtin().versions[i].GVK.Group
	}
	return gvk, nil
}
