package networking

import (
	networkingv1 "k8s.io/api/networking/v1"

	. "github.com/kubevet/kubevet/validation"
)

// IngressClass checks an IngressClass.
func IngressClass(c Cursor, class *networkingv1.IngressClass) {
	ObjectName(c, &class.ObjectMeta, DNSSubdomain)
	c, spec := c.Field("spec"), &class.Spec
	MaxLength(c.Field("controller"), len(spec.Controller), 250)
	RequiredAs(c.Field("controller"), spec.Controller, DomainPrefixedPath)
	if spec.Parameters != nil {
		classParameters(c.Field("parameters"), spec.Parameters)
	}
}

// IngressClassTransition keeps a class with its controller.
func IngressClassTransition(c Cursor, class, old *networkingv1.IngressClass) {
	Immutable(c.Field("spec").Field("controller"), &class.Spec.Controller, &old.Spec.Controller)
}

func classParameters(c Cursor, parameters *networkingv1.IngressClassParametersReference) {
	const (
		cluster   = networkingv1.IngressClassParametersReferenceScopeCluster
		namespace = networkingv1.IngressClassParametersReferenceScopeNamespace
	)
	objectReference(c, parameters.APIGroup, parameters.Kind, parameters.Name)
	if !Required(c.Field("scope"), parameters.Scope) || !OneOf(c.Field("scope"), *parameters.Scope, cluster, namespace) {
		return
	}
	switch c := c.Field("namespace"); {
	case *parameters.Scope == cluster && parameters.Namespace != nil:
		c.Forbidden("ingressClass.scope", "parameters of scope Cluster are in no namespace")
	case *parameters.Scope == namespace && parameters.Namespace == nil:
		c.Required("ingressClass.scope", "parameters of scope Namespace need their namespace")
	default:
		IsIfSet(c, parameters.Namespace, DNSLabel)
	}
}
