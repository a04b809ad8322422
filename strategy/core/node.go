package core

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/internal/gating"
	v1 "github.com/kubevet/kubevet/types/core/v1"
	. "github.com/kubevet/kubevet/validation"
	rules "github.com/kubevet/kubevet/validation/core"
)

// Node is the strategy of a Node. A kubelet creates its Node with the status in place.
var Node = &strategy.Strategy[corev1.Node]{
	ClusterScoped: true,
	Default:       v1.DefaultNode,
	Status: &strategy.Status[corev1.Node]{
		Copy:          func(to, from *corev1.Node) { to.Status = from.Status },
		SetOnCreate:   true,
		PrepareUpdate: dropKubeletConfig,
		Rules:         rules.NodeStatus,
		Transition:    rules.NodeTransition,
	},
	Gates:         nodeGates,
	PrepareCreate: func(_ Cursor, node *corev1.Node) { node.Spec.ConfigSource, node.Status.Config = nil, nil },
	PrepareUpdate: dropKubeletConfig,
	Rules:         rules.Node,
	Transition:    rules.NodeTransition,
	Warnings:      nodeWarnings,
}

func nodeGates(c Cursor, node *corev1.Node) {
	Gated(c.Field("spec").Field("podPreemptionPolicy"), featuregates.InPlacePodVerticalScalingSchedulerPreemption, &node.Spec.PodPreemptionPolicy)
	if c.Request().Subresource == "status" {
		Gated(c.Field("status").Field("nodeInfo").Field("runningInUserNamespace"), featuregates.KubeletInUserNamespace, &node.Status.NodeInfo.RunningInUserNamespace)
	}
	c, status := c.Field("status"), &node.Status
	if len(status.RuntimeHandlers) > 0 && c.Request().Subresource == "" && !c.Enabled(featuregates.UserNamespacesSupport) &&
		gating.DropsAlways(c.Field("runtimeHandlers"), featuregates.RecursiveReadOnlyMounts) {
		status.RuntimeHandlers = nil
	}
	if c.Creating() { // a kubelet may report these to a Node that exists
		Gated(c.Field("features"), featuregates.SupplementalGroupsPolicy, &status.Features)
		Gated(c.Field("declaredFeatures"), featuregates.NodeDeclaredFeatures, &status.DeclaredFeatures)
	}
}

// dropKubeletConfig leaves dynamic kubelet configuration, which is gone, to the nodes that have it.
func dropKubeletConfig(_ Cursor, node, old *corev1.Node) {
	if old.Spec.ConfigSource == nil {
		node.Spec.ConfigSource = nil
	}
	if old.Status.Config == nil {
		node.Status.Config = nil
	}
}

func nodeWarnings(c Cursor, node, _ *corev1.Node) {
	c, spec := c.Field("spec"), &node.Spec
	if spec.ConfigSource != nil {
		c.Field("configSource").Warn("node.unusedField", "kubelets no longer read this")
	}
	if spec.DoNotUseExternalID != "" {
		c.Field("externalID").Warn("node.unusedField", "nothing reads this; use providerID")
	}
	if c.Since(featuregates.V1_33) {
		for i, cidr := range spec.PodCIDRs {
			WarnCIDR(c.Field("podCIDRs").Index(i), cidr)
		}
	}
}
