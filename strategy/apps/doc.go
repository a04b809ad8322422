// Package apps holds the strategies of the apps API group.
package apps
