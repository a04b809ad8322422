package resource

import (
	"github.com/kubevet/kubevet/types/resource/v1alpha3"
	. "github.com/kubevet/kubevet/validation"
)

// PodSchedulingContext checks the scheduler's side of a context. The server
// does not check selectedNode.
func PodSchedulingContext(c Cursor, context *v1alpha3.PodSchedulingContext) {
	ObjectName(c, &context.ObjectMeta, DNSSubdomain)
	nodeNames(c.Field("spec").Field("potentialNodes"), context.Spec.PotentialNodes)
}

// PodSchedulingContextStatus checks the controllers' side of a context.
func PodSchedulingContextStatus(c Cursor, context *v1alpha3.PodSchedulingContext) {
	var names Seen[string]
	for i, claim := range context.Status.ResourceClaims {
		c := c.Field("status").Field("claims").Index(i) // the server's spelling of resourceClaims
		names.Unique(c, claim.Name)
		nodeNames(c.Field("unsuitableNodes"), claim.UnsuitableNodes)
	}
}

func nodeNames(c Cursor, names []string) {
	fits(c, len(names), 128)
	var seen Seen[string]
	for i, name := range names {
		Is(c.Index(i), name, DNSSubdomain)
		seen.Unique(c.Index(i), name)
	}
}
