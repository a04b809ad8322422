package certificates

import (
	"github.com/kubevet/kubevet/strategy"
	v1 "github.com/kubevet/kubevet/types/certificates/v1"
	rules "github.com/kubevet/kubevet/validation/certificates"
)

// ClusterTrustBundle is the strategy of a ClusterTrustBundle.
var ClusterTrustBundle = &strategy.Strategy[v1.ClusterTrustBundle]{
	ClusterScoped: true,
	Rules:         rules.ClusterTrustBundle,
	Transition:    rules.ClusterTrustBundleTransition,
}
