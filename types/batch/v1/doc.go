// Package v1 adds to the types of k8s.io/api/batch/v1 what that package leaves
// out, such as their defaults. Its types are aliases, so either name will do.
package v1
