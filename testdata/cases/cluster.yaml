# The small kinds that describe a cluster: nodes, quotas, events, roles, runtime classes and leases.
objects:
  node: {apiVersion: v1, kind: Node, metadata: {name: worker}}
  limits: {apiVersion: v1, kind: LimitRange, metadata: {name: limits}, spec: {limits: [{type: Container, max: {cpu: "2"}, min: {memory: 1Mi}}]}}
  quota: {apiVersion: v1, kind: ResourceQuota, metadata: {name: quota}, spec: {hard: {pods: "5"}}}
  coreEvent: {apiVersion: v1, kind: Event, metadata: {name: a.1}, involvedObject: {kind: Pod, name: a, namespace: default}}
  event:
    {apiVersion: events.k8s.io/v1, kind: Event, metadata: {name: a.1}, eventTime: "2025-01-01T00:00:00.000001Z", type: Normal,
     reportingController: example.com/c, reportingInstance: c-1, action: Start, reason: Started, note: fine, regarding: {kind: Pod, name: a, namespace: default}}
  role: {apiVersion: rbac.authorization.k8s.io/v1, kind: Role, metadata: {name: "app:reader"}, rules: [{verbs: [get], apiGroups: [""], resources: [pods]}]}
  clusterRole: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: "app:reader"}, rules: [{verbs: [get], nonResourceURLs: [/x]}]}
  binding: {apiVersion: rbac.authorization.k8s.io/v1, kind: RoleBinding, metadata: {name: b}, roleRef: {kind: Role, name: r}, subjects: [{kind: User, name: A}, {kind: ServiceAccount, name: a}]}
  clusterBinding: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRoleBinding, metadata: {name: b}, roleRef: {kind: ClusterRole, name: r}, subjects: [{kind: Group, name: A}]}
  runtime: {apiVersion: node.k8s.io/v1, kind: RuntimeClass, metadata: {name: sandbox}, handler: box}
  lease: {apiVersion: coordination.k8s.io/v1, kind: Lease, metadata: {name: leader}, spec: {leaseDurationSeconds: 15}}
  candidate: {apiVersion: coordination.k8s.io/v1beta1, kind: LeaseCandidate, metadata: {name: A_1}, spec: {leaseName: leader, binaryVersion: 1.2.3, emulationVersion: 1.2.0, strategy: OldestEmulationVersion}}
