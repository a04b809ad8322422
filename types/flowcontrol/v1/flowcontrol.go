// Package v1 adds to the types of k8s.io/api/flowcontrol/v1 what that package
// leaves out: their defaults. Its types are aliases, so either name will do.
package v1

import (
	flowcontrolv1 "k8s.io/api/flowcontrol/v1"

	"github.com/kubevet/kubevet/types/defaults"
)

// The kinds of the group, and their specs.
type (
	FlowSchema                     = flowcontrolv1.FlowSchema
	FlowSchemaSpec                 = flowcontrolv1.FlowSchemaSpec
	PriorityLevelConfiguration     = flowcontrolv1.PriorityLevelConfiguration
	PriorityLevelConfigurationSpec = flowcontrolv1.PriorityLevelConfigurationSpec
)

// defaultConcurrencyShares is the share of a limited priority level that asks for none.
const defaultConcurrencyShares = 30

// DefaultFlowSchema fills in what a FlowSchema leaves out.
func DefaultFlowSchema(_ defaults.Env, schema *FlowSchema) {
	defaults.Value(&schema.Spec.MatchingPrecedence, 1000)
}

// DefaultPriorityLevelConfiguration fills in what a priority level leaves out.
func DefaultPriorityLevelConfiguration(_ defaults.Env, level *PriorityLevelConfiguration) {
	if exempt := level.Spec.Exempt; exempt != nil {
		defaults.Pointer(&exempt.NominalConcurrencyShares, 0)
		defaults.Pointer(&exempt.LendablePercent, 0)
	}
	if limited := level.Spec.Limited; limited != nil {
		defaults.Pointer(&limited.NominalConcurrencyShares, defaultConcurrencyShares)
		defaults.Pointer(&limited.LendablePercent, 0)
		if queuing := limited.LimitResponse.Queuing; queuing != nil {
			defaults.Value(&queuing.Queues, 64)
			defaults.Value(&queuing.HandSize, 8)
			defaults.Value(&queuing.QueueLengthLimit, 50)
		}
	}
}
