# The requests, in the words of testdata/cases: from, old, set and subresource. In place of from, held takes one of the
# cluster's objects, and generated one of the generator's. templates.go explains the notation.

user:
  $one:
  - {username: admin, groups: ["system:masters", "system:authenticated"]}
  - {username: deployer, groups: [ci, "system:authenticated"]}
  - {username: dana, groups: [developers, "system:authenticated"]}
  - {username: "system:serviceaccount:kube-system:replicaset-controller", groups: ["system:serviceaccounts", "system:authenticated"]}
  - {username: "system:node:node-1", groups: ["system:nodes", "system:authenticated"]}

request: {$one: [$podCreate, $podCreate, $podCreate, $podChange, $podChange, $workloadWrite, $storageWrite, $networkWrite, $clusterWrite, $otherWrite]}

relabel: {$one: [{metadata.labels.team: green}, {metadata.labels.team: null}, {metadata.labels.exempt: "true"}, {metadata.annotations.note: new}, {metadata.ownerReferences: [$owner]}, {}]}

podCreate:
  $one:
  - {from: $pod}
  - {from: $pod}
  - {from: $pod}
  - {from: $pod}
  - {from: $pod}
  - {from: $pod, set: {$one: [$ownToken, {spec.serviceAccount: app}, {metadata.name: null, metadata.generateName: web-}, {"metadata.labels[topology.kubernetes.io/zone]": own, spec.nodeName: node-1}]}}
  - {generated: Pod, set: {spec.serviceAccountName~90: null, spec.serviceAccount: null, spec.priorityClassName~90: null, spec.priority~90: null, spec.preemptionPolicy~90: null, spec.runtimeClassName~90: null, spec.overhead~90: null}}
ownToken:
  spec.volumes: [{name: {$one: [token, kube-api-access-own]}, emptyDir: {}}]
  "spec.containers[0].volumeMounts~60": [{name: token, mountPath: /var/run/secrets/kubernetes.io/serviceaccount}]
oldPod: {status: $podStatus, spec.priority~50: {$one: [0, 1000]}, spec.serviceAccountName~60: {$one: [default, app]}, spec.nodeName~50: node-1}
podChange:
  $one:
  - {from: $pod, old: $oldPod, set: $relabel}
  - from: $pod
    old: $oldPod
    set:
      $one:
      - {"spec.containers[0].image": "other.example/web:2"}
      - {"spec.containers[0].image": "registry.example/web:2"}
      - {spec.activeDeadlineSeconds: 60}
      - {spec.tolerations: [{operator: Exists}]}
      - {spec.priority: null, spec.preemptionPolicy: null}
  - {from: $pod, old: $oldPod, subresource: status, set: {status.phase: {$one: [Running, Failed]}, metadata.labels.team~20: null}}
  - {from: $pod, old: {$use: oldPod, "spec.containers[0].resources": $resizable}, subresource: resize, set: $resize}
  - {from: $pod, old: {$use: oldPod, "spec.containers[0].resources": $resizable, status.containerStatuses~80: [$containerStatus]}, subresource: resize, set: $resize}
  - from: $pod
    old: {$use: oldPod, spec.resources: {requests: {cpu: "2", memory: 2Gi}, limits: {cpu: "4", memory: 4Gi}}, spec.initContainers~40: [{name: setup, image: web, restartPolicy~50: Always, resources: $resizable}]}
    subresource: resize
    set: {$one: [{spec.resources.requests.cpu: "3"}, {spec.resources.limits.memory: 12Gi}, {"spec.initContainers[0].resources.requests.cpu": 500m}]}
  - {from: $pod, old: $oldPod, subresource: ephemeralcontainers, set: {spec.ephemeralContainers: [$debugger]}}
  - {from: $pod, old: $oldPod, delete: true}
resizable: {requests: {cpu: 250m, memory: 256Mi}, limits: {cpu: "1", memory: 1Gi}}
containerStatus: {name: main, image: web, imageID: web, ready: true, restartCount: 0, state: {running: {}}, resources~85: $resizable, allocatedResources~50: {cpu: 500m, memory: 256Mi}}
resize:
  "spec.containers[0].resources.requests.cpu~60": {$one: [10m, 500m, "1"]}
  "spec.containers[0].resources.requests.memory~40": {$one: [32Mi, 1Gi]}
  "spec.containers[0].resources.limits.cpu~50": {$one: ["2", "6", "12"]}
  "spec.containers[0].resources.limits.memory~30": {$one: [2Gi, 6Gi]}
debugger: {$one: [{name: debug, image: "other.example/shell:1", securityContext~40: $riskyContext, envFrom~30: [{secretRef: {name: $secret}}]}, {$use: hardened, name: debug, resources: {}}]}

