# Fields that go together, by definition. A new struct starts as one of its shapes, and gets its
# required fields on top; a shape may also be laid over a struct that exists. A field without a value
# is generated, and one that the version or release lacks is left out.
ObjectMeta: [{}, {}, {labels}, {annotations}, {annotations}]
LabelSelector: [{}, {matchLabels}, {matchExpressions}]
LabelSelectorRequirement NodeSelectorRequirement: [{operator: In, values}, {operator: NotIn, values}, {operator: Exists}]

# Pods
Pod Service PersistentVolume PersistentVolumeClaim Job ReplicationController Ingress IngressClass ServiceCIDR Deployment DaemonSet ReplicaSet StatefulSet: [{spec}]
CronJob HorizontalPodAutoscaler FlowSchema PriorityLevelConfiguration StorageVersionMigration LeaseCandidate Workload PodGroup LimitRange JobTemplateSpec: [{spec}]
ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding MutatingAdmissionPolicy MutatingAdmissionPolicyBinding resource.ResourceClaim ResourceClaimTemplate: [{spec}]
PodTemplate: [{template}]
PodTemplateSpec: [{metadata: {labels: {app: web}}, spec}]
Container EphemeralContainer: [{image}, {image}, {image, resources}, {image, ports}, {image, env}, {image, securityContext}]
PodSpec:
- {}
- {}
- {}
- {os: {name: windows}}
- {os: {name: linux}, securityContext}
- {hostNetwork: true, containers: [{name: web, ports: [{containerPort: 80}]}]}
- {hostUsers: false, containers: [{name: web, securityContext: {procMount: Unmasked}}]}
- {volumes: [{name: web, projected}, {name: db}]}
- {dnsPolicy: None, dnsConfig: {nameservers}}
- {schedulingGates, affinity: {nodeAffinity}, nodeSelector}
- {volumes: [{name: web}], containers: [{name: web, volumeMounts: [{name: web}]}]}
- {volumes: [{name: db, persistentVolumeClaim}], containers: [{name: web, volumeDevices: [{name: db}]}]}
- {volumes: [{name: web, emptyDir}], containers: [{name: web, env: [{valueFrom: {fileKeyRef: {volumeName: web, path: web.env, key: MODE}}}]}]}
- {resourceClaims: [{name: web}], containers: [{name: web, resources: {claims: [{name: web}]}}]}
- {initContainers: [{name: init, restartPolicy: Always, readinessProbe, lifecycle}]}
- {containers: [{name: web, restartPolicy: Never, restartPolicyRules: [{exitCodes}]}]}
- {resources: {limits: {cpu: "2", memory: 2Gi}}}
- {affinity, topologySpreadConstraints, tolerations}
- {containers: [{name: web, livenessProbe, lifecycle}, {name: db, ports}], initContainers: [{name: init}]}
- {hostNetwork: true, securityContext: {windowsOptions: {hostProcess: true}}}
ResourceRequirements:
- {requests}
- {limits}
- {limits: {cpu: "2", memory: 2Gi}, requests: {cpu, memory}}
- {limits: {cpu: "1", memory: 1Gi}}
- {limits: {memory: 1Gi, hugepages-2Mi: 4Mi}}
EnvVar: [{value}, {valueFrom}]
Lifecycle: [{preStop}, {postStart}]
ExecAction: [{command}]
ConfigMapEnvSource SecretEnvSource ConfigMapKeySelector SecretKeySelector ConfigMapVolumeSource ConfigMapProjection SecretProjection LocalObjectReference PodDNSConfigOption: [{name}]
SecretReference: [{name, namespace}]
SeccompProfile AppArmorProfile: [{type: RuntimeDefault}, {type: Unconfined}, {type: Localhost, localhostProfile}]
Toleration DeviceToleration: [{operator: Exists}, {key, value}, {key, effect: NoExecute, tolerationSeconds}, {key, operator: Gt, value: "5"}]
Affinity: [{nodeAffinity}, {podAffinity}, {podAntiAffinity}]
NodeAffinity PodAffinity PodAntiAffinity: [{requiredDuringSchedulingIgnoredDuringExecution}, {preferredDuringSchedulingIgnoredDuringExecution}]
PodAffinityTerm TopologySpreadConstraint: [{}, {labelSelector}, {labelSelector, matchLabelKeys}]
NodeSelectorTerm: [{matchExpressions}, {matchFields: [{key: metadata.name, operator: In, values: [web]}]}]
PodSchedulingGroup: [{podGroupName}]
PodStatus:
- {phase, conditions}
- {initContainerStatuses: [{name: init, state}]}
- {containerStatuses: [{name: web, state: {terminated}}, {name: db, state: {terminated}}, {name: cache, state: {running}, resources}]}
- {containerStatuses: [{name: web, state}]}
- {podIP: 192.0.2.1, podIPs: [{ip: 192.0.2.1}]}
- {hostIP: 192.0.2.1, hostIPs: [{ip: 192.0.2.1}]}

