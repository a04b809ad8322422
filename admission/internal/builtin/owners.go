package builtin

import (
	"context"
	"slices"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/equality"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apiserver/pkg/authorization/authorizer"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/admission"
	"github.com/kubevet/kubevet/admission/internal/bridge"
)

// An Authorizer answers the plugins' questions. Nil allows everything.
type Authorizer = authorizer.UnconditionalAuthorizer

// allows asks whether the user of a request may do something with a resource.
func allows(ctx context.Context, r *admission.Attributes, a Authorizer, action authorizer.AttributesRecord) bool {
	action.User, action.ResourceRequest = bridge.User(r.User), true
	decision, _, _ := bridge.OrAllow(a).Authorize(ctx, action) // an error comes with a decision
	return decision == authorizer.DecisionAllow
}

// OwnerReferencesPermissionEnforcement keeps users from deleting an object by giving
// it an owner, and from holding up the deletion of an owner, unless they may do so directly.
func OwnerReferencesPermissionEnforcement(a Authorizer) admission.Plugin {
	return admission.Plugin{Validator: admission.Func(func(ctx context.Context, r *admission.Attributes) error {
		obj, ok := r.Object.(metav1.Object)
		var before []metav1.OwnerReference
		if old, ok := r.OldObject.(metav1.Object); ok {
			before = old.GetOwnerReferences()
		}
		if !ok || equality.Semantic.DeepEqual(obj.GetOwnerReferences(), before) || r.Resource.GroupResource() == corev1.Resource("pods") && r.Subresource == "status" {
			return nil
		}
		if r.Operation != admission.Create && !allows(ctx, r, a, authorizer.AttributesRecord{
			Verb: "delete", APIGroup: r.Resource.Group, APIVersion: r.Resource.Version, Resource: r.Resource.Resource, Subresource: r.Subresource, Namespace: r.Namespace, Name: r.Name,
		}) {
			return r.Forbid(cause("ownerReferences.delete", "metadata.ownerReferences", "only a user who may delete the object may change its owners"))
		}
		for i, owner := range obj.GetOwnerReferences() {
			blocked := slices.ContainsFunc(before, func(o metav1.OwnerReference) bool {
				return o.UID == owner.UID && ptr.Deref(o.BlockOwnerDeletion, false)
			})
			if ptr.Deref(owner.BlockOwnerDeletion, false) && !blocked && !mayFinalize(ctx, r, a, owner) {
				return r.Forbid(cause("ownerReferences.block", item("metadata.ownerReferences", i)+".blockOwnerDeletion",
					"the cluster has to serve the kind %s of %s, and the user needs the verb update on the subresource finalizers of %q", owner.Kind, owner.APIVersion, owner.Name))
			}
		}
		return nil
	})}
}

func mayFinalize(ctx context.Context, r *admission.Attributes, a Authorizer, owner metav1.OwnerReference) bool {
	action := authorizer.AttributesRecord{Verb: "update", APIGroup: "*", APIVersion: "*", Resource: "*", Subresource: "finalizers", Name: "*"}
	if allows(ctx, r, a, action) {
		return true
	}
	v, err := r.Registry.Version(r.API, schema.FromAPIVersionAndKind(owner.APIVersion, owner.Kind))
	if err == nil {
		_, err = v.Kind.Serves(r.API, v.GVK.Version, "")
	}
	if err != nil {
		return false
	}
	action.APIGroup, action.APIVersion, action.Resource, action.Name = v.GVK.Group, v.GVK.Version, v.Kind.Plural, owner.Name
	if v.Kind.Namespaced {
		action.Namespace = r.Namespace
	}
	return allows(ctx, r, a, action)
}