cases:
- {name: node, from: node, set: {spec.podCIDR: 10.1.0.0/24, spec.podCIDRs: [10.2.0.0/24], spec.configSource: {}, spec.externalID: x, status: {capacity: {cpu: 100u}, config: {}, addresses: [{}, {}], runtimeHandlers: [{name: a}]}}}
- {name: node features, from: node, set: {status.features: {supplementalGroupsPolicy: true}}}
- {name: node features kept, from: node, subresource: status, old: {status.features: {supplementalGroupsPolicy: true}, status.runtimeHandlers: [{name: a}]}}
- {name: node in a user namespace, from: node, releases: ["1.37"], set: {status.nodeInfo.runningInUserNamespace: true}}
- {name: declared features, from: node, releases: ["1.35", "1.36", "1.37"], set: {status.declaredFeatures: [B, A, A, C/d1, C/D, a, D/, E/1, F-G, "", {$repeat: [254, Z]}]}}
- {name: declared features kept, from: node, releases: ["1.35", "1.36", "1.37"], old: {status.declaredFeatures: [a]}}
- {name: node features added, from: node, subresource: status, set: {status.features: {supplementalGroupsPolicy: true}, status.runtimeHandlers: [{name: a}]}}
- {name: declared features added, from: node, releases: ["1.35", "1.36", "1.37"], subresource: status, set: {status.declaredFeatures: [A]}}
- {name: swap, from: node, set: {status.nodeInfo.swap.capacity: 0}}
- {name: swap in status, from: node, subresource: status, set: {status.nodeInfo.swap.capacity: -1}}
- {name: preemption policy, from: node, releases: ["1.37"], set: {spec.podPreemptionPolicy.disableResizePreemption: [a, a, "-"]}}
- {name: long preemption policy, from: node, releases: ["1.37"], set: {spec.podPreemptionPolicy.disableResizePreemption: {$repeat: [21, ["-"]]}}}
- {name: preemption policy kept, from: node, releases: ["1.37"], old: {spec.podPreemptionPolicy.disableResizePreemption: ["-"]}}
- {name: preemption policy changes, from: node, releases: ["1.37"], old: {spec.podPreemptionPolicy.disableResizePreemption: [a]}, set: {spec.podPreemptionPolicy.disableResizePreemption: [b]}}
- {name: bad node, from: node, set: {spec.taints: [{key: "", value: "-"}, {key: a, effect: X}, {key: a, effect: X}], spec.podCIDRs: [10.1.0.0/24, 10.1.0.0/24], status.allocatable: {pods: 1500m, "-": "-1"}}}
- {name: bad pod range, from: node, set: {spec.podCIDRs: [10.1.0.0/24, x]}}
- {name: sloppy pod range kept, from: node, old: {spec.podCIDRs: [10.1.0.1/24]}}
- {name: bad pod range kept, from: node, old: {spec.podCIDRs: [x]}}
- {name: node changes, from: node, old: {spec: {podCIDR: 10.1.0.0/24, providerID: a}}, set: {spec: {podCIDR: 10.2.0.0/24, providerID: b, externalID: c}}}
- {name: bad node kept in status, from: node, subresource: status, old: {metadata.name: A, spec.podCIDRs: [x], spec.taints: [{key: a}]}, set: {status.addresses: [{}, {}]}}
- {name: bad node name kept, from: node, old: {metadata.name: A}}
- {name: node annotations, from: node, set: {metadata.annotations: {scheduler.alpha.kubernetes.io/taints: '[{"key": "a"}]', scheduler.alpha.kubernetes.io/preferAvoidPods: '{"preferAvoidPods": [{}, {"podSignature": {"podController": {"controller": false}}}]}'}}}
- {name: node annotations unreadable, from: node, set: {metadata.annotations: {scheduler.alpha.kubernetes.io/taints: x, scheduler.alpha.kubernetes.io/preferAvoidPods: x}}}
- {name: kubelet config kept, from: node, old: {spec.configSource.configMap: {namespace: a, name: b, kubeletConfigKey: c}}}
- {name: kubelet config kept in status, from: node, subresource: status, old: {spec.configSource.configMap: {namespace: a, name: b, kubeletConfigKey: c}}, set: {status.config: {}}}
- {name: bad kubelet config, from: node, old: {spec.configSource.configMap: {uid: a, resourceVersion: b, name: A}, status.config: {active: {}, assigned: {configMap: {kubeletConfigKey: ..}}}}}

- {name: limits, from: limits}
- {name: limits without a name, from: limits, set: {metadata.name: null}}
- {name: bad limit types, from: limits, set: {spec.limits: [{type: Pod, default: {x: "1"}, defaultRequest: {cpu: "2"}, max: {cpu: "1", storage: "1"}}, {type: Pod}, {type: Other}, {type: PersistentVolumeClaim}, {type: a.io/b, max: {x: "1", storage: "1"}}]}}
- {name: limits out of order, from: limits, set: {"spec.limits[0]": {type: Container, min: {cpu: "4"}, max: {cpu: "1", a.io/b: "2"}, default: {cpu: "2"}, defaultRequest: {cpu: "3", a.io/b: "1"}}}}
- {name: limit ratios, from: limits, set: {"spec.limits[0]": {type: Pod, min: {cpu: 300m, memory: 1Ei}, max: {cpu: "1", memory: 2Ei}, maxLimitRequestRatio: {cpu: 3334m, memory: 2001m, ephemeral-storage: 999m}}}}
- {name: bad limits name kept, from: limits, old: {metadata.name: A}}

