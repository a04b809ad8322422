package builtin

import (
	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/apiserverinternal"
	"github.com/kubevet/kubevet/strategy/certificates"
	"github.com/kubevet/kubevet/strategy/coordination"
	"github.com/kubevet/kubevet/strategy/core"
	"github.com/kubevet/kubevet/strategy/events"
	"github.com/kubevet/kubevet/strategy/flowcontrol"
	"github.com/kubevet/kubevet/strategy/lifecycle"
	"github.com/kubevet/kubevet/strategy/node"
	"github.com/kubevet/kubevet/strategy/rbac"
)

var clusterKinds = []strategy.Kind{
	apiserverinternal.StorageVersion,
	certificates.CertificateSigningRequest,
	certificates.ClusterTrustBundle,
	certificates.PodCertificateRequest,
	certificates.PodCertificateRequestV1beta1,
	coordination.Lease,
	coordination.LeaseCandidate,
	core.Event,
	core.LimitRange,
	core.Node,
	core.ResourceQuota,
	events.Event,
	flowcontrol.FlowSchema,
	flowcontrol.PriorityLevelConfiguration,
	lifecycle.Eviction,
	lifecycle.EvictionRequest,
	node.RuntimeClass,
	rbac.ClusterRole,
	rbac.ClusterRoleBinding,
	rbac.Role,
	rbac.RoleBinding,
}
