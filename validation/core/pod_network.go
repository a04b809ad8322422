package core

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// podNetwork checks a pod's names and its DNS. The cursor is at the spec.
func podNetwork(c Cursor, pod *podScope) {
	spec := pod.spec
	IsOrEmpty(c.Field("hostname"), spec.Hostname, DNSLabel)
	IsOrEmpty(c.Field("subdomain"), spec.Subdomain, DNSLabel)
	if spec.HostnameOverride != nil {
		hostnameOverride(c.Field("hostnameOverride"), spec)
	}
	if spec.HostNetwork {
		hostNetworkPorts(c, pod)
	}
	for i, alias := range spec.HostAliases {
		c := c.Field("hostAliases").Index(i)
		LegacyIP(c.Field("ip"), alias.IP)
		for j, name := range alias.Hostnames {
			Is(c.Field("hostnames").Index(j), name, DNSSubdomain)
		}
	}
	RequiredOneOf(c.Field("dnsPolicy"), spec.DNSPolicy, corev1.DNSClusterFirst, corev1.DNSClusterFirstWithHostNet, corev1.DNSDefault, corev1.DNSNone)
	podDNSConfig(c.Field("dnsConfig"), spec.DNSConfig, spec.DNSPolicy)
}

func hostnameOverride(c Cursor, spec *corev1.PodSpec) {
	if spec.HostNetwork || ptr.Deref(spec.SetHostnameAsFQDN, false) {
		c.Forbidden("pod.hostnameOverride", "hostNetwork and setHostnameAsFQDN each decide the host name already")
	}
	MaxLength(c, len(*spec.HostnameOverride), 64)
	Is(c, *spec.HostnameOverride, DNSSubdomain)
}

func podDNSConfig(c Cursor, config *corev1.PodDNSConfig, policy corev1.DNSPolicy) {
	switch {
	case policy == corev1.DNSNone && config == nil:
		c.Required("pod.dnsNone", "dnsPolicy None leaves the pod with no name server; give one here")
	case policy == corev1.DNSNone && len(config.Nameservers) == 0:
		c.Field("nameservers").Required("pod.dnsNone", "dnsPolicy None leaves the pod with no name server; give one here")
	case config != nil:
		if n := len(config.Nameservers); n > 3 {
			c.Field("nameservers").Invalid("pod.dnsLimit", n, "a resolver takes at most 3 name servers")
		}
		for i, server := range config.Nameservers {
			LegacyIP(c.Field("nameservers").Index(i), server)
		}
		dnsSearches(c.Field("searches"), config.Searches)
		for i, option := range config.Options {
			if option.Name == "" {
				c.Field("options").Index(i).Required("required", "an option needs a name")
			}
		}
	}
}

func dnsSearches(c Cursor, searches []string) {
	length := len(searches) - 1 // the spaces between them
	for i, search := range searches {
		length += len(search)
		switch c := c.Index(i); {
		case DNSSubdomain.Valid(strings.TrimSuffix(search, ".")):
		case Is(c, search, relaxedSearchDomain) && !c.Enabled(featuregates.RelaxedDNSSearchValidation):
			Is(waiveSince(c, featuregates.V1_32, "pod.dnsSearch"), search, DNSSubdomain)
		}
	}
	if len(searches) > 32 || length > 2048 {
		c.Invalid("pod.dnsLimit", Omitted, "a resolver takes at most 32 search domains, of 2048 characters with the spaces between them; these are %d, of %d", len(searches), length)
	}
}

var relaxedSearchDomain = &Format{
	Rule: "format.searchDomain",
	Want: "'.', or a domain of at most 253 lower-case letters, digits, '-', '_' and '.'",
	Valid: func(s string) bool {
		domain := strings.TrimSuffix(s, ".")
		for label := range strings.SplitSeq(domain, ".") {
			if !isLowerWord(strings.TrimPrefix(label, "_")) {
				return s == "."
			}
		}
		return len(domain) <= 253
	},
}