# Volumes
SecretVolumeSource: [{secretName}]
EphemeralVolumeSource: [{volumeClaimTemplate}]
ImageVolumeSource: [{reference}]
ProjectedVolumeSource: [{sources}]
DownwardAPIVolumeSource DownwardAPIProjection: [{items}]
DownwardAPIVolumeFile: [{path: web, fieldRef}, {path: db, resourceFieldRef: {containerName}}]
KeyToPath ServiceAccountTokenProjection ClusterTrustBundleProjection: [{path: web}, {path: conf/db}]
PodCertificateProjection: [{credentialBundlePath}, {keyPath, certificateChainPath}]
FCVolumeSource: [{targetWWNs, lun}, {wwids}]
StorageOSVolumeSource StorageOSPersistentVolumeSource ScaleIOVolumeSource ScaleIOPersistentVolumeSource: [{volumeName}]
NFSVolumeSource HostPathVolumeSource: [{path: /data}]
PersistentVolumeClaimSpec: [{accessModes, resources: {requests: {storage}}}]
PersistentVolumeSpec: [{accessModes, capacity: {storage}}, {accessModes, capacity: {storage}, nodeAffinity: {required}}]
VolumeAttachmentSource: [{persistentVolumeName}, {inlineVolumeSpec: {csi, capacity: {}}}]
VolumeAttributesClass: [{parameters}]
TopologySelectorTerm: [{matchLabelExpressions}]

# Workloads
DeploymentSpec ReplicaSetSpec: [{selector: &web {matchLabels: {app: web}}, template}]
DaemonSetSpec: [{selector: *web, template}, {selector: *web, template, updateStrategy}]
StatefulSetSpec: [{selector: *web, template}, {selector: *web, template, updateStrategy}, {selector: *web, template, volumeClaimTemplates: [{metadata: {name}}]}]
ReplicationControllerSpec: [{template}, {selector: {app: web}, template}]
DeploymentStrategy DaemonSetUpdateStrategy StatefulSetUpdateStrategy: [{type}, {type: RollingUpdate, rollingUpdate}]
RollingUpdateDaemonSet: [{maxUnavailable}, {maxUnavailable: 0, maxSurge}]
DeploymentStatus ReplicaSetStatus ReplicationControllerStatus StatefulSetStatus: [{replicas: 10, readyReplicas: 5}]
ControllerRevision: [{data}]
JobSpec:
- {template: &once {spec: {restartPolicy: Never}}}
- {template: {spec: {restartPolicy: OnFailure}}}
- {template: *once, suspend: true}
- {template: *once, completionMode: Indexed, completions: 3}
- {template: *once, completionMode: Indexed, completions: 3, parallelism: 3, successPolicy}
- {template: *once, completionMode: Indexed, completions: 5, backoffLimitPerIndex: 1}
- {template: *once, podFailurePolicy}
- {template: *once, manualSelector: true, selector: {matchLabels: {app: web}}}
SuccessPolicyRule: [{succeededIndexes}, {succeededCount: 1}]
PodFailurePolicyOnPodConditionsPattern: [{status}]
JobStatus:
- {startTime, active: 2}
- {startTime: "2024-03-01T10:00:00Z", completionTime, conditions: [{type: SuccessCriteriaMet, status: "True"}, {type: Complete, status: "True"}]}
- {startTime, conditions: [{type: FailureTarget, status: "True"}, {type: Failed, status: "True"}]}
JobSchedulingConfiguration: [{schedulingPolicy}]
CrossVersionObjectReference: [{apiVersion: apps/v1}]
MetricSpec MetricStatus: [{type: Object, object}, {type: Pods, pods}, {type: Resource, resource}, {type: ContainerResource, containerResource}, {type: External, external}]
MetricTarget: [{type: Utilization, averageUtilization}, {type: Value, value}, {type: AverageValue, averageValue}]
HPAScalingRules: [{}, {policies}]
PodGroupSpec: [{}, {workloadRef}]
CompositePodGroupTemplate: [{podGroupTemplates}]

