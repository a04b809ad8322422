// Package v1beta1 holds the defaults of resource.k8s.io/v1beta1 and its
// conversions to and from the hub, v1. A conversion's result may share memory
// with its argument.
package v1beta1
