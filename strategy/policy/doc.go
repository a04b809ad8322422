// Package policy holds the strategies of the policy API group.
package policy
