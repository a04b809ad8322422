// Package openapi describes the API of one release as OpenAPI v3 and v2, and as
// JSON Schema. Package merge, below it, merges and compares objects by that API.
//
//	spec, err := openapi.New(openapi.Config{Gates: cluster.Gates()})
//	document, err := spec.V3(schema.GroupVersion{Group: "apps", Version: "v1"})
//
// [GetOpenAPIDefinitions] is for API servers that are built on k8s.io/apiserver,
// and [Lint] checks the list markers of any schema. Nothing is read or built
// until it is asked for.
package openapi
