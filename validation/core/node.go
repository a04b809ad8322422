package core

import (
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

// Node checks a Node.
func Node(c Cursor, node *corev1.Node) {
	ObjectName(c, &node.ObjectMeta, DNSSubdomain)
	NodeStatus(c, node)
	nodePodRanges(c.Field("spec").Field("podCIDRs"), node.Spec.PodCIDRs)
	if swap := node.Status.NodeInfo.Swap; swap != nil && swap.Capacity != nil {
		AtLeast(c.Field("metadata").Field("nodeSwapStatus").Field("capacity"), *swap.Capacity, 1) // the server's path
	}
	if policy := node.Spec.PodPreemptionPolicy; policy != nil && c.Enabled(featuregates.InPlacePodVerticalScalingSchedulerPreemption) {
		nodePreemptionPolicy(c.Field("spec").Field("podPreemptionPolicy").Ratchet(), policy)
	}
}

// NodeStatus checks what the server checks of a Node on every write, that of its status too.
func NodeStatus(c Cursor, node *corev1.Node) {
	nodeAnnotations(c.Field("metadata").Field("annotations"), node.Annotations)
	nodeTaints(c.Field("metadata").Field("taints"), node.Spec.Taints) // the server's path
	c = c.Field("status")
	for name, quantity := range node.Status.Capacity {
		common.ResourceQuantity(c.Field("capacity").Field(string(name)), name, quantity)
	}
	for name, quantity := range node.Status.Allocatable {
		common.ResourceQuantity(c.Field("allocatable").Field(string(name)), name, quantity)
	}
	nodeDeclaredFeatures(c.Field("declaredFeatures"), node.Status.DeclaredFeatures)
}

// NodeTransition checks an update of a Node, or of its status.
func NodeTransition(c Cursor, node, old *corev1.Node) {
	var addresses Seen[corev1.NodeAddress]
	for i, address := range node.Status.Addresses {
		addresses.Unique(c.Field("status").Field("addresses").Index(i), address)
	}
	nodeConfig(c, node)

	c, spec, was := c.Field("spec"), &node.Spec, &old.Spec
	if len(was.PodCIDRs) > 0 && !slices.Equal(spec.PodCIDRs, was.PodCIDRs) {
		c.Field("podCIDRs").Forbidden("node.podRangesChanged", "the node was given %q, and keeps them for good", was.PodCIDRs)
	}
	if was.ProviderID != "" && spec.ProviderID != was.ProviderID {
		if c := c.Field("providerID"); c.Before(featuregates.V1_37) {
			c.Forbidden("immutable", "cannot be changed; it was %q", was.ProviderID)
		} else {
			common.Unchanged(c, &spec.ProviderID, &was.ProviderID)
		}
	}
	if policy := &spec.PodPreemptionPolicy; *policy != nil && !c.Enabled(featuregates.InPlacePodVerticalScalingSchedulerPreemption) && !Equal(policy, &was.PodPreemptionPolicy) {
		c.Field("podPreemptionPolicy").Forbidden("node.preemptionPolicy", "while its gate is off, this can only be kept or removed")
	}
	if spec.DoNotUseExternalID != was.DoNotUseExternalID {
		c.Field("externalID").Forbidden("immutable", "cannot be changed; it was %q", was.DoNotUseExternalID)
	}
}

func nodeTaints(c Cursor, taints []corev1.Taint) {
	var seen Seen[[2]string]
	for i := range taints {
		c, taint := c.Index(i), &taints[i]
		Is(c.Field("key"), taint.Key, LabelKey)
		Is(c.Field("value"), taint.Value, LabelValue)
		RequiredOneOf(c.Field("effect"), taint.Effect, corev1.TaintEffectNoExecute, corev1.TaintEffectNoSchedule, corev1.TaintEffectPreferNoSchedule)
		if !seen.Add([2]string{taint.Key, string(taint.Effect)}) {
			c.Duplicate("node.taintRepeated", taint.Key, "an earlier taint has this key and effect")
		}
	}
}

func nodePodRanges(c Cursor, ranges []string) {
	var seen Seen[string]
	var v4, v6 int
	for i, text := range ranges {
		LegacyCIDR(c.Index(i), text)
		if c.Before(featuregates.V1_33) {
			seen.Unique(c.Index(i), text)
		}
		addr := ParseCIDR(text).Addr()
		v4, v6 = v4+Count(addr.Is4()), v6+Count(addr.Is6())
	}
	if len(ranges) < 2 {
		return
	}
	if v4+v6 < len(ranges) {
		c.Error(field.ErrorTypeInternal, "node.podRangeFamilies", ranges, "not all are address ranges, so their families cannot be compared")
	}
	if len(ranges) > 2 || v4 != 1 || v6 != 1 {
		c.Invalid("node.podRangeFamilies", ranges, "a node has at most one IPv4 range and one IPv6 range")
	}
}

func nodePreemptionPolicy(c Cursor, policy *corev1.NodePodPreemptionPolicy) {
	c, owners := c.Field("disableResizePreemption"), policy.DisableResizePreemption
	if !MaxItems(c, len(owners), 20) {
		return
	}
	var seen Seen[string]
	for i, owner := range owners {
		Is(c.Index(i), owner, LabelKey)
		seen.Unique(c.Index(i), owner)
	}
}

func nodeDeclaredFeatures(c Cursor, features []string) {
	for i, feature := range features {
		Is(c.Index(i), feature, nodeFeatureName)
		switch {
		case i+1 == len(features):
		case feature == features[i+1]:
			c.Index(i+1).Duplicate("unique", feature, "the item before it is the same")
		case feature > features[i+1]:
			c.Index(i+1).Invalid("node.featureOrder", features[i+1], "the list has to be in alphabetical order")
		}
	}
}

var nodeFeatureName = &Format{
	Rule: "node.featureName",
	Want: `at most 253 characters: words of letters and digits with '/' between them, a capital first, as in "Feature/subFeature"`,
	Valid: func(name string) bool {
		for i := range len(name) {
			switch b, starts := name[i], i == 0 || name[i-1] == '/'; {
			case 'A' <= b && b <= 'Z', 'a' <= b && b <= 'z' && i > 0:
			case '0' <= b && b <= '9' && !starts, b == '/' && !starts && i+1 < len(name):
			default:
				return false
			}
		}
		return name != "" && len(name) <= 253
	},
}
