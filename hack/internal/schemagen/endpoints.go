package schemagen

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/kube-openapi/pkg/spec3"

	"github.com/kubevet/kubevet/hack/internal/apiserver"
	"github.com/kubevet/kubevet/internal/kube/apimodel"
)

func (r *release) addEndpoints(endpoints table) {
	for apiVersion := range r.documents {
		for _, e := range r.endpoints(apiVersion) {
			endpoints.add(apiVersion, e.String(), r.name)
		}
	}
}

// endpoints reads the resources of an API version back from its paths.
func (r *release) endpoints(apiVersion string) map[string]*apimodel.Endpoint {
	all := map[string]*apimodel.Endpoint{}
	for path, item := range r.documents[apiVersion].Paths.Paths {
		path = strings.TrimPrefix(strings.TrimPrefix(path, apiserver.Root(apiVersion)+"/"), "watch/")
		path, namespaced := strings.CutPrefix(path, "namespaces/{namespace}/")
		name := strings.NewReplacer("/{name}", "", "/{path}", "").Replace(path)
		for _, operation := range operations(item) {
			kind, ok := operation.Extensions[apimodel.KindExtension].(map[string]any)
			if !ok {
				continue
			}
			if all[name] == nil {
				all[name] = &apimodel.Endpoint{}
			}
			e := all[name]
			e.Resource, e.Subresource, _ = strings.Cut(name, "/")
			e.Kind = schema.GroupVersionKind{Group: kind["group"].(string), Version: kind["version"].(string), Kind: kind["kind"].(string)}
			e.Namespaced = e.Namespaced || namespaced
			e.Verbs = slices.Compact(slices.Sorted(slices.Values(append(e.Verbs, verbOf(operation, item)))))
		}
	}
	return all
}

func operations(item *spec3.Path) map[string]*spec3.Operation {
	all := map[string]*spec3.Operation{"get": item.Get, "post": item.Post, "put": item.Put, "patch": item.Patch, "delete": item.Delete}
	maps.DeleteFunc(all, func(_ string, operation *spec3.Operation) bool { return operation == nil })
	return all
}

func verbOf(operation *spec3.Operation, item *spec3.Path) apimodel.Verb {
	action, _ := operation.Extensions.GetString("x-kubernetes-action")
	answer := ""
	for _, content := range operation.Responses.StatusCodeResponses[http.StatusOK].Content {
		answer = content.Schema.Ref.String()
	}
	switch {
	case action == "connect" && item.Head != nil:
		return apimodel.Proxy
	case action == "connect":
		return apimodel.Stream
	case action == "get" && answer == "":
		return apimodel.Log
	case action == "delete" && !strings.HasSuffix(answer, apimodel.Meta+"Status"):
		return apimodel.DeleteObject
	case action == "deletecollection":
		return apimodel.DeleteCollection
	case action == "post":
		return apimodel.Create
	case action == "put":
		return apimodel.Update
	case action == "watchlist":
		return apimodel.Watch
	}
	return apimodel.Verb(action)
}