replicas: {$one: [0, 1, 2, 3, 8]}
template: {metadata: {labels: {app: web}}, spec: {$use: podSpec, activeDeadlineSeconds: null}}
jobSpec: {template: {spec: {$use: podSpec, restartPolicy: Never}}}
scalable:
  $one:
  - {apiVersion: apps/v1, kind: {$one: [Deployment, Deployment, ReplicaSet]}, metadata: $meta, spec: {replicas~80: $replicas, selector: {matchLabels: {app: web}}, template: $template}}
  - {apiVersion: apps/v1, kind: StatefulSet, metadata: $meta, spec: {replicas~80: $replicas, serviceName: web, selector: {matchLabels: {app: web}}, template: $template}}
  - {apiVersion: v1, kind: ReplicationController, metadata: $meta, spec: {replicas~80: $replicas, selector: {app: web}, template: $template}}
workload:
  $one:
  - $scalable
  - $scalable
  - $scalable
  - {apiVersion: apps/v1, kind: DaemonSet, metadata: $meta, spec: {selector: {matchLabels: {app: web}}, template: $template}}
  - {apiVersion: batch/v1, kind: Job, metadata: $meta, spec: $jobSpec}
  - {apiVersion: batch/v1, kind: CronJob, metadata: $meta, spec: {schedule: "0 * * * *", jobTemplate: {spec: $jobSpec}}}
  - {apiVersion: v1, kind: PodTemplate, metadata: $meta, template: $template}
workloadWrite:
  $one:
  - {from: $workload}
  - {from: $workload}
  - {from: $workload}
  - {generated: {$one: [Deployment, StatefulSet, DaemonSet, Job, CronJob]}}
  - {from: $workload, old: {}, set: $relabel}
  - {from: $scalable, old: {}, set: {spec.replicas~60: $replicas, "spec.template.spec.containers[0].image~60": "other.example/web:2"}}
  - {from: $scalable, old: {}, subresource: status, set: {status.replicas: 1}}
  - {from: $scalable, old: {}, subresource: scale, set: {spec.replicas: $replicas}}
  - {from: $workload, old: {}, delete: true}

size: {$one: [500Mi, 1Gi, 2Gi, 3Gi, 8Gi, 30Gi, 1500M]}
claimSpec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: $size}}, storageClassName~60: {$one: [fast, fast, slow, absent, ""]}, volumeAttributesClassName~25: {$one: [gold, silver]}}
claim:
  apiVersion: v1
  kind: PersistentVolumeClaim
  metadata: {$use: meta, annotations~10: {volume.beta.kubernetes.io/storage-class: {$one: [fast, slow]}}, finalizers~15: [{$one: [kubernetes.io/pvc-protection, example.com/keep]}]}
  spec: $claimSpec
oldClaim: {spec.resources.requests.storage: 2Gi, status~85: {phase: Bound, capacity: {storage: 2Gi}, allocatedResources~25: {storage: 4Gi}, currentVolumeAttributesClassName~20: gold}}
persistentVolume:
  apiVersion: v1
  kind: PersistentVolume
  metadata: {name: <name>, labels: $labels, finalizers~25: [{$one: [kubernetes.io/pv-protection, example.com/keep]}]}
  spec: {accessModes: [ReadWriteOnce], capacity: {storage: $size}, csi: {driver: csi.example.com, volumeHandle: one}}
storageWrite:
  $one:
  - {from: $claim}
  - {from: $claim}
  - {from: $claim}
  - {from: $claim, old: $oldClaim, set: {spec.resources.requests.storage: $size}}
  - {from: $claim, old: $oldClaim, set: {spec.resources.requests.storage: $size}}
  - {from: $claim, old: $oldClaim, set: {$one: [$relabel, {spec.volumeAttributesClassName: gold}, {spec.storageClassName: fast}]}}
  - {from: $claim, old: $oldClaim, subresource: status, set: {status.allocatedResources~70: {storage: $size}, status.currentVolumeAttributesClassName~40: gold}}
  - {from: {$one: [$claim, $persistentVolume]}, old: {}, delete: $bool, set: $relabel}
  - {from: {$one: [$persistentVolume, $persistentVolume, {apiVersion: storage.k8s.io/v1, kind: VolumeAttributesClass, metadata: {name: <name>}, driverName: csi.example.com, parameters: {speed: high}}]}}
  - {generated: {$one: [PersistentVolumeClaim, PersistentVolume, VolumeAttributesClass]}}

ports: [{name: http, port: 80}, {$odds: 50, name: https, port: 443}, {$odds: 20, name: admin, port: 8080}]
externalIPs: [192.0.2.1, {$odds: 40, $one: [192.0.2.2]}]
service:
  apiVersion: v1
  kind: Service
  metadata: $meta
  spec:
    $one:
    - {ports: $ports, externalIPs~40: $externalIPs}
    - {type: NodePort, ports: $ports, externalIPs~20: $externalIPs}
    - {type: LoadBalancer, ports: $ports, allocateLoadBalancerNodePorts~40: $bool}
ingress:
  apiVersion: networking.k8s.io/v1
  kind: Ingress
  metadata: {$use: meta, annotations~20: {kubernetes.io/ingress.class: outer}}
  spec: {ingressClassName~25: {$one: [outer, absent]}, defaultBackend: {service: {name: web, port: {number: 80}}}}
