package resource

import (
	"strings"

	resourcev1 "k8s.io/api/resource/v1"

	. "github.com/kubevet/kubevet/validation"
	"github.com/kubevet/kubevet/validation/resource/internal/devicecel"
)

// derivedAttributes checks the attributes that a claim's requests compute. They
// share one budget. The cursor is at the claim's devices.
func derivedAttributes(c Cursor, claim *resourcev1.DeviceClaim) {
	if len(claim.Requests) > resourcev1.DeviceRequestsMaxSize {
		return
	}
	d := derivations{constraints: claim.Constraints}
	for i := range claim.Requests {
		c, request := c.Field("requests").Index(i), &claim.Requests[i]
		oneForm := request.Exactly == nil || len(request.FirstAvailable) == 0
		if exactly := request.Exactly; exactly != nil {
			d.check(c.Field("exactly"), exactly.DerivedAttributes, requestName{request: request.Name}, oneForm)
		}
		if len(request.FirstAvailable) > resourcev1.FirstAvailableDeviceRequestMaxSize {
			continue
		}
		for j := range request.FirstAvailable {
			choice := &request.FirstAvailable[j]
			d.check(c.Field("firstAvailable").Index(j), choice.DerivedAttributes, requestName{request.Name, choice.Name}, oneForm)
		}
	}
	if d.cost > resourcev1.DeviceClaimDerivedAttributeCELMaxCost {
		c.Forbidden("resourceClaim.derivedCost", "the derived attributes may cost up to %.0f together; the limit is %d",
			d.cost, resourcev1.DeviceClaimDerivedAttributeCELMaxCost)
	}
}

type derivations struct {
	constraints []resourcev1.DeviceConstraint
	uses        Seen[attributeUse] // collected from the constraints when first needed
	cost        float64            // a sum of estimates can pass any integer
}

// An attributeUse is a constraint's use of an attribute, for one request or, with none, for all.
type attributeUse struct {
	attribute resourcev1.FullyQualifiedName
	by        requestName
}

// check checks the attributes of one request or alternative. Unless the request
// has just one form, only the markers apply.
func (d *derivations) check(c Cursor, list []resourcev1.DeviceDerivedAttribute, owner requestName, oneForm bool) {
	if len(list) == 0 {
		return
	}
	c = c.Field("derivedAttributes")
	if MaxItems(markerOnly(c), len(list), resourcev1.DeviceDerivedAttributesMaxSize) {
		for i, attribute := range list {
			if c := markerOnly(c.Index(i).Field("name")); Required(c, attribute.Name) {
				strictFullName(c, attribute.Name)
			}
			Required(markerOnly(c.Index(i).Field("expression")), attribute.Expression)
		}
	}
	if !oneForm {
		return
	}
	var names Seen[resourcev1.FullyQualifiedName]
	for i, attribute := range list {
		c := c.Index(i)
		names.Unique(c, attribute.Name)
		if attribute.Name != "" && !d.used(attribute.Name, owner) {
			c.Field("name").Invalid("resourceClaim.derivedUnused", string(attribute.Name),
				"no constraint on this request uses it; name it in a matchAttribute or distinctAttribute")
		}
		if attribute.Expression != "" {
			d.cost += float64(expression(c.Field("expression"), attribute.Expression, devicecel.DerivedAttribute, fresh))
		}
	}
}

// used reports whether a constraint that covers a request speaks of an attribute.
func (d *derivations) used(attribute resourcev1.FullyQualifiedName, by requestName) bool {
	for _, constraint := range d.constraints {
		d.collect(constraint.MatchAttribute, constraint.Requests)
		d.collect(constraint.DistinctAttribute, constraint.Requests)
	}
	d.constraints = nil
	return d.uses.Has(attributeUse{attribute: attribute}) ||
		d.uses.Has(attributeUse{attribute, requestName{request: by.request}}) || d.uses.Has(attributeUse{attribute, by})
}

func (d *derivations) collect(attribute *resourcev1.FullyQualifiedName, references []string) {
	if attribute == nil {
		return
	}
	if len(references) == 0 {
		d.uses.Add(attributeUse{attribute: *attribute})
	}
	for _, reference := range references {
		if request, alternative, _ := strings.Cut(reference, "/"); request != "" {
			d.uses.Add(attributeUse{*attribute, requestName{request, alternative}})
		}
	}
}
