// Package v1 holds the kinds of resource.k8s.io/v1, through which workloads
// claim devices, and their defaults. It is the hub of the group. Version
// v1beta2 has the same shape and defaults.
package v1
