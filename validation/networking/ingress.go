package networking

import (
	"strings"

	networkingv1 "k8s.io/api/networking/v1"
	networkingv1beta1 "k8s.io/api/networking/v1beta1"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/internal/common"
)

// Ingress checks an Ingress.
func Ingress(c Cursor, ingress *networkingv1.Ingress) {
	ObjectName(c, &ingress.ObjectMeta, DNSSubdomain)
	spec := &ingress.Spec
	if class, ok := ingress.Annotations[networkingv1beta1.AnnotationIngressClass]; ok && c.Creating() && spec.IngressClassName != nil && class != *spec.IngressClassName {
		c.Field("annotations").Field(networkingv1beta1.AnnotationIngressClass).Invalid("ingress.twoClasses", class,
			"spec.ingressClassName says %q; remove the annotation, or make the two agree", *spec.IngressClassName)
	}
	c = c.Field("spec")
	IsIfSet(c.Field("ingressClassName"), spec.IngressClassName, DNSSubdomain)
	if spec.DefaultBackend != nil {
		ingressBackend(c.Field("defaultBackend"), spec.DefaultBackend, c.Since(featuregates.V1_35))
	} else if len(spec.Rules) == 0 {
		c.Invalid("ingress.empty", Omitted, "an Ingress needs rules or a defaultBackend")
	}
	for i := range spec.Rules {
		ingressRule(c.Field("rules").Index(i), &spec.Rules[i])
	}
	for i, tls := range spec.TLS {
		c := c.Field("tls").Index(i)
		for j, host := range tls.Hosts {
			Is(c.Field("hosts").Index(j), host, ingressHost)
		}
		IsOrEmpty(c.Field("secretName").Waive("ingress.secretName"), tls.SecretName, DNSSubdomain)
	}
}

// IngressStatus checks an Ingress's status.
func IngressStatus(c Cursor, ingress *networkingv1.Ingress) {
	c = c.Field("status").Field("loadBalancer").Field("ingress")
	for i, point := range ingress.Status.LoadBalancer.Ingress {
		common.LoadBalancerAddress(c, i, point.IP, point.Hostname)
	}
}

var ingressHost = &Format{
	Rule: "ingress.host",
	Want: `a lower-case host name such as "www.example.com", or a wildcard such as "*.example.com"`,
	Valid: func(host string) bool {
		return len(host) <= 253 && DNSSubdomain.Valid(strings.TrimPrefix(host, "*."))
	},
}

func ingressRule(c Cursor, rule *networkingv1.IngressRule) {
	IsOrEmpty(c.Field("host"), rule.Host, ingressHost)
	common.NotAnAddress(c.Field("host"), rule.Host)
	if rule.HTTP == nil {
		return
	}
	if strings.Contains(rule.Host, "*") { // such rules once went unchecked
		c = c.Waive("ingress.wildcardRule")
	}
	c = c.Field("http").Field("paths")
	NotEmpty(c, len(rule.HTTP.Paths))
	for i := range rule.HTTP.Paths {
		c, path := c.Index(i), &rule.HTTP.Paths[i]
		if path.PathType == nil {
			c.Field("pathType").Required("required", "say how the path matches: Exact, Prefix or ImplementationSpecific")
			continue
		}
		if OneOf(c.Field("pathType"), *path.PathType, networkingv1.PathTypeExact, networkingv1.PathTypeImplementationSpecific, networkingv1.PathTypePrefix) {
			ingressPath(c.Field("path"), path.Path, *path.PathType == networkingv1.PathTypeImplementationSpecific)
		}
		ingressBackend(c.Field("backend"), &path.Backend, true)
	}
}

func ingressPath(c Cursor, path string, upToController bool) {
	if !strings.HasPrefix(path, "/") && (path != "" || !upToController) {
		c.Invalid("ingress.relativePath", path, "has to start with '/'")
	}
	if upToController {
		return
	}
	for _, part := range [...]string{"//", "/./", "/../", "%2f", "%2F"} {
		if strings.Contains(path, part) {
			c.Invalid("ingress.ambiguousPath", path, "proxies read %q in different ways; write the path without it", part)
		}
	}
	if strings.HasSuffix(path, "/.") || strings.HasSuffix(path, "/..") {
		c.Invalid("ingress.ambiguousPath", path, "proxies read a last '.' or '..' in different ways; write the path without it")
	}
}

// ingressBackend is told whether an old service name here earns the waiver for such names.
func ingressBackend(c Cursor, backend *networkingv1.IngressBackend, earnsWaiver bool) {
	switch resource := backend.Resource; {
	case Count(resource != nil, backend.Service != nil) != 1:
		c.Invalid("ingress.backend", Omitted, "a backend is either a service or a resource; set exactly one")
	case resource != nil:
		objectReference(c.Field("resource"), resource.APIGroup, resource.Kind, resource.Name)
	default:
		serviceBackend(c, backend.Service, earnsWaiver)
	}
}

func serviceBackend(c Cursor, service *networkingv1.IngressServiceBackend, earnsWaiver bool) {
	if c := c.Field("service").Field("name"); RequiredAs(c, service.Name, DNSLabel) && !c.Enabled(featuregates.RelaxedServiceNameValidation) {
		if c = common.WaivedBy(c, "ingress.serviceName"); earnsWaiver && c.Since(featuregates.V1_34) {
			c = c.Waive("ingress.serviceName")
		}
		Is(c, service.Name, DNS1035Label)
	}
	switch port := service.Port; {
	case port.Name != "" && port.Number != 0:
		c.Invalid("ingress.backendPort", Omitted, "give the service's port by name or by number, not both")
	case port.Name != "":
		Is(c.Field("service").Field("port").Field("name"), port.Name, PortName)
	case port.Number != 0:
		Port(c.Field("service").Field("port").Field("number"), port.Number)
	default:
		c.Required("ingress.backendPort", "give the service's port, by name or by number")
	}
}

func objectReference(c Cursor, apiGroup *string, kind, name string) {
	IsIfSet(c.Field("apiGroup"), apiGroup, DNSSubdomain)
	RequiredAs(c.Field("kind"), kind, PathSegment)
	RequiredAs(c.Field("name"), name, PathSegment)
}
