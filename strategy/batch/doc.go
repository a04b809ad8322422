// Package batch holds the strategies of the batch API group.
package batch