- {name: quota, from: quota, set: {status.used: {x: "1"}, spec.hard: {count/pods: "1", requests.a.io/b: 1500m, requests.hugepages-2Mi: 1u}}}
- {name: bad quota, from: quota, set: {spec.hard: {storage: "1", x: "-1", pods: 1500m}}}
- {name: requests above limits, from: quota, set: {spec.hard: {requests.cpu: "2", limits.cpu: "1"}}}
- {name: bare requests above limits, from: quota, set: {spec.hard: {memory: "2", limits.memory: "1"}}}
- {name: bare storage above limits, from: quota, set: {spec.hard: {ephemeral-storage: "2", limits.ephemeral-storage: "1"}}}
- {name: requests above limits on update, from: quota, old: {}, set: {spec.hard: {requests.cpu: "2", limits.cpu: "1"}}}
- {name: opposite scopes, from: quota, set: {spec.scopes: [Terminating, NotTerminating]}}
- {name: unknown scope, from: quota, set: {spec.scopes: [Other]}}
- {name: scope and resource, from: quota, set: {spec.scopes: [BestEffort], spec.hard: {cpu: "1"}}}
- {name: scope and ephemeral storage, from: quota, set: {spec.scopes: [PriorityClass], spec.hard: {ephemeral-storage: "1"}}}
- {name: scope and huge pages, from: quota, set: {spec.scopes: [PriorityClass], spec.hard: {hugepages-2Mi: "1"}}}
- {name: class scope, from: quota, set: {spec.scopes: [VolumeAttributesClass], spec.hard: {requests.storage: "1"}}}
- {name: class scope and pods, from: quota, set: {spec.scopeSelector.matchExpressions: [{scopeName: VolumeAttributesClass, operator: In, values: [a]}]}}
- {name: bad scope selector, from: quota, set: {spec.scopeSelector.matchExpressions: [{scopeName: BestEffort, operator: In}, {scopeName: NotBestEffort, operator: Exists, values: [a]}, {scopeName: X, operator: Z}]}}
- {name: scopes reordered, from: quota, old: {spec.scopes: [BestEffort, Terminating]}, set: {spec.scopes: [Terminating, BestEffort]}}
- {name: scopes change, from: quota, old: {}, set: {spec.scopes: [Terminating]}}
- {name: bad quota kept, from: quota, old: {metadata.name: A, status.used: {x: "1"}}}
- {name: quota status, from: quota, subresource: status, set: {status: {hard: {x: "1"}, used: {pods: "-1"}}}}

- {name: core event, from: coreEvent, set: {metadata.name: "A:b", metadata.finalizers: [x], series: {count: 0}}}
- {name: core event elsewhere, from: coreEvent, set: {involvedObject.namespace: other, metadata.labels: {"-": a}}}
- {name: core event in a bad namespace, from: coreEvent, set: {involvedObject.namespace: null, metadata.namespace: A}}
- {name: timed core event, from: coreEvent, set: {eventTime: "2025-01-01T00:00:00.000001Z", involvedObject.namespace: null, metadata.namespace: other, message: {$repeat: [1025, a]}, reason: {$repeat: [129, a]}}}
- {name: core event changes, from: coreEvent, old: {}, set: {reason: other, involvedObject.name: b}}
- {name: event, from: event, set: {series: {count: 2, lastObservedTime: "2025-01-01T00:00:01.000000Z"}}}
- {name: event with a bare finalizer, from: event, set: {metadata.finalizers: [x]}}
- {name: bad event, from: event, set: {metadata.name: A, eventTime: null, type: Other, series: {}, deprecatedCount: 1, deprecatedSource: {host: a}, deprecatedFirstTimestamp: "2025-01-01T00:00:00Z"}}
- {name: event changes, from: event, old: {}, set: {eventTime: "2025-01-01T00:00:00.000002Z", note: other, related: {}, series: {}, reportingController: null}}
- {name: bad series kept, from: event, old: {series: {count: 1}, type: Other, metadata.name: A}, set: {metadata.finalizers: [x]}}