networkWrite:
  $one:
  - {from: $service}
  - {from: $service}
  - {from: $service, old: {}, set: {$one: [$relabel, {spec.type: LoadBalancer}, {spec.type: NodePort}, {spec.externalIPs: $externalIPs}, {spec.externalIPs: null}]}}
  - {from: $service, old: {}, set: {$one: [{spec.type: LoadBalancer}, {spec.externalIPs: $externalIPs}]}}
  - {from: $ingress}
  - {from: {$one: [$ingress, $service]}, old: {}, delete: $bool, set: $relabel}

node: {apiVersion: v1, kind: Node, metadata: {name: <name>, labels: $nodeLabels}, spec: {taints~50: [{key: {$one: [node.kubernetes.io/not-ready, dedicated]}, effect: {$one: [NoSchedule, NoExecute]}}]}}
podSecurityEdit:
  "metadata.labels[pod-security.kubernetes.io/enforce]~75": {$one: [$level, $level, $level, $level, strict, null]}
  "metadata.labels[pod-security.kubernetes.io/enforce-version]~30": {$one: [$levelVersion, $levelVersion, "1.30"]}
  "metadata.labels[pod-security.kubernetes.io/warn]~20": $level
  "metadata.labels[pod-security.kubernetes.io/other]~5": baseline
  metadata.labels.env~20: test
clusterWrite:
  $one:
  - {from: {apiVersion: v1, kind: Namespace, metadata: {name: <name>, labels: $namespaceLabels}}, set~40: $podSecurityEdit}
  - {held: Namespace, set: $podSecurityEdit}
  - {held: Namespace, set: $podSecurityEdit, subresource~30: status}
  - {held: {$one: [Namespace, Node, PriorityClass, StorageClass, ResourceQuota]}, delete: true}
  - {from: {apiVersion: v1, kind: Namespace, metadata: {name: {$one: [default, kube-system, kube-public, kube-node-lease]}}}, old: {}, delete: true}
  - {from: $node}
  - {held: Node, set: {$one: [$relabel, {spec.unschedulable: true}]}, subresource~30: status}
  - {from: {$use: priorityClass, metadata: {name: <name>}, value: 50, globalDefault~70: true}}
  - {held: PriorityClass, set: {globalDefault: {$one: [true, true, false]}}}

signingRequest:
  apiVersion: certificates.k8s.io/v1
  kind: CertificateSigningRequest
  metadata: {name: <name>}
  spec:
    request: {$one: [<mastersRequest>, <developersRequest>]}
    signerName: {$one: [kubernetes.io/kube-apiserver-client, kubernetes.io/kube-apiserver-client, example.com/signer]}
    usages: [client auth]
deviceRequest: {$one: [{deviceClassName: gpu.example.com, count~60: {$one: [1, 3]}, adminAccess~50: $bool}, {deviceClassName: {$one: [gpu.example.com, nic.example.com]}, allocationMode: All, adminAccess~30: true}]}
deviceSpec:
  devices:
    requests:
    - {name: first, exactly: $deviceRequest}
    - {$odds: 30, name: second, firstAvailable: [{name: many, deviceClassName: gpu.example.com, count: 2}, {name: few, deviceClassName: gpu.example.com}]}
deviceClaim:
  $one:
  - {apiVersion: resource.k8s.io/v1, kind: ResourceClaim, metadata: $meta, spec: $deviceSpec}
  - {apiVersion: resource.k8s.io/v1beta2, kind: ResourceClaim, metadata: $meta, spec: $deviceSpec}
  - {apiVersion: resource.k8s.io/v1, kind: ResourceClaimTemplate, metadata: $meta, spec: {spec: $deviceSpec}}
  - {apiVersion: resource.k8s.io/v1beta1, kind: ResourceClaim, metadata: $meta, spec: {devices: {requests: [{$use: deviceRequest, name: first}]}}}
plain:
  $one:
  - {apiVersion: v1, kind: ConfigMap, metadata: $meta, data~80: {mode: {$one: [safe, fast]}}}
  - {apiVersion: v1, kind: Secret, metadata: $meta}
  - {apiVersion: v1, kind: ServiceAccount, metadata: $meta}
  - {apiVersion: v1, kind: ResourceQuota, metadata: $meta, spec: {hard: {pods: "1"}}}
otherWrite:
  $one:
  - {from: $signingRequest}
  - {from: $signingRequest, old~60: {}, set: $relabel}
  - {from: $deviceClaim}
  - {from: $deviceClaim}
  - {from: $deviceClaim, old: {}, delete: $bool, set: $relabel}
  - {from: $plain}
  - {from: {apiVersion: v1, kind: ConfigMap, metadata: $meta, data: {mode: safe}}, old: {}, delete: $bool, set: {$use: relabel, data.mode~50: fast}}
  - {generated: {$one: [ResourceClaim, ResourceClaimTemplate, ResourceSlice, CertificateSigningRequest, Ingress, Node]}}
  - {generated: any}
  - {generated: any}
