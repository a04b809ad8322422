package check

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apiextensionsv1 "k8s.io/apiextensions-apiserver/pkg/apis/apiextensions/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime"
	utiljson "k8s.io/apimachinery/pkg/util/json"

	"github.com/kubevet/kubevet"
)

// serverMetadata is what marks an object that a server returned.
var serverMetadata = []string{"uid", "resourceVersion", "creationTimestamp"}

// isExport tells an object that a server returned from a manifest.
func isExport(content object) bool {
	metadata, _ := content["metadata"].(object)
	annotations, _ := metadata["annotations"].(object)
	return annotations[corev1.LastAppliedConfigAnnotation] != nil || slices.ContainsFunc(serverMetadata, func(name string) bool { return metadata[name] != nil })
}

// storedForm returns the old object as the server holds it, and the manifest
// that was last applied to it, if any. It adjusts next's metadata to suit.
func storedForm(cluster *kubevet.Cluster, old *oldObject, next *unstructured.Unstructured) (stored *unstructured.Unstructured, previous map[string]any, err error) {
	stored = fromJSON(old.Raw)
	exported := isExport(stored.Object)
	if exported {
		last := stored.GetAnnotations()[corev1.LastAppliedConfigAnnotation]
		unstructured.RemoveNestedField(stored.Object, "metadata", "annotations", corev1.LastAppliedConfigAnnotation)
		if last != "" {
			if err := utiljson.Unmarshal([]byte(last), &previous); err != nil {
				return nil, nil, fmt.Errorf("its annotation %s is not a JSON object", corev1.LastAppliedConfigAnnotation)
			}
		}
	} else {
		previous, stored = stored.Object, created(cluster, stored, next)
	}
	asSent(next, exported)
	// kubectl fills in the namespace, so leaving it out removes nothing.
	unstructured.RemoveNestedField(previous, "metadata", "namespace")
	if stored.GetAPIVersion() != next.GetAPIVersion() {
		stored = inVersion(cluster, stored, next)
	}
	return stored, previous, nil
}

// asSent gives next the metadata that it has when kubectl compares it.
func asSent(next *unstructured.Unstructured, overExport bool) {
	metadata, ok := next.Object["metadata"].(map[string]any)
	if !ok {
		return
	}
	metadata = maps.Clone(metadata)
	next.Object["metadata"] = metadata
	// kubectl adds an annotation of its own, so it never removes them all at once.
	if metadata["annotations"] == nil {
		metadata["annotations"] = map[string]any{}
	}
	for _, name := range serverMetadata {
		if !overExport { // a real server's values cannot be compared with placeholders
			delete(metadata, name)
		}
	}
}

// inVersion returns the stored object as kubectl would read it: in next's version.
func inVersion(cluster *kubevet.Cluster, stored, next *unstructured.Unstructured) *unstructured.Unstructured {
	if result, err := cluster.Convert(stored, next.GetAPIVersion()); err == nil {
		return result.Object.(*unstructured.Unstructured)
	}
	// The versions of a custom resource differ only in name, short of a webhook,
	// and so do most that were removed long ago.
	stored.SetAPIVersion(next.GetAPIVersion())
	return stored
}

// created returns what a running cluster has made of a manifest. One that this
// release refuses is taken as it stands: an earlier release may have stored it.
func created(cluster *kubevet.Cluster, manifest, next *unstructured.Unstructured) *unstructured.Unstructured {
	result, err := cluster.Create(manifest, kubevet.UnknownFields(kubevet.Ignore), kubevet.TypedResult())
	if err != nil {
		return manifest.DeepCopy()
	}
	switch obj := result.Object.(type) {
	case *corev1.Service:
		allocate(obj, next)
	case *apiextensionsv1.CustomResourceDefinition: // only an established one has to keep its scope and its kind
		obj.Status.AcceptedNames = obj.Spec.Names
		obj.Status.Conditions = []apiextensionsv1.CustomResourceDefinitionCondition{{Type: apiextensionsv1.Established, Status: apiextensionsv1.ConditionTrue}}
	case *corev1.PersistentVolumeClaim: // only a bound claim may grow
		obj.Status.Phase, obj.Status.Capacity = corev1.ClaimBound, obj.Spec.Resources.Requests
	}
	content, err := runtime.DefaultUnstructuredConverter.ToUnstructured(result.Object)
	if err != nil {
		return manifest.DeepCopy()
	}
	return &unstructured.Unstructured{Object: content}
}

// allocate gives a Service the cluster IP that the server would have chosen.
// Which one that was is unknown, so any that the new manifest names is taken
// to be it. All that is certain is that it was not "None".
func allocate(service *corev1.Service, next *unstructured.Unstructured) {
	spec := &service.Spec
	if spec.Type == corev1.ServiceTypeExternalName || spec.ClusterIP != "" {
		return
	}
	named, _, _ := unstructured.NestedString(next.Object, "spec", "clusterIP")
	all, _, _ := unstructured.NestedStringSlice(next.Object, "spec", "clusterIPs")
	if len(all) == 0 {
		all = []string{named}
	}
	for i := range max(len(spec.IPFamilies), 1) {
		address := "10.96.0.2"
		if i < len(spec.IPFamilies) && spec.IPFamilies[i] == corev1.IPv6Protocol {
			address = "fd00:10:96::2"
		}
		if i < len(all) && all[i] != corev1.ClusterIPNone {
			address = cmp.Or(all[i], address)
		}
		spec.ClusterIPs = append(spec.ClusterIPs, address)
	}
	spec.ClusterIP = spec.ClusterIPs[0]
}
