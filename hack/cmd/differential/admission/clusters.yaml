# What a cluster holds. templates.go explains the notation.

level: {$one: [privileged, baseline, baseline, restricted]}
levelVersion: {$one: [latest, latest, v1.0, v1.19, v1.22, v1.25, v1.29, v1.31, v1.32, v1.34, v1.35, v1.37, v1.99]}
namespaceLabels:
  env~60: {$one: [prod, prod, test]}
  pod-security.kubernetes.io/enforce~40: $level
  pod-security.kubernetes.io/enforce-version~25: $levelVersion
  pod-security.kubernetes.io/warn~30: $level
  pod-security.kubernetes.io/warn-version~20: $levelVersion
  pod-security.kubernetes.io/audit~15: {$one: [$level, $level, $level, $level, strict]}
  resource.kubernetes.io/admin-access~40: {$one: ["true", "true", "false"]}
  resource.k8s.io/admin-access~25: "true"
namespace:
  apiVersion: v1
  kind: Namespace
  metadata:
    name: <ns>
    labels: {$use: namespaceLabels, kubernetes.io/metadata.name: <ns>}
    annotations~35:
      scheduler.alpha.kubernetes.io/node-selector: {$one: [pool=general, pool=general, "pool=general,disk=ssd", disk=hdd, "", not a selector]}
  spec: {finalizers: [kubernetes]}
  status: {phase: Active}

inNamespace:
- $namespace
- {$odds: 99, apiVersion: v1, kind: ServiceAccount, metadata: {name: default, namespace: <ns>}, imagePullSecrets~25: [{name: pull}], automountServiceAccountToken~15: false}
- $odds: 85
  apiVersion: v1
  kind: ServiceAccount
  metadata:
    name: app
    namespace: <ns>
    annotations~40: {kubernetes.io/enforce-mountable-secrets: {$one: ["true", "true", "True", "false"]}}
  automountServiceAccountToken~50: $bool
  secrets~70: {$some: [{name: keys}, {name: tls}]}
  imagePullSecrets~50: {$some: [{name: pull}, {name: mirror}]}
- $odds: 40
  apiVersion: v1
  kind: LimitRange
  metadata: {name: containers, namespace: <ns>}
  spec:
    limits:
    - type: Container
      default~60: {cpu~70: {$one: [500m, "1"]}, memory~70: {$one: [512Mi, 1Gi]}, ephemeral-storage~15: 1Gi}
      defaultRequest~50: {cpu~70: {$one: [100m, 250m]}, memory~70: {$one: [128Mi, 256Mi]}}
      min~30: {cpu~70: {$one: [50m, 100m]}, memory~60: {$one: [64Mi, 128Mi]}}
      max~35: {cpu~70: {$one: ["1", "2", "4"]}, memory~60: {$one: [1Gi, 4Gi]}, example.com/gpu~10: "1"}
      maxLimitRequestRatio~20: {cpu~70: {$one: ["4", "10", 2500m]}, memory~50: {$one: ["2", "8"]}}
# This one has no defaults, since the server applies several in any order.
- $odds: 30
  apiVersion: v1
  kind: LimitRange
  metadata: {name: totals, namespace: <ns>}
  spec:
    limits:
    - {$odds: 55, type: Pod, min~40: {cpu~70: 200m, memory~50: 128Mi}, max~60: {cpu~70: {$one: ["2", "4"]}, memory~60: {$one: [2Gi, 8Gi]}}, maxLimitRequestRatio~20: {cpu: "5"}}
    - {$odds: 70, type: PersistentVolumeClaim, min~60: {storage: {$one: [1Gi, 2Gi]}}, max: {storage: {$one: [5Gi, 20Gi]}}}
- {$odds: 40, apiVersion: v1, kind: ResourceQuota, metadata: {name: overall, namespace: <ns>}, spec: {hard: $overallQuota}}
- {$odds: 30, apiVersion: v1, kind: ResourceQuota, metadata: {name: scoped, namespace: <ns>}, spec: $scopedQuota}
- {$odds: 70, $use: params, metadata: {name: rules, namespace: <ns>, labels: {role: params}}}
- {$odds: 25, $use: params, metadata: {name: more-rules, namespace: <ns>, labels: {role: params}}}
- {$odds: 40, apiVersion: v1, kind: Pod, metadata: {name: running, namespace: <ns>}, spec: $podSpec}

params: {apiVersion: v1, kind: ConfigMap, data: {maxReplicas~90: {$one: ["2", "5", "5", many]}, registry: {$one: [registry.example/, ""]}}}

computeQuota:
  pods~50: {$one: ["2", "10"]}
  cpu~12: {$one: ["2", "8"]}
  memory~12: {$one: [2Gi, 16Gi]}
  requests.cpu~20: {$one: ["1", "4", 2500m]}
  requests.memory~20: {$one: [1Gi, 8Gi]}
  limits.cpu~15: {$one: ["2", "8"]}
  limits.memory~15: {$one: [2Gi, 16Gi]}
