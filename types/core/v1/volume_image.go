package v1

import (
	"strings"

	corev1 "k8s.io/api/core/v1"
)

func volumePullPolicy(reference string) corev1.PullPolicy {
	name, _, pinned := strings.Cut(reference, "@")
	if _, tag, tagged := strings.Cut(name[strings.LastIndexByte(name, '/')+1:], ":"); tag == "latest" || name != "" && !tagged && !pinned {
		return corev1.PullAlways
	}
	return corev1.PullIfNotPresent
}
