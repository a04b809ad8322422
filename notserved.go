package kubevet

import (
	"errors"
	"net/http"
	"path"
	"reflect"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/kube/releases"
	"github.com/kubevet/kubevet/types"
)

// reasonNotImplemented goes with code 501, which no real server sends: the
// server would have an answer, and kubevet does not.
const reasonNotImplemented metav1.StatusReason = "NotImplemented"

// nameOf returns the kind and version of obj, whose version may be nil.
func nameOf(obj runtime.Object, version *types.Kind) (schema.GroupVersionKind, error) {
	if version != nil {
		return version.GroupVersionKind(), nil
	}
	gvk := obj.GetObjectKind().GroupVersionKind()
	if gvk.Kind != "" && gvk.Version != "" {
		return gvk, nil
	}
	content, ok := obj.(runtime.Unstructured)
	if !ok {
		return nameOfGoType(obj)
	}
	if kind, _ := content.UnstructuredContent()["kind"].(string); kind == "" {
		return gvk, refusal(http.StatusBadRequest, metav1.StatusReasonBadRequest, "request.missingKind", "kind", kind,
			`the object needs a kind, such as "Deployment"`)
	}
	apiVersion, _ := content.UnstructuredContent()["apiVersion"].(string)
	return gvk, refusal(http.StatusBadRequest, metav1.StatusReasonBadRequest, "request.missingKind", "apiVersion", apiVersion,
		`the object needs an apiVersion, such as "v1" or "apps/v1"`)
}

// nameOfGoType names a Kubernetes type that is not in the table of kinds, and
// whose TypeMeta is empty, after its package: k8s.io/api/batch/v1beta1.
func nameOfGoType(obj runtime.Object) (schema.GroupVersionKind, error) {
	t := reflect.Indirect(reflect.ValueOf(obj)).Type()
	if folder, version := path.Split(t.PkgPath()); strings.HasPrefix(folder, "k8s.io/") {
		gvk := schema.GroupVersionKind{Group: path.Base(folder), Version: version, Kind: t.Name()}
		if gvk.Group == "core" {
			gvk.Group = ""
		}
		for _, resource := range types.Resources(featuregates.Newest) {
			if group := resource.GroupVersionKind().Group; strings.HasPrefix(group, gvk.Group+".") {
				gvk.Group = group
			}
		}
		return gvk, nil
	}
	return schema.GroupVersionKind{}, refusal(http.StatusNotFound, metav1.StatusReasonNotFound, "request.unknownKind", "kind", "",
		"the Go type %T is not a built-in kind, and its apiVersion and kind are not set", obj)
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
	return refusal(http.StatusNotFound, metav1.StatusReasonNotFound, notServedRules[why.Reason], at, value, "%v", why)
}

// notSupported is the answer for a served kind that has no strategy.
func notSupported(resource types.Resource) error {
	gvk := resource.GroupVersionKind()
	why := "kubevet has no rules for it"
	switch {
	case !resource.Stored():
		why = "the server acts on such a request without storing it, and kubevet checks what is stored"
	case slices.Contains(releases.DeletedKinds, gvk):
		why = "k8s.io/api has deleted this alpha version, so kubevet cannot check it"
	case gvk.Group == "apiextensions.k8s.io", gvk.Group == "apiregistration.k8s.io":
		why = "its rules are in package github.com/kubevet/kubevet/crd, which the Config has not opted into"
	}
	return refusal(http.StatusNotImplemented, reasonNotImplemented, "request.notSupported", "kind", gvk.Kind,
		"%s %s is not supported: %s", gvk.GroupVersion(), gvk.Kind, why)
}