overallQuota:
  $use: computeQuota
  count/pods~15: "4"
  ephemeral-storage~10: 2Gi
  requests.ephemeral-storage~15: 1Gi
  limits.ephemeral-storage~15: 2Gi
  requests.example.com/gpu~30: {$one: ["0", "2"]}
  hugepages-2Mi~15: 4Mi
  requests.hugepages-2Mi~15: 8Mi
  requests.storage~40: {$one: [4Gi, 20Gi]}
  persistentvolumeclaims~30: "2"
  count/persistentvolumeclaims~15: "2"
  fast.storageclass.storage.k8s.io/requests.storage~35: {$one: [3Gi, 10Gi]}
  slow.storageclass.storage.k8s.io/persistentvolumeclaims~30: {$one: ["0", "2"]}
  services~30: "2"
  count/services~15: "2"
  services.nodeports~40: {$one: ["0", "2", "4"]}
  services.loadbalancers~40: {$one: ["0", "2"]}
  configmaps~25: "2"
  secrets~25: "2"
  count/secrets~15: "2"
  replicationcontrollers~25: "2"
  resourcequotas~25: "2"
  count/deployments.apps~30: "2"
  count/jobs.batch~30: "2"
  count/ingresses.networking.k8s.io~25: "2"
  count/resourceclaims.resource.k8s.io~20: "2"
  gpu.example.com.deviceclass.resource.k8s.io/devices~40: {$one: ["2", "40"]}
scopedQuota:
  $one:
  - {scopes: [BestEffort], hard: {pods: {$one: ["0", "2"]}}}
  - {scopes: [{$one: [NotBestEffort, Terminating, NotTerminating, CrossNamespacePodAffinity, PriorityClass]}], hard: {$use: computeQuota, pods: {$one: ["0", "4"]}}}
  - {scopes: [NotBestEffort, {$one: [Terminating, NotTerminating]}], hard: $computeQuota}
  - hard: {$use: computeQuota, pods: {$one: ["0", "4"]}}
    scopes~20: [NotTerminating]
    scopeSelector:
      matchExpressions:
      - $one:
        - {scopeName: PriorityClass, operator: {$one: [In, NotIn]}, values: [high, {$one: [low, usual]}]}
        - {scopeName: PriorityClass, operator: {$one: [Exists, DoesNotExist]}}
        - {scopeName: {$one: [Terminating, NotBestEffort, CrossNamespacePodAffinity]}, operator: Exists}
  - hard: {requests.storage~70: 4Gi, persistentvolumeclaims: {$one: ["0", "2"]}}
    scopeSelector:
      matchExpressions:
      - $one:
        - {scopeName: VolumeAttributesClass, operator: {$one: [In, NotIn]}, values: [gold]}
        - {scopeName: VolumeAttributesClass, operator: {$one: [Exists, DoesNotExist]}}

created: {$one: ["2024-01-01T00:00:00Z", "2024-01-02T00:00:00Z", "2024-01-03T00:00:00Z"]}
storageClass:
  apiVersion: storage.k8s.io/v1
  kind: StorageClass
  provisioner: csi.example.com
  allowVolumeExpansion~75: {$one: [true, true, false]}
defaultStorage: {$one: [{storageclass.kubernetes.io/is-default-class: {$one: ["true", "true", "false"]}}, {storageclass.beta.kubernetes.io/is-default-class: "true"}]}
ingressClass: {apiVersion: networking.k8s.io/v1, kind: IngressClass, spec: {controller: example.com/ingress}}
defaultIngress: {ingressclass.kubernetes.io/is-default-class: {$one: ["true", "true", "false"]}}
priorityClass: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, preemptionPolicy~30: Never}
runtimeClass:
  apiVersion: node.k8s.io/v1
  kind: RuntimeClass
  handler: sandbox
  overhead~60: {podFixed: {cpu: 250m, memory~70: 120Mi}}
  scheduling~60: {nodeSelector~60: {pool: {$one: [sandbox, general]}}, tolerations~70: {$some: [{key: sandbox, operator: Exists}, $toleration]}}
nodeLabels: {topology.kubernetes.io/zone~70: north-a, topology.kubernetes.io/region~70: north, topology.kubernetes.io/rack~20: r1, kubernetes.io/hostname~50: node, kubernetes.io/os~60: {$one: [linux, linux, windows]}}
nodeStatus: {declaredFeatures~50: {$some: [DRANodeAllocatableResources, GuaranteedQoSPodCPUResize, InPlacePodLevelResourcesVerticalScaling, InPlacePodVerticalScalingInitContainers, RestartAllContainersOnContainerExits]}, allocatable~70: {cpu: {$one: ["1", "8"]}, memory: {$one: [1Gi, 32Gi]}}, nodeInfo~50: {kubeletVersion: {$one: [v1.33.0, v1.35.0, v1.37.0]}}}

clusterWide:
- {$odds: 85, $use: priorityClass, metadata: {name: high}, value: 1000, globalDefault~8: true}
- {$odds: 70, $use: priorityClass, metadata: {name: low}, value: -5}
- {$odds: 35, $use: priorityClass, metadata: {name: usual}, value: 10, globalDefault: true}
- {$odds: 85, $use: storageClass, metadata: {name: fast, creationTimestamp: $created, annotations~40: $defaultStorage}}
- {$odds: 70, $use: storageClass, metadata: {name: slow, creationTimestamp: $created, annotations~40: $defaultStorage}}
- {$odds: 70, $use: ingressClass, metadata: {name: outer, creationTimestamp: $created, annotations~55: $defaultIngress}}
- {$odds: 50, $use: ingressClass, metadata: {name: inner, creationTimestamp: $created, annotations~55: $defaultIngress}}
- {$odds: 85, $use: runtimeClass, metadata: {name: sandbox}}
- {$odds: 85, apiVersion: v1, kind: Node, metadata: {name: node-1, labels: $nodeLabels}, status: $nodeStatus}
- {$odds: 40, apiVersion: v1, kind: Node, metadata: {name: node-2, labels: $nodeLabels}, status: $nodeStatus}
