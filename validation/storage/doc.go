// Package storage holds the rules of the storage.k8s.io group. Run one with
// [validation.Check], or all of a kind's through its strategy.
package storage
