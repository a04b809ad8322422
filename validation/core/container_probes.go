package core

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	. "github.com/kubevet/kubevet/validation"
)

func probesAndHooks(c Cursor, container *corev1.Container, spec *corev1.PodSpec) {
	if container.LivenessProbe != nil {
		restartingProbe(c.Field("livenessProbe"), container.LivenessProbe)
	}
	if container.StartupProbe != nil {
		restartingProbe(c.Field("startupProbe"), container.StartupProbe)
	}
	if container.ReadinessProbe != nil {
		readinessProbe(c.Field("readinessProbe"), container.ReadinessProbe)
	}
	if container.Lifecycle != nil {
		containerLifecycle(c.Field("lifecycle"), container.Lifecycle, spec)
	}
}

func restartingProbe(c Cursor, probe *corev1.Probe) {
	anyProbe(c, probe)
	if probe.SuccessThreshold != 1 {
		c.Field("successThreshold").Invalid("probe.successThreshold", probe.SuccessThreshold, "only a readiness probe can wait for several successes; use 1")
	}
}

func readinessProbe(c Cursor, probe *corev1.Probe) {
	anyProbe(c, probe)
	if seconds := probe.TerminationGracePeriodSeconds; seconds != nil {
		c.Field("terminationGracePeriodSeconds").Invalid("probe.readinessGrace", *seconds, "a readiness probe never stops a container; leave it out")
	}
}

func anyProbe(c Cursor, probe *corev1.Probe) {
	action := actionChoice{c: c}
	action.common(probe.Exec, probe.HTTPGet, probe.TCPSocket)
	if grpc := probe.GRPC; grpc != nil && action.take("grpc") {
		Port(c.Field("grpc").Field("port"), grpc.Port)
		OneOfIfSet(c.Field("grpc").Field("mode"), grpc.Mode, corev1.GRPCProbeModePlaintext, corev1.GRPCProbeModeTLS)
	}
	if action.taken == "" {
		c.Required("probe.noAction", "set one of exec, httpGet, tcpSocket and grpc")
	}
	NonNegative(c.Field("initialDelaySeconds"), probe.InitialDelaySeconds)
	NonNegative(c.Field("timeoutSeconds"), probe.TimeoutSeconds)
	NonNegative(c.Field("periodSeconds"), probe.PeriodSeconds)
	NonNegative(c.Field("successThreshold"), probe.SuccessThreshold)
	NonNegative(c.Field("failureThreshold"), probe.FailureThreshold)
	if seconds := probe.TerminationGracePeriodSeconds; seconds != nil {
		AtLeast(c.Field("terminationGracePeriodSeconds"), *seconds, 1)
	}
}

// An actionChoice lets a probe or hook have one action. Only the first is checked.
type actionChoice struct {
	c     Cursor
	taken string
}

func (a *actionChoice) take(name string) bool {
	if a.taken != "" {
		a.c.Field(name).Forbidden("probe.oneAction", "%s is set too; keep one of them", a.taken)
		return false
	}
	a.taken = name
	return true
}

// common checks the actions that both probes and hooks have.
func (a *actionChoice) common(exec *corev1.ExecAction, get *corev1.HTTPGetAction, socket *corev1.TCPSocketAction) {
	if exec != nil && a.take("exec") {
		NotEmpty(a.c.Field("exec").Field("command"), len(exec.Command))
	}
	if get != nil && a.take("httpGet") {
		httpGet(a.c.Field("httpGet"), get)
	}
	if socket != nil && a.take("tcpSocket") {
		probePort(a.c.Field("tcpSocket").Field("port"), socket.Port)
	}
}

func httpGet(c Cursor, get *corev1.HTTPGetAction) {
	Required(c.Field("path"), get.Path)
	probePort(c.Field("port"), get.Port)
	OneOf(c.Field("scheme"), get.Scheme, corev1.URISchemeHTTP, corev1.URISchemeHTTPS)
	for _, header := range get.HTTPHeaders {
		Is(c.Field("httpHeaders"), header.Name, httpHeaderName)
	}
	if get.Protocol == nil {
		return
	}
	OneOf(c.Field("protocol"), *get.Protocol, corev1.HTTPProtocolHTTP1, corev1.HTTPProtocolHTTP2)
	if *get.Protocol != corev1.HTTPProtocolHTTP2 {
		return
	}
	if get.Scheme != corev1.URISchemeHTTP {
		c.Field("protocol").Invalid("probe.http2Scheme", string(*get.Protocol), "HTTP2 is spoken in clear text only; use scheme HTTP")
	} else if get.Host != "" {
		c.Field("host").Invalid("probe.http2Host", get.Host, "HTTP2 goes to the pod's own address; leave it out")
	}
}

func probePort(c Cursor, port intstr.IntOrString) {
	if port.Type == intstr.String {
		Is(c, port.StrVal, PortName)
	} else {
		Port(c, port.IntVal)
	}
}

var httpHeaderName = &Format{
	Rule:  "format.httpHeader",
	Want:  "a header's name of letters, digits and '-'",
	Valid: func(s string) bool { return s != "" && onlyAlphanumericOr(s, "-") },
}

// onlyAlphanumericOr reports whether s has nothing but ASCII letters, digits and the extra characters.
func onlyAlphanumericOr(s, extra string) bool {
	for i := range len(s) {
		b := s[i]
		if (b|0x20 < 'a' || b|0x20 > 'z') && (b < '0' || b > '9') && strings.IndexByte(extra, b) < 0 {
			return false
		}
	}
	return true
}
