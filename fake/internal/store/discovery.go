package store

import (
	"slices"
	"strings"

	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/internal/kube/apimodel"
)

// Discovery returns the resources and subresources that are served now, by API
// version. The most stable versions come first.
func (s *Store) Discovery() []*metav1.APIResourceList {
	s.mu.Lock()
	defer s.mu.Unlock()
	resources, versions := s.resources()
	lists := make([]*metav1.APIResourceList, len(versions))
	for i, gv := range versions {
		lists[i] = &metav1.APIResourceList{GroupVersion: gv.String()}
		endpoints := apimodel.For(s.cluster.Gates().Release()).Endpoints(gv.String())
		for _, r := range resources {
			if r.Kind.GroupVersion() != gv {
				continue
			}
			if r.custom {
				lists[i].APIResources = append(lists[i].APIResources, describeCustom(r, s.definitions.Definition(r.shelf))...)
				continue
			}
			for _, e := range endpoints {
				if e.Resource == r.Plural && s.checkSubresource(Request{Resource: r, Subresource: e.Subresource}) == nil {
					lists[i].APIResources = append(lists[i].APIResources, describe(r, e.Subresource, e.Kind, verbsOf(e)...))
				}
			}
		}
	}
	return lists
}

func describe(r Resource, subresource string, kind schema.GroupVersionKind, verbs ...string) metav1.APIResource {
	described := metav1.APIResource{Name: r.Plural, SingularName: strings.ToLower(kind.Kind), Namespaced: r.Namespaced, Kind: kind.Kind, Verbs: verbs}
	if subresource != "" {
		described.Name, described.SingularName = r.Plural+"/"+subresource, ""
	}
	if kind.GroupVersion() != r.Kind.GroupVersion() {
		described.Group, described.Version = kind.Group, kind.Version
	}
	return described
}

func describeCustom(r Resource, definition *apiextensionsv1.CustomResourceDefinition) []metav1.APIResource {
	whole, names := describe(r, "", r.Kind, "create", "delete", "deletecollection", "get", "list", "patch", "update", "watch"), definition.Spec.Names
	whole.SingularName, whole.ShortNames, whole.Categories = names.Singular, names.ShortNames, names.Categories
	all := []metav1.APIResource{whole}
	for _, v := range definition.Spec.Versions {
		if v.Name != r.Kind.Version || v.Subresources == nil {
			continue
		}
		if v.Subresources.Status != nil {
			all = append(all, describe(r, "status", r.Kind, "get", "patch", "update"))
		}
		if v.Subresources.Scale != nil {
			all = append(all, describe(r, scale, scaleKind, "get", "patch", "update"))
		}
	}
	return all
}

// verbsOf spells an endpoint's verbs as discovery does.
func verbsOf(e apimodel.Endpoint) (verbs []string) {
	for _, verb := range e.Verbs {
		switch verb {
		case apimodel.DeleteObject:
			verbs = append(verbs, "delete")
		case apimodel.DeleteCollection:
			verbs = append(verbs, "deletecollection")
		case apimodel.Log:
			verbs = append(verbs, "get")
		case apimodel.Stream:
			verbs = append(verbs, "create", "get")
		case apimodel.Proxy:
			verbs = append(verbs, "create", "delete", "get", "patch", "update")
		default:
			verbs = append(verbs, string(verb))
		}
	}
	slices.Sort(verbs)
	return verbs
}
