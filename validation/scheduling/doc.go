// Package scheduling holds the rules of the scheduling.k8s.io API group.
package scheduling