# Networking
ServiceSpec:
- {ports}
- {type: ClusterIP, ports: [{name: http}, {name: dns}], selector}
- {clusterIP: None}
- {type: NodePort, ports}
- {type: LoadBalancer, ports}
- {type: LoadBalancer, ports, externalTrafficPolicy: Local}
- {type: ExternalName, externalName}
- {ports, sessionAffinity: ClientIP, sessionAffinityConfig}
- {ports, ipFamilyPolicy: RequireDualStack}
LoadBalancerIngress IngressLoadBalancerIngress: [{ip}, {hostname}]
EndpointSubset: [{addresses, ports}, {notReadyAddresses}]
EndpointSlice: [{}, {addressType: IPv4, endpoints: [{addresses: [192.0.2.1]}]}, {addressType: FQDN, endpoints: [{addresses: [web.example.com]}]}]
IngressSpec: [{defaultBackend}, {rules}]
IngressRule: [{host}, {http}]
HTTPIngressPath: [{path: /data, pathType}]
IngressServiceBackend: [{port}]
IngressClassSpec: [{controller}]
IngressClassParametersReference: [{}, {scope: Namespace, namespace}]
NetworkPolicyPeer: [{podSelector}, {namespaceSelector}, {ipBlock}]
IPBlock: [{}, {cidr: 192.0.2.0/24, except}]
NetworkPolicyPort: [{port}, {port: 80, endPort}]
IPAddress: [{metadata: {name: 192.0.2.9}, spec}, {metadata: {name: "2001:db8::9"}, spec}]
IPAddressSpec: [{parentRef}]
ServiceCIDRSpec: [{cidrs}]

# Cluster
Secret:
- {}
- {data}
- {type: kubernetes.io/tls, data: {tls.crt, tls.key}}
- {type: kubernetes.io/basic-auth, stringData: {username}}
- {type: kubernetes.io/ssh-auth, data: {ssh-privatekey}}
- {type: kubernetes.io/dockerconfigjson, data: {.dockerconfigjson: "e30="}}
- {type: kubernetes.io/service-account-token, metadata: {name, annotations: {kubernetes.io/service-account.name}}}
core.Event: [{involvedObject: {name}}, {eventTime, reportingComponent, reportingInstance, action, reason}]
events.Event: [{reportingController, reportingInstance, action, reason, type}]
EventSeries: [{count: 2, lastObservedTime}]
LimitRangeItem: [{max}, {min}, {type: Container, default}, {type: PersistentVolumeClaim, min: {storage}}]
ScopedResourceSelectorRequirement: [{operator: Exists}, {scopeName: PriorityClass, operator: In, values}]
NodeConfigSource: [{configMap}]
PolicyRule: [{apiGroups, resources}, {nonResourceURLs}]
AggregationRule: [{clusterRoleSelectors}]
rbac.Subject: [{kind: User}, {kind: Group}, {kind: ServiceAccount, namespace}]
flowcontrol.Subject: [{kind: User, user}, {kind: Group, group}, {kind: ServiceAccount, serviceAccount}]
PolicyRulesWithSubjects: [{resourceRules}, {nonResourceRules}]
ResourcePolicyRule: [{clusterScope: true}, {namespaces}]
PriorityLevelConfigurationSpec: [{type: Limited, limited: {limitResponse}}]
LimitResponse: [{type: Reject}, {type: Queue, queuing}]
LeaseCandidateSpec: [{binaryVersion: 1.31.0, emulationVersion, strategy}]
CertificateSigningRequestSpec: [{usages}]
ClusterTrustBundle: [{}, {metadata: {name: "example.com:signer:web"}, spec: {signerName: example.com/signer}}]
PodCertificateRequestSpec: [{stubPKCS10Request}, {podUID: pod-uid, pkixPublicKey, proofOfPossession}]
PodCertificateRequestStatus: [{conditions: [{type: Denied, status: "True"}]}, {conditions: [{type: Failed, status: "True"}]}]
StorageVersion: [{metadata: {name: apps.deployments}}]
StorageVersionStatus: [{commonEncodingVersion: v1, storageVersions: [{apiServerID, encodingVersion: v1, decodableVersions: [v1]}]}]
GroupResource: [{group, resource}]
StorageVersionMigrationStatus: [{conditions: [{type: Running}]}, {conditions: [{type: Succeeded}]}, {conditions: [{type: Failed}]}]

