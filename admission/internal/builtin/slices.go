package builtin

import (
	"cmp"
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/component-helpers/nodedeclaredfeatures/features/dranodeallocatableresources"
	nodehelper "k8s.io/component-helpers/scheduling/corev1"

	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/featuregates"
)

// checkSliceFeatures lets a device stand for a node's own resources only if each node that it is for can account for that.
func checkSliceFeatures(ctx context.Context, r *admission.Attributes, slice, _ *resourcev1.ResourceSlice) error {
	const feature = dranodeallocatableresources.DRANodeAllocatableResourcesFeature
	if r.Before(featuregates.V1_37) || !r.Enabled(featuregates.DRANodeAllocatableResources) {
		return nil
	}
	for i, device := range slice.Spec.Devices {
		if len(device.NodeAllocatableResources) == 0 {
			continue
		}
		path := item("spec.devices", i) + ".nodeAllocatableResources"
		nodes, err := nodesOfDevice(ctx, r, path, cmp.Or(device.NodeName, slice.Spec.NodeName), cmp.Or(device.NodeSelector, slice.Spec.NodeSelector))
		if err != nil {
			return err
		}
		for _, node := range nodes {
			if !slices.Contains(node.Status.DeclaredFeatures, feature) {
				return r.Forbid(cause("nodeFeatures.undeclared", path, "the declaredFeatures of the node %q lack %s", node.Name, feature), reference("Node", node))
			}
		}
	}
	return nil
}

// nodesOfDevice returns all nodes if there is neither a name nor a selector.
func nodesOfDevice(ctx context.Context, r *admission.Attributes, path string, name *string, selector *corev1.NodeSelector) ([]*corev1.Node, error) {
	if name != nil {
		node, err := namedNode(ctx, r, "nodeFeatures.missingNode", path, *name)
		return []*corev1.Node{node}, err
	}
	nodes, err := admission.List[*corev1.Node](ctx, r, "")
	if selector == nil {
		return nodes, err
	}
	return slices.DeleteFunc(nodes, func(node *corev1.Node) bool {
		selected, _ := nodehelper.MatchNodeSelectorTerms(node, selector) // the strategy has checked it
		return !selected
	}), err
}
