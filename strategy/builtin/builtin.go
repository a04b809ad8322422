// Package builtin is the table of the strategies of all built-in kinds.
package builtin

import (
	"reflect"
	"sync"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/kubevet/kubevet/strategy"
	"github.com/kubevet/kubevet/strategy/admissionregistration"
	"github.com/kubevet/kubevet/strategy/apiserverinternal"
	"github.com/kubevet/kubevet/strategy/apps"
	"github.com/kubevet/kubevet/strategy/autoscaling"
	"github.com/kubevet/kubevet/strategy/batch"
	"github.com/kubevet/kubevet/strategy/certificates"
	"github.com/kubevet/kubevet/strategy/coordination"
	"github.com/kubevet/kubevet/strategy/core"
	"github.com/kubevet/kubevet/strategy/discovery"
	"github.com/kubevet/kubevet/strategy/events"
	"github.com/kubevet/kubevet/strategy/flowcontrol"
	"github.com/kubevet/kubevet/strategy/lifecycle"
	"github.com/kubevet/kubevet/strategy/networking"
	"github.com/kubevet/kubevet/strategy/node"
	"github.com/kubevet/kubevet/strategy/policy"
	"github.com/kubevet/kubevet/strategy/rbac"
	"github.com/kubevet/kubevet/strategy/resource"
	"github.com/kubevet/kubevet/strategy/scheduling"
	"github.com/kubevet/kubevet/strategy/storage"
	"github.com/kubevet/kubevet/strategy/storagemigration"
)

// all returns the strategy of every built-in kind.
func all() []strategy.Kind {
	return []strategy.Kind{
		core.ConfigMap,
		core.Endpoints,
		core.Event,
		core.LimitRange,
		core.Namespace,
		core.Node,
		core.PersistentVolume,
		core.PersistentVolumeClaim,
		core.Pod,
		core.PodTemplate,
		core.ReplicationController,
		core.ResourceQuota,
		core.Secret,
		core.Service,
		core.ServiceAccount,
		admissionregistration.MutatingAdmissionPolicy,
		admissionregistration.MutatingAdmissionPolicyBinding,
		admissionregistration.MutatingWebhookConfiguration,
		admissionregistration.ValidatingAdmissionPolicy,
		admissionregistration.ValidatingAdmissionPolicyBinding,
		admissionregistration.ValidatingWebhookConfiguration,
		apiserverinternal.StorageVersion,
		apps.ControllerRevision,
		apps.DaemonSet,
		apps.Deployment,
		apps.ReplicaSet,
		apps.StatefulSet,
		autoscaling.HorizontalPodAutoscaler,
		batch.CronJob,
		batch.Job,
		certificates.CertificateSigningRequest,
		certificates.ClusterTrustBundle,
		certificates.PodCertificateRequest,
		certificates.PodCertificateRequestV1beta1,
		coordination.Lease,
		coordination.LeaseCandidate,
		discovery.EndpointSlice,
		events.Event,
		flowcontrol.FlowSchema,
		flowcontrol.PriorityLevelConfiguration,
		lifecycle.Eviction,
		lifecycle.EvictionRequest,
		networking.Ingress,
		networking.IngressClass,
		networking.IPAddress,
		networking.NetworkPolicy,
		networking.ServiceCIDR,
		node.RuntimeClass,
		policy.PodDisruptionBudget,
		rbac.ClusterRole,
		rbac.ClusterRoleBinding,
		rbac.Role,
		rbac.RoleBinding,
		resource.AlphaDeviceClass,
		resource.AlphaResourceClaim,
		resource.AlphaResourceClaimTemplate,
		resource.DeviceClass,
		resource.DeviceTaintRule,
		resource.PodSchedulingContext,
		resource.ResourceClaim,
		resource.ResourceClaimTemplate,
		resource.ResourcePoolStatusRequest,
		resource.ResourceSlice,
		scheduling.CompositePodGroup,
		scheduling.PodGroup,
		scheduling.PriorityClass,
		scheduling.Workload,
		storage.CSIDriver,
		storage.CSINode,
		storage.CSIStorageCapacity,
		storage.StorageClass,
		storage.VolumeAttachment,
		storage.VolumeAttributesClass,
		storagemigration.StorageVersionMigration,
	}
}

// For returns the strategy that is written for an object's Go type, or nil.
// Most kinds have one only for their hub version.
func For(obj runtime.Object) strategy.Kind { return byType()[reflect.TypeOf(obj)] }

var byType = sync.OnceValue(func() map[reflect.Type]strategy.Kind {
	kinds := map[reflect.Type]strategy.Kind{}
	for _, kind := range all() {
		kinds[reflect.TypeOf(kind.New())] = kind
	}
	return kinds
})
