// Package openapi describes the API of one release: as OpenAPI v3 and v2, as JSON
// Schema, and as the schema by which objects are merged and compared.
//
//	spec, err := openapi.New(openapi.Config{Gates: cluster.Gates()})
//	document, err := spec.V3(schema.GroupVersion{Group: "apps", Version: "v1"})
//	differences, err := spec.Compare(before, after)
//
// [GetOpenAPIDefinitions] is for API servers that are built on k8s.io/apiserver,
// and [Lint] checks the list markers of any schema. Nothing is read or built
// until it is asked for.
package openapi
