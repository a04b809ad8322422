package main

import (
	"fmt"
	"net/http"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/api/validate/content"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/kubevet/kubevet/hack/internal/apiserver"
	"github.com/kubevet/kubevet/internal/conformance/cases"
)

// storable is false for the kinds that the server's own controllers act on, and write to, once they are stored.
func storable(kind schema.GroupVersionKind) bool {
	return kind.Kind != "CustomResourceDefinition" && kind.Kind != "APIService"
}

// sendable reports whether the server would answer a write in good time, and be the same afterwards.
func sendable(w write) bool {
	meta, _ := w.obj["metadata"].(object)
	oldMeta, _ := w.old["metadata"].(object)
	if w.old != nil && meta["name"] != oldMeta["name"] || (w.old != nil || w.patchType != "") && !fitsInURL(meta["name"]) {
		return false
	}
	if w.obj["kind"] != "Service" {
		return true
	}
	// For a Service with such a name, the server tries every address of the range. And
	// a Service is really written, so one with a finalizer would keep its address and ports.
	return fitsInURL(meta["name"]) && meta["finalizers"] == nil && oldMeta["finalizers"] == nil && oldMeta["deletionTimestamp"] == nil
}

func fitsInURL(name any) bool {
	text, _ := name.(string)
	return text != "" && len(content.IsPathSegmentName(text)) == 0
}

// dependsOnOthers reports whether the server's answer comes of other stored objects, which kubevet
// cannot know, or of an old object so odd that the server cannot read it.
func dependsOnOthers(w write, answer *cases.Answer) bool {
	// An apply that was to create is an update where the name is taken, as by the server's own objects.
	updated := answer.Code == http.StatusOK ||
		slices.ContainsFunc(answer.Errors, func(cause cases.Cause) bool { return strings.HasPrefix(cause.Field, "metadata.deletion") })
	nameTaken := answer.Code == http.StatusConflict || w.old == nil && updated
	return nameTaken || strings.HasPrefix(answer.Message, apiserver.Unreadable) ||
		slices.ContainsFunc(answer.Errors, func(cause cases.Cause) bool { return strings.Contains(cause.Detail, "already allocated") })
}

// cutWarnings leaves out both sides' warnings where the server may have run out of room for
// its own. It sends 4096 characters of them, so which it leaves out depends on its wording.
func cutWarnings(want, got *cases.Answer) {
	if len(strings.Join(want.Warnings, "")) >= 4096 {
		want.Warnings, got.Warnings = nil, nil
	}
}

// allowAdminAccess labels the namespace so that a claim's adminAccess is not refused on its account.
func allowAdminAccess(server *apiserver.Server) error {
	labels := object{"resource.kubernetes.io/admin-access": "true", "resource.k8s.io/admin-access": "true"}
	reply, err := server.Do(http.MethodPatch, "/api/v1/namespaces/default", "application/merge-patch+json", object{"metadata": object{"labels": labels}})
	if err == nil && reply.Code != http.StatusOK {
		err = fmt.Errorf("labelling the namespace: code %d: %s", reply.Code, reply.Body)
	}
	return err
}

// allocate gives a Service the addresses and ports that a server chooses, and a Cluster leaves
// empty. No server stores a Service without them, so an odd old one gets them too.
func allocate(obj object) object {
	spec, _ := obj["spec"].(object)
	if obj["kind"] != "Service" || spec == nil || spec["type"] == "ExternalName" {
		return obj
	}
	families, _ := spec["ipFamilies"].([]any)
	ips, _ := spec["clusterIPs"].([]any)
	if spec["clusterIP"] != "None" && len(ips) < len(families) {
		for _, family := range families[len(ips):] {
			ips = append(ips, map[bool]any{false: "10.96.0.50", true: "fd00:10:96::50"}[family == "IPv6"])
		}
		spec["clusterIP"], spec["clusterIPs"] = ips[0], ips
	}
	balanced := spec["type"] == "LoadBalancer"
	ports, _ := spec["ports"].([]any)
	for i, port := range ports {
		if port := port.(object); port["nodePort"] == nil && (spec["type"] == "NodePort" || balanced && spec["allocateLoadBalancerNodePorts"] != false) {
			port["nodePort"] = int64(31000 + i)
		}
	}
	if balanced && spec["externalTrafficPolicy"] == "Local" && (spec["healthCheckNodePort"] == nil || spec["healthCheckNodePort"] == int64(0)) {
		spec["healthCheckNodePort"] = int64(31500)
	}
	return obj
}
