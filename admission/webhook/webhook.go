// Package webhook has the plugins MutatingAdmissionWebhook and ValidatingAdmissionWebhook.
package webhook

import (
	"context"

	"k8s.io/apiserver/pkg/authorization/authorizer"

	"github.com/kubevet/kubevet/admission"
)

// Config says how webhooks are reached. With the zero Config none is.
type Config struct{}

// Validating returns the plugin ValidatingAdmissionWebhook. A nil authorizer allows everything.
func Validating(Config, authorizer.UnconditionalAuthorizer) admission.Plugin {
	return admission.Validating("ValidatingAdmissionWebhook", func(context.Context, *admission.Attributes) error { return nil })
}

// Mutating returns the plugin MutatingAdmissionWebhook. A nil authorizer allows everything.
func Mutating(Config, authorizer.UnconditionalAuthorizer) admission.Plugin {
	return admission.Mutating("MutatingAdmissionWebhook", func(context.Context, *admission.Attributes) error { return nil })
}
