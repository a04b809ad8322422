package resource

import (
	"slices"
	"strings"

	resourcev1 "k8s.io/api/resource/v1"
	"k8s.io/utils/ptr"

	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/resource/internal/devicecel"
)

// derivedAttributes checks the attributes that a claim's requests compute. They
// share one budget. The cursor is at the claim's devices.
func derivedAttributes(c Cursor, claim *resourcev1.DeviceClaim) {
	if len(claim.Requests) > resourcev1.DeviceRequestsMaxSize {
		return
	}
	var cost float64 // a sum of estimates can pass any integer
	for i := range claim.Requests {
		c, request := c.Field("requests").Index(i), &claim.Requests[i]
		if exactly := request.Exactly; exactly != nil {
			cost += derivedList(c.Field("exactly"), exactly.DerivedAttributes, requestName{request: request.Name}, claim.Constraints)
		}
		if len(request.FirstAvailable) > resourcev1.FirstAvailableDeviceRequestMaxSize {
			continue
		}
		for j := range request.FirstAvailable {
			choice := &request.FirstAvailable[j]
			cost += derivedList(c.Field("firstAvailable").Index(j), choice.DerivedAttributes, requestName{request.Name, choice.Name}, claim.Constraints)
		}
	}
	if cost > resourcev1.DeviceClaimDerivedAttributeCELMaxCost {
		c.Forbidden("resourceClaim.derivedCost", "the derived attributes may cost up to %.0f together; the limit is %d",
			cost, resourcev1.DeviceClaimDerivedAttributeCELMaxCost)
	}
}

func derivedList(c Cursor, list []resourcev1.DeviceDerivedAttribute, owner requestName, constraints []resourcev1.DeviceConstraint) (cost float64) {
	c = c.Field("derivedAttributes")
	if len(list) == 0 || !MaxItems(markerOnly(c), len(list), resourcev1.DeviceDerivedAttributesMaxSize) {
		return 0
	}
	var names Seen[resourcev1.FullyQualifiedName]
	for i := range list {
		c, attribute := c.Index(i), &list[i]
		names.Unique(c, attribute.Name)
		if c := c.Field("name"); Required(markerOnly(c), attribute.Name) {
			strictFullName(markerOnly(c), attribute.Name)
			if !constrained(constraints, owner, attribute.Name) {
				c.Invalid("resourceClaim.derivedUnused", string(attribute.Name), "no constraint on this request uses it; name it in a matchAttribute or distinctAttribute")
			}
		}
		if c := c.Field("expression"); Required(markerOnly(c), attribute.Expression) {
			cost += float64(expression(c, attribute.Expression, devicecel.DerivedAttribute, fresh))
		}
	}
	return cost
}

// constrained reports whether a constraint that covers a request speaks of an attribute.
func constrained(constraints []resourcev1.DeviceConstraint, owner requestName, attribute resourcev1.FullyQualifiedName) bool {
	covers := func(reference string) bool {
		request, alternative, nested := strings.Cut(reference, "/")
		return request == owner.request && (!nested || alternative == owner.alternative)
	}
	for i := range constraints {
		constraint := &constraints[i]
		named := ptr.Deref(constraint.MatchAttribute, "") == attribute || ptr.Deref(constraint.DistinctAttribute, "") == attribute
		if named && (len(constraint.Requests) == 0 || slices.ContainsFunc(constraint.Requests, covers)) {
			return true
		}
	}
	return false
}
