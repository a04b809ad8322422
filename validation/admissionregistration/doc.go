// Package admissionregistration holds the rules of webhook configurations, and of
// admission policies and their bindings.
//
// Their CEL expressions are compiled with the functions that the release accepts.
// That depends on what the old object held, so on an update it is a kind's
// Transition function that checks expressions, and its rules leave them out.
package admissionregistration
