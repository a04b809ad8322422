# The keys of maps, looked up as in values.yaml.
<string>: [app, tier, web, example.com/zone]
<quantity>: [cpu, cpu, memory, memory, ephemeral-storage, hugepages-2Mi, hugepages-1Gi, example.com/gpu, kubernetes.io/batteries, requests.cpu]
labels nodeSelector matchLabels deprecatedTopology: [app, tier, example.com/zone, kubernetes.io/hostname, beta.kubernetes.io/arch, topology.kubernetes.io/zone]
annotations:
- note
- example.com/Owner
- kubernetes.io/config.mirror
- controller.kubernetes.io/pod-deletion-cost
- seccomp.security.alpha.kubernetes.io/pod
- container.seccomp.security.alpha.kubernetes.io/web
- container.apparmor.security.beta.kubernetes.io/web
- scheduler.alpha.kubernetes.io/tolerations
- scheduler.alpha.kubernetes.io/taints
- scheduler.alpha.kubernetes.io/critical-pod
- deprecated.daemonset.template.generation
- service.beta.kubernetes.io/load-balancer-source-ranges
- service.kubernetes.io/topology-mode
- service.kubernetes.io/topology-aware-hints
- volume.beta.kubernetes.io/storage-class
- volume.beta.kubernetes.io/mount-options
- kubernetes.io/ingress.class
- deprecated.deployment.rollback.to
- scheduler.alpha.kubernetes.io/preferAvoidPods
- autoscaling.alpha.kubernetes.io/metrics
- autoscaling.alpha.kubernetes.io/behavior
- autoscaling.alpha.kubernetes.io/conditions
- container.apparmor.security.beta.kubernetes.io/db
- kubernetes.io/enforce-mountable-secrets
data binaryData stringData: [web, db.conf, tls.crt, tls.key]
userAnnotations unverifiedUserAnnotations: [example.com/owner, example.com/zone]
hard used: [cpu, pods, limits.memory, requests.storage, count/pods, example.com/gpu]
max min default defaultRequest maxLimitRequestRatio: [cpu, memory, storage, example.com/gpu]
? VolumeResourceRequirements.requests VolumeResourceRequirements.limits PersistentVolumeSpec.capacity PersistentVolumeClaimStatus.capacity
  PersistentVolumeClaimStatus.allocatedResources allocatedResourceStatuses
: [storage, storage, example.com/iops]
attributes Device.capacity BasicDevice.capacity CapacityRequirements.requests consumedCapacity: [model, memory, example.com/model, example.com/numa]
counters disruptedPods properties: [web, db]
nodeAllocatableResources: [cpu, memory]
