// Package apps holds the rules of the apps API group.
package apps
