// Package admissionregistration holds the strategies of the kinds of admissionregistration.k8s.io.
package admissionregistration
