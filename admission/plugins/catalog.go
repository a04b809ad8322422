package plugins

import (
	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/admission/internal/limits"
	"github.com/kubevet/kubevet/admission/internal/quota"
	"github.com/kubevet/kubevet/admission/policy"
	"github.com/kubevet/kubevet/admission/webhook"
	"github.com/kubevet/kubevet/featuregates"
)

// An entry is a plugin of kube-apiserver.
type entry struct {
	name      string
	byDefault bool
	// first and last are the releases that have it. Zero is no bound.
	first, last featuregates.Release
	// build is nil if kubevet lacks it.
	build func(Set) admission.Plugin
}

func (e entry) in(release featuregates.Release) bool {
	return e.first <= release && (e.last == 0 || release <= e.last)
}

func fixed(plugin admission.Plugin) func(Set) admission.Plugin {
	return func(Set) admission.Plugin { return plugin }
}

// firstAfterOwn is the plugin before which a user's own ones run.
const firstAfterOwn = "MutatingAdmissionPolicy"

// catalog is in the order in which the plugins run.
var catalog = []entry{
	{name: "LimitRanger", byDefault: true, build: fixed(limits.Plugin())},
	{name: "MutatingAdmissionPolicy", byDefault: true, first: featuregates.V1_32, build: func(s Set) admission.Plugin { return policy.Mutating(s.authorizer) }},
	{name: "MutatingAdmissionWebhook", byDefault: true, build: func(s Set) admission.Plugin { return webhook.Mutating(s.webhooks, s.authorizer) }},
	{name: "ValidatingAdmissionPolicy", byDefault: true, build: func(s Set) admission.Plugin { return policy.Validating(s.authorizer) }},
	{name: "ValidatingAdmissionWebhook", byDefault: true, build: func(s Set) admission.Plugin { return webhook.Validating(s.webhooks, s.authorizer) }},
	{name: "ResourceQuota", byDefault: true, build: fixed(quota.Plugin())},
}
