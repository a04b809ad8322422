// Package batch holds the rules of the batch API group.
package batch
