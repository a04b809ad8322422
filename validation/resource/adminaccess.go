package resource

import (
	"slices"

	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/apimachinery/pkg/util/validation/field"
	"k8s.io/utils/ptr"

	"github.com/kubevet/kubevet/featuregates"
	. "github.com/kubevet/kubevet/validation"
)

// requestedAdminAccess holds the first request for adminAccess of a new claim or template to its namespace.
// The server gives a template's the path that it would have in a claim, and each in the shape of v1beta1.
func requestedAdminAccess(c Cursor, requests []resourcev1.DeviceRequest) {
	for i, request := range requests {
		if request.Exactly != nil && ptr.Deref(request.Exactly.AdminAccess, false) {
			adminAccess(c.Root().Field("spec").Field("devices").Field("requests").Index(i).Field("adminAccess"))
			return
		}
	}
}

// allocatedAdminAccess does the same for an allocation, unless the claim has had such a device already.
func allocatedAdminAccess(c Cursor, status, old *resourcev1.ResourceClaimStatus) {
	first := func(status *resourcev1.ResourceClaimStatus) int {
		if status.Allocation == nil {
			return -1
		}
		return slices.IndexFunc(status.Allocation.Devices.Results, func(r resourcev1.DeviceRequestAllocationResult) bool { return ptr.Deref(r.AdminAccess, false) })
	}
	if i := first(status); i >= 0 && first(old) < 0 {
		adminAccess(c.Field("allocation").Field("devices").Field("results").Index(i).Field("adminAccess"))
	}
}

func adminAccess(c Cursor) {
	namespaceLabels := c.Request().NamespaceLabels
	if namespaceLabels == nil || c.Before(featuregates.V1_33) {
		return
	}
	label := resourcev1.DRAAdminNamespaceLabelKey
	if c.Before(featuregates.V1_34) {
		label = "resource.k8s.io/admin-access"
	}
	if labels, err := namespaceLabels(); err != nil {
		c.Error(field.ErrorTypeInternal, "resourceClaim.adminAccess", Omitted, "it depends on the labels of the namespace: %v", err)
	} else if labels[label] != "true" {
		c.Forbidden("resourceClaim.adminAccess", "it is only for a namespace with the label %s=true", label)
	}
}
