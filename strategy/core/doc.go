// Package core holds the strategies of the core API group.
package core
