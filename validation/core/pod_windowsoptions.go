package core

import (
	"cmp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/internal/kube/podwalk"
	. "github.com/kubevet/kubevet/validation"
)

func windowsOptions(c Cursor, options *corev1.WindowsSecurityContextOptions) {
	if options == nil {
		return
	}
	IsIfSet(c.Field("gmsaCredentialSpecName"), options.GMSACredentialSpecName, DNSSubdomain)
	if spec := options.GMSACredentialSpec; spec != nil && (*spec == "" || len(*spec) > 64<<10) {
		c.Field("gmsaCredentialSpec").Invalid("pod.credentialSpec", Omitted, "has to be from 1 byte to 64 KiB long")
	}
	IsIfSet(c.Field("runAsUserName"), options.RunAsUserName, windowsAccount)
}

var windowsAccount = &Format{
	Rule: "format.windowsAccount",
	Want: `USER or DOMAIN\USER: a NetBIOS or DNS domain, and 1 to 104 characters that are not all dots and spaces, with none of "/\:;|=,+*?<>@[]`,
	Valid: func(s string) bool {
		domain, user, qualified := strings.Cut(s, `\`)
		if !qualified {
			domain, user = "", s
		}
		return !strings.ContainsFunc(s, func(r rune) bool { return r < ' ' || r == 0x7f }) &&
			(!qualified || isNetBIOSName(domain) || isWindowsDNSName(domain)) &&
			len(user) <= 104 && strings.Trim(user, ". ") != "" && !strings.ContainsAny(user, `"/\:;|=,+*?<>@[]`)
	},
}

func isNetBIOSName(s string) bool {
	return s != "" && len([]rune(s)) <= 15 && s[0] != '.' && !strings.ContainsAny(s, `\/:*?"<>|`)
}

func isWindowsDNSName(s string) bool {
	for label := range strings.SplitSeq(s, ".") {
		if label == "" || len(label) > 63 || !onlyAlphanumericOr(label, "-") || strings.Trim(label, "-") != label {
			return false
		}
	}
	return len(s) < 256
}

// hostProcesses checks that either all containers run as processes of the
// Windows host or none. The cursor is at the spec.
func hostProcesses(c Cursor, spec *corev1.PodSpec) {
	var ofPod *bool
	if s := spec.SecurityContext; s != nil && s.WindowsOptions != nil {
		ofPod = s.WindowsOptions.HostProcess
	}
	var onHost, isolated bool
	podwalk.Containers(c, spec, func(c Cursor, container *corev1.Container) {
		var own *bool
		if s := container.SecurityContext; s != nil && s.WindowsOptions != nil {
			own = s.WindowsOptions.HostProcess
		}
		if own != nil && ofPod != nil && *own != *ofPod {
			c.Field("securityContext").Field("windowsOptions").Field("hostProcess").
				Invalid("pod.hostProcessMixed", *own, "the pod's own hostProcess is %t; make them agree", *ofPod)
		}
		if ptr.Deref(cmp.Or(own, ofPod), false) {
			onHost = true
		} else {
			isolated = true
		}
	})
	if !onHost {
		return
	}
	if isolated {
		c.Invalid("pod.hostProcessMixed", Omitted, "either every container is a hostProcess, or none")
	}
	if !spec.HostNetwork {
		c.Field("hostNetwork").Invalid("pod.hostProcessNetwork", false, "a hostProcess uses the node's network; set it to true")
	}
	if c.Request().Settings.DenyPrivileged {
		c.Forbidden("container.privileged", "this cluster runs no privileged containers, which a hostProcess is")
	}
}
