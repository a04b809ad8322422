package check

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	admissionregistrationv1 "k8s.io/api/admissionregistration/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/admission"
)

// The reach of a policy or a binding is what it depends on, besides the object.
type reach struct {
	user, namespace bool
	// policy is a binding's, and params is a policy's.
	policy string
	params schema.GroupVersionKind
}

func reachOf(content object) (r reach) {
	spec, _ := content["spec"].(object)
	expressions := toJSON(spec)
	r.user = bytes.Contains(expressions, []byte("userInfo")) || bytes.Contains(expressions, []byte("authorizer"))
	r.namespace = bytes.Contains(expressions, []byte("namespaceObject")) || selectsByLabels(spec["matchConstraints"]) || selectsByLabels(spec["matchResources"])
	r.policy, _ = spec["policyName"].(string)
	apiVersion, _, _ := unstructured.NestedString(spec, "paramKind", "apiVersion")
	kind, _, _ := unstructured.NestedString(spec, "paramKind", "kind")
	r.policy, r.params = strings.Clone(r.policy), schema.FromAPIVersionAndKind(strings.Clone(apiVersion), strings.Clone(kind))
	return r
}

// selectsByLabels reports whether a namespaceSelector looks at more than the label that holds a namespace's name.
func selectsByLabels(match any) bool {
	fields, _ := match.(object)
	selector, _ := fields["namespaceSelector"].(object)
	labels, _ := selector["matchLabels"].(object)
	keys := slices.Collect(maps.Keys(labels))
	terms, _ := selector["matchExpressions"].([]any)
	for _, term := range terms {
		fields, _ := term.(object)
		keys = append(keys, fmt.Sprint(fields["key"]))
	}
	return slices.ContainsFunc(keys, func(key string) bool { return key != corev1.LabelMetadataName })
}

// outOfReach reports whether an object is a binding whose policy depends on something that is not known.
func (v *view) outOfReach(binding *other, r *admission.Attributes) bool {
	kind := binding.key.Kind
	kind.Kind = strings.TrimSuffix(kind.Kind, "Binding")
	policies := v.others.governing[kind].named("", binding.reach.policy)
	if len(policies) == 0 {
		return false
	}
	policy, why := policies[0].reach, ""
	switch {
	case policy.user && r.User == nil:
		why = "without --as, these policies are applied only to what controllers create:"
	case policy.params.Kind != "" && !v.Admission.Complete && v.cluster.Registry().Kind(policy.params.GroupKind()) == nil:
		why = "these policies are not applied, since the kind of their params has no CRD among the inputs:"
	case (policy.namespace || binding.reach.namespace) && inUnknownNamespace(v, r):
		why = "these policies depend on the namespace, and are not applied in one that is not shown:"
	default:
		return false
	}
	v.unchecked.Store(omission{why, binding.reach.policy}, nil)
	return true
}

// findParamDefinitions finds the CRDs of the policies' params, which every cluster has to have.
func (c *Checker) findParamDefinitions() {
	for _, name := range [...]string{"ValidatingAdmissionPolicy", "MutatingAdmissionPolicy"} {
		for _, policy := range c.others.governing[schema.GroupKind{Group: admissionregistrationv1.GroupName, Kind: name}][""] {
			kind := policy.copies[0].reach.params.GroupKind()
			if !c.needsDefinition(kind.Group) || len(c.definitions().of(kind)) == 0 {
				continue
			}
			if set, err := c.paramDefinitions.With(fromJSON(c.definitions().of(kind)[0].json)); err == nil { // a broken one has its own finding
				c.paramDefinitions = set
			}
		}
	}
}
