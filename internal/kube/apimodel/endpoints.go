package apimodel

import (
	_ "embed"
	"maps"
	"slices"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"
)

var (
	// Each line under an API version is a range of releases and an endpoint.
	//
	//go:embed zz_endpoints.txt
	endpointsText string

	endpoints = sync.OnceValue(func() map[string]string { return indexBlocks(endpointsText) })
)

// An Endpoint is a resource or a subresource of the HTTP API.
type Endpoint struct {
	Resource, Subresource string
	Kind                  schema.GroupVersionKind
	Namespaced            bool
	Verbs                 []Verb
}

// A Verb is a family of operations on an endpoint.
type Verb string

// The verbs.
const (
	Create           Verb = "create"
	Delete           Verb = "delete"        // answers with a Status
	DeleteObject     Verb = "delete-object" // answers with the object
	DeleteCollection Verb = "delete-collection"
	Get              Verb = "get"
	List             Verb = "list"
	Log              Verb = "log" // a get that answers with text
	Patch            Verb = "patch"
	Proxy            Verb = "proxy"  // a connection with any method, to any path
	Stream           Verb = "stream" // a connection with GET or POST
	Update           Verb = "update"
	Watch            Verb = "watch"
)

// String returns the endpoint as the data file has it.
func (e Endpoint) String() string {
	scope := "cluster"
	if e.Namespaced {
		scope = "namespace"
	}
	columns := []string{strings.TrimSuffix(e.Resource+"/"+e.Subresource, "/"), e.Kind.GroupVersion().String(), e.Kind.Kind, scope}
	for _, verb := range e.Verbs {
		columns = append(columns, string(verb))
	}
	return strings.Join(columns, "\t")
}

func parseEndpoint(line string) Endpoint {
	columns := strings.Split(line, "\t")
	e := Endpoint{Kind: schema.FromAPIVersionAndKind(columns[1], columns[2]), Namespaced: columns[3] == "namespace"}
	e.Resource, e.Subresource, _ = strings.Cut(columns[0], "/")
	for _, verb := range columns[4:] {
		e.Verbs = append(e.Verbs, Verb(verb))
	}
	return e
}

// APIVersions returns every API version that some release can serve, sorted.
func APIVersions() []string { return slices.Sorted(maps.Keys(endpoints())) }

// Endpoints returns all that the release can serve under an API version. A
// resource comes before its subresources.
func (m *Model) Endpoints(apiVersion string) (all []Endpoint) {
	for _, line := range splitBlock(endpoints()[apiVersion])[1:] {
		if releases, endpoint, _ := strings.Cut(line, "\t"); inRange(releases, m.release) {
			all = append(all, parseEndpoint(endpoint))
		}
	}
	return all
}
