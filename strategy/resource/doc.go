// Package resource holds the strategies of the resource.k8s.io group. Those
// named Alpha are for the kinds whose v1alpha3 has fields that the hub cannot hold.
package resource