- {name: role, from: role}
- {name: role with a dot as prefix, from: role, set: {metadata.generateName: .}}
- {name: bad role, from: role, set: {metadata.name: "a%", rules: [{}, {verbs: [a], nonResourceURLs: [/x]}]}}
- {name: bad role kept, from: role, old: {rules: [{}]}}
- {name: cluster role, from: clusterRole, set: {aggregationRule.clusterRoleSelectors: [{}]}}
- {name: bad cluster role, from: clusterRole, set: {"rules[0].resourceNames": [a], aggregationRule: {}}}
- {name: bad aggregation, from: clusterRole, set: {aggregationRule.clusterRoleSelectors: [{matchExpressions: [{key: a, operator: In, values: ["-"]}]}, {matchExpressions: [{key: a, operator: In}]}]}}
- {name: bad aggregation kept, from: clusterRole, old: {aggregationRule.clusterRoleSelectors: [{matchExpressions: [{key: a, operator: In, values: ["-"]}]}]}}
- {name: binding, from: binding}
- {name: bad binding, from: binding, set: {roleRef: {apiGroup: a}, subjects: [{}, {kind: ServiceAccount, name: A, apiGroup: a}, {kind: Group, name: a, apiGroup: a}]}}
- {name: binding changes, from: binding, old: {}, set: {roleRef.name: ""}}
- {name: cluster binding, from: clusterBinding}
- {name: bad cluster binding, from: clusterBinding, old: {}, set: {roleRef.kind: Role, subjects: [{kind: ServiceAccount, name: a}]}}

- {name: runtime class, from: runtime, set: {metadata.finalizers: [x], overhead.podFixed: {cpu: 1u}, scheduling: {nodeSelector: {beta.kubernetes.io/os: linux}}}}
- {name: bad runtime class, from: runtime, set: {handler: null, overhead.podFixed: {hugepages-2Mi: "1"}, scheduling: {nodeSelector: {"-": a}, tolerations: [{key: a, operator: Gt, value: "1"}, {operator: Exists, effect: NoExecute}, {operator: Exists, effect: NoExecute, tolerationSeconds: 1}]}}}
- {name: handler changes, from: runtime, old: {}, set: {handler: A}}
- {name: handler removed, from: runtime, old: {}, set: {handler: null}}
- {name: bad runtime class kept, from: runtime, old: {metadata.name: A, handler: A, scheduling.tolerations: [{key: a, operator: Gt, value: "1"}]}}

- {name: lease, from: lease, set: {metadata.finalizers: [x], spec.strategy: a.io/b, spec.preferredHolder: a}}
- {name: bad lease, from: lease, set: {spec: {leaseDurationSeconds: 0, leaseTransitions: -1, strategy: "", preferredHolder: a}}}
- {name: lease strategy of three parts, from: lease, set: {spec.strategy: a/b/c}}
- {name: lease strategy kept, from: lease, old: {metadata.name: A, spec.strategy: a.io/b}, set: {spec.preferredHolder: a}}
- {name: candidate, from: candidate, settings: [all], set: {metadata.finalizers: [x]}}
- {name: alpha candidate, from: candidate, settings: [all], set: {apiVersion: coordination.k8s.io/v1alpha2}}
- {name: empty candidate, from: candidate, settings: [all], set: {spec: {}, metadata.name: "a b"}}
- {name: empty alpha candidate, from: candidate, settings: [all], set: {apiVersion: coordination.k8s.io/v1alpha2, spec: {}}}
- {name: candidate versions, from: candidate, settings: [all], set: {spec.binaryVersion: v1.2.3, spec.emulationVersion: "1.2"}}
- {name: candidate from the future, from: candidate, settings: [all], set: {spec.emulationVersion: 1.3.0, spec.strategy: Other}}
- {name: candidate changes, from: candidate, settings: [all], old: {}, set: {spec.leaseName: A}}
