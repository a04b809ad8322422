package resource

import (
	resourcev1 "k8s.io/api/resource/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/kubevet/kubevet/featuregates"
	"github.com/kubevet/kubevet/internal/pass"
	. "github.com/kubevet/kubevet/validation"
)

// ResourceClaim checks a claim, apart from its status. Since 1.35 the spec,
// which cannot change, is checked only on create.
func ResourceClaim(c Cursor, claim *resourcev1.ResourceClaim) {
	ObjectName(c, &claim.ObjectMeta, DNSSubdomain)
	if c.Creating() || c.Before(featuregates.V1_35) {
		deviceClaim(c.Field("spec").Field("devices"), &claim.Spec.Devices)
	}
	if c.Creating() {
		requestedAdminAccess(c, claim.Spec.Devices.Requests)
	}
}

// ResourceClaimTransition checks that an update leaves the spec alone.
func ResourceClaimTransition(c Cursor, claim, old *resourcev1.ResourceClaim) {
	Immutable(c.Field("spec"), &claim.Spec, &old.Spec)
}

// ResourceClaimTemplate checks a template of claims. On update, the requests are
// left to [ResourceClaimTemplateTransition].
func ResourceClaimTemplate(c Cursor, template *resourcev1.ResourceClaimTemplate) {
	ObjectName(c, &template.ObjectMeta, DNSSubdomain)
	c = c.Field("spec")
	templateMetadata(c.Field("metadata"), &template.Spec.ObjectMeta)
	if c.Creating() {
		deviceClaim(c.Field("spec").Field("devices"), &template.Spec.Spec.Devices)
		requestedAdminAccess(c, template.Spec.Spec.Devices.Requests)
	}
}

// ResourceClaimTemplateTransition checks the requests of an updated template,
// and that its spec is unchanged.
func ResourceClaimTemplateTransition(c Cursor, template, old *resourcev1.ResourceClaimTemplate) {
	Immutable(c.Field("spec"), &template.Spec, &old.Spec)
	c, devices := c.Field("spec").Field("spec").Field("devices"), &template.Spec.Spec.Devices
	if Equal(devices, &old.Spec.Spec.Devices) {
		asAWhole(c, devices, true, deviceClaim)
	} else {
		pass.Enforce(c, deviceClaim, nil, devices, &old.Spec.Spec.Devices)
	}
}

func templateMetadata(c Cursor, meta *metav1.ObjectMeta) {
	Labels(c.Field("labels"), meta.Labels)
	Annotations(c.Field("annotations"), meta.Annotations)
	for _, other := range [...]struct {
		name string
		set  bool
	}{
		{"name", meta.Name != ""},
		{"generateName", meta.GenerateName != ""},
		{"namespace", meta.Namespace != ""},
		{"selfLink", meta.SelfLink != ""},
		{"uID", meta.UID != ""}, // the server's spelling
		{"resourceVersion", meta.ResourceVersion != ""},
		{"generation", meta.Generation != 0},
		{"creationTimestamp", !meta.CreationTimestamp.IsZero()},
		{"deletionTimestamp", meta.DeletionTimestamp != nil},
		{"deletionGracePeriodSeconds", meta.DeletionGracePeriodSeconds != nil},
		{"ownerReferences", meta.OwnerReferences != nil},
		{"finalizers", meta.Finalizers != nil},
		{"managedFields", meta.ManagedFields != nil},
	} {
		if other.set {
			c.Field(other.name).Forbidden("resourceClaimTemplate.metadata", "a template passes on only labels and annotations")
		}
	}
}

func deviceClaim(c Cursor, claim *resourcev1.DeviceClaim) {
	requests(c.Field("requests"), claim.Requests)
	derivedAttributes(c, claim)

	var names requestNames
	if len(claim.Constraints)+len(claim.Config) > 0 {
		names.collect(claim.Requests)
	}
	if c := c.Field("constraints"); fits(marked(c), len(claim.Constraints), resourcev1.DeviceConstraintsMaxSize) {
		for i := range claim.Constraints {
			names.checkAll(c.Index(i).Field("requests"), claim.Constraints[i].Requests)
			constraint(c.Index(i), &claim.Constraints[i])
		}
	}
	if c := c.Field("config"); fits(marked(c), len(claim.Config), resourcev1.DeviceConfigMaxSize) {
		for i := range claim.Config {
			names.checkAll(c.Index(i).Field("requests"), claim.Config[i].Requests)
			configuration(c.Index(i), &claim.Config[i].DeviceConfiguration, fresh)
		}
	}
}

func constraint(c Cursor, constraint *resourcev1.DeviceConstraint) {
	match, distinct := constraint.MatchAttribute, constraint.DistinctAttribute
	switch {
	case match != nil:
		fullName(marked(c.Field("matchAttribute")), *match)
	case distinct != nil:
		fullName(c.Field("distinctAttribute"), *distinct)
	case c.Enabled(featuregates.DRAConsumableCapacity):
		c.Required("resourceClaim.constraint", "set matchAttribute or distinctAttribute")
	default:
		c.Field("matchAttribute").Required("resourceClaim.constraint", "name the attribute in which the devices have to agree")
	}
	if match != nil && byMarkers(c) {
		strictFullName(markerOnly(c.Field("matchAttribute")), *match)
	}
	if distinct != nil && byMarkers(c) && c.Since(featuregates.V1_37) {
		strictFullName(markerOnly(c.Field("distinctAttribute")), *distinct)
	}
}
