// Package policy holds the rules of the policy API group.
package policy
