// Package v1 adds to the types of k8s.io/api/core/v1 what that package leaves
// out: their defaults, and helpers. Its types are aliases, so either name will do.
package v1
