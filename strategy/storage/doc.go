// Package storage holds the strategies of the storage.k8s.io group.
package storage
