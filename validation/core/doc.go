// Package core holds the rules of the core API group. Run one with
// [validation.Check], or all of a kind's through its strategy.
package core
