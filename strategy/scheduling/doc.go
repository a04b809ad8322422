// Package scheduling holds the strategies of the scheduling.k8s.io API group.
package scheduling
