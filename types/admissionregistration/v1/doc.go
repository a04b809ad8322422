// Package v1 holds the kinds of admissionregistration.k8s.io/v1 and their defaults.
package v1
