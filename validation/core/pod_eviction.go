package core

import (
	"strings"

	corev1 "k8s.io/api/core/v1"

	. "github.com/kubevet/kubevet/validation"
)

func evictionResponders(c Cursor, spec *corev1.PodSpec) {
	if len(spec.EvictionResponders) == 0 {
		return
	}
	if spec.SchedulingGroup != nil {
		c.Parent().Field("schedulingGroup").Forbidden("pod.respondersInGroup", "a pod with evictionResponders cannot be in a group")
	}
	c = c.Ratchet()
	if !MaxItems(c, len(spec.EvictionResponders), 10) {
		return
	}
	var names Seen[string]
	for i, responder := range spec.EvictionResponders {
		c := c.Index(i)
		names.Unique(c, responder.Name)
		RequiredAs(c.Field("name"), responder.Name, PrefixedLabelKey)
		domain, _, _ := strings.Cut(responder.Name, "/")
		if withinDomain(domain, "k8s.io") || withinDomain(domain, "kubernetes.io") {
			c.Field("name").Invalid("pod.responderDomain", responder.Name, "k8s.io and kubernetes.io are reserved; use a domain of your own")
		}
		if n := responder.Priority; Required(c.Field("priority"), n) && (*n < 1000 || *n > 100_000) {
			c.Field("priority").Invalid("pod.responderPriority", *n, "%q needs one from 1000 to 100000; lower ones are reserved", responder.Name)
		}
	}
}

func withinDomain(name, domain string) bool {
	rest, found := strings.CutSuffix(name, domain)
	return found && (rest == "" || strings.HasSuffix(rest, "."))
}
