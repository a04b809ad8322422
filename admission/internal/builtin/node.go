package builtin

import (
	"context"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/featuregates"
)

// PodTopologyLabels gives a pod the zone and the region of its node, when it is bound or is created with one.
var PodTopologyLabels = admission.Plugin{Records: true, Mutator: admission.Func(addTopology)}

func addTopology(ctx context.Context, r *admission.Attributes) error {
	if r.Operation != admission.Create || !r.Enabled(featuregates.PodTopologyLabelsAdmission) {
		return nil
	}
	var name string
	var meta *metav1.ObjectMeta
	switch obj := r.Object.(type) {
	case *corev1.Pod:
		name, meta = obj.Spec.NodeName, &obj.ObjectMeta
	case *corev1.Binding:
		if obj.Target.Kind == "Node" {
			name, meta = obj.Target.Name, &obj.ObjectMeta
		}
	}
	if name == "" {
		return nil
	}
	node, err := admission.Get[*corev1.Node](ctx, r, "", name)
	if node == nil {
		return err
	}
	keys := [...]string{corev1.LabelTopologyRegion, corev1.LabelTopologyZone}
	if r.Before(featuregates.V1_34) {
		keys = [...]string{"topology.k8s.io/region", "topology.k8s.io/zone"}
	}
	for _, key := range keys {
		if value, ok := node.Labels[key]; ok && (!metav1.HasLabel(*meta, key) || meta.Labels[key] != value) {
			metav1.SetMetaDataLabel(meta, key, value)
			r.Record("metadata.labels."+key, reference("Node", node))
		}
	}
	return nil
}

// namedNode returns a node, or refuses the field that depends on it.
func namedNode(ctx context.Context, r *admission.Attributes, rule, path, name string) (*corev1.Node, error) {
	named := admission.Reference{Kind: "Node", Name: name}
	node, err := admission.Get[*corev1.Node](ctx, r, "", named.Name)
	if node == nil && err == nil {
		err = r.Forbid(cause(rule, path, "this write depends on the node, and the cluster has no %s", named), named)
	}
	return node, err
}