# Admission
MutatingWebhookConfiguration ValidatingWebhookConfiguration: [{webhooks}]
MutatingWebhook ValidatingWebhook: [{sideEffects: None}, {sideEffects: NoneOnDryRun, rules}]
RuleWithOperations NamedRuleWithOperations: [{operations, apiGroups, apiVersions, resources}]
ValidatingAdmissionPolicySpec: [{matchConstraints: {resourceRules}, validations}, {matchConstraints: {resourceRules}, paramKind, auditAnnotations}]
MutatingAdmissionPolicySpec: [{matchConstraints: {resourceRules}, mutations, reinvocationPolicy}]
Mutation: [{patchType: ApplyConfiguration, applyConfiguration: {expression}}, {patchType: JSONPatch, jsonPatch: {expression}}]
ValidatingAdmissionPolicyBindingSpec MutatingAdmissionPolicyBindingSpec: [{policyName, validationActions}]
ParamKind: [{apiVersion, kind}]
ParamRef: [{parameterNotFoundAction}]

# Devices
ResourceClaimSpec: [{devices: {requests: [{name: web}]}}]
DeviceSelector: [{cel}]
DeviceClaimConfiguration DeviceClassConfiguration DeviceAllocationConfiguration: [{opaque}]
ResourceClaimStatus:
- {allocation: &allocated {devices: {results: [{request: web, driver: gpu.example.com, pool: web, device: web}]}}}
- {allocation: *allocated, reservedFor}
- {allocation: {devices: {results: [{request: web, bindingConditions: [web], bindingFailureConditions: [db], shareID}]}}}
- {allocation: *allocated, devices: [{driver: gpu.example.com, pool: web, device: web}]}
ResourceSliceSpec:
- {devices}
- {nodeName, devices}
- {allNodes: true, sharedCounters}
- {perDeviceNodeSelection: true, devices: [{nodeName, basic: {nodeName}}]}
- {perDeviceNodeSelection: true, devices: [{allNodes: true, basic: {allNodes: true}}, {nodeSelector, basic: {nodeSelector}}]}
Device BasicDevice:
- {basic}
- {basic, attributes}
- {basic, bindsToNode: true, bindingConditions: [web], bindingFailureConditions: [db]}
- {basic, allowMultipleAllocations: true, capacity: {memory: {value: "4", requestPolicy}}}
CapacityRequestPolicy: [{default: "1", validValues: ["1", "2"]}, {default: "2", validRange: {min: "1"}}]
NodeAllocatableResource: [{mapping: {deviceMultiplier}}, {overhead: {perPod}}]

# Extensions
APIService: [{metadata: {name: v1.unserved.example.com}, spec: {group, version: v1, service: {name, namespace}}}]
CustomResourceDefinition:
- metadata: {name: widgets.example.com}
  spec:
    group: example.com
    scope: Namespaced
    names: {plural: widgets, kind: Widget}
    versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec}}}}]
JSONSchemaProps: [{type}, {type: object, properties}, {type: array, items: {type: string}}]
CustomResourceConversion: [{strategy: None}, {strategy: Webhook, webhook: {clientConfig}}]
