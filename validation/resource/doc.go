// Package resource holds the rules of the resource.k8s.io group, through which
// drivers publish devices and workloads claim them. CEL expressions are really
// compiled, in the environment of the request's release.
//
// Paths are the server's. Up to 1.32 they have the shape of v1beta1, and later
// that of v1, whichever version was sent, except where the server takes an error
// from the markers in k8s.io/api.
//
// Since 1.33 the server grants adminAccess only in a namespace that is labelled
// for it. Unless the request has NamespaceLabels, every namespace is taken to be.
package resource
