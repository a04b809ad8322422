# The status of a Pod.
objects:
  pod:
    apiVersion: v1
    kind: Pod
    metadata: {name: shop}
    spec:
      containers: [{name: main, image: "shop:2"}]
  ended:
    apiVersion: v1
    kind: Pod
    metadata: {name: shop}
    spec:
      restartPolicy: OnFailure
      containers: [{name: good, image: "a:1"}, {name: bad, image: "a:1"}]
      initContainers: [{name: setup, image: "a:1"}, {name: proxy, image: "a:1", restartPolicy: Always}]
    status:
      containerStatuses: [{name: good, state: &done {terminated: {exitCode: 0}}}, {name: bad, state: {terminated: {exitCode: 1}}}]
      initContainerStatuses: [{name: setup, state: *done}, {name: proxy, state: *done}]
      ephemeralContainerStatuses: [{name: debug, state: *done}]
  claiming:
    apiVersion: v1
    kind: Pod
    metadata: {name: shop}
    spec:
      containers: [{name: main, image: "shop:2", resources: {limits: {a.io/gpu: "1"}, claims: [{name: a}, {name: b, request: r}]}}]
      resourceClaims: [{name: a, resourceClaimName: a}, {name: b, resourceClaimTemplateName: b}]
      volumes: [{name: v}, {name: data, image: {reference: "data:1"}}]
cases:
- {name: running, from: pod, subresource: status, old: {status.qosClass: BestEffort}, set: {status: {phase: Running, podIP: 10.0.0.1, hostIP: 10.0.0.2}, spec.hostname: h, metadata.labels: {a: b}, metadata.ownerReferences: [{apiVersion: v1, kind: Node, name: a, uid: a}]}}
- {name: finalizer without a domain, from: pod, subresource: status, settings: &shipped [shipped], set: {metadata.finalizers: [x]}}
- {name: annotations, from: pod, subresource: status, settings: *shipped, set: {metadata.annotations: {kubernetes.io/config.mirror: a, controller.kubernetes.io/pod-deletion-cost: x}}}
- {name: class changes, from: pod, subresource: status, settings: *shipped, old: {status.qosClass: BestEffort}, set: {status.qosClass: Burstable}}
- {name: class comes, from: pod, subresource: status, settings: *shipped, set: {status.qosClass: Burstable}}
- {name: addresses disagree, from: pod, subresource: status, settings: *shipped, set: {status: {podIP: 10.0.0.1, podIPs: [{ip: 10.0.0.2}, {ip: "2001:db8::1"}]}}}
- {name: odd spelling, from: pod, subresource: status, settings: *shipped, set: {status: {podIPs: [{ip: "2001:DB8::1"}, {ip: 10.0.0.1}], hostIP: "2001:DB8::2", hostIPs: [{ip: "2001:DB8::2"}]}}}
- {name: bad addresses, from: pod, subresource: status, settings: *shipped, set: {status: {podIPs: [{ip: 10.0.0.1}, {ip: 10.0.0.1}], hostIP: x, hostIPs: [{ip: 10.0.0.1}, {ip: 10.0.0.1}, {ip: x}]}}}
- {name: bad address after both families, from: pod, subresource: status, settings: *shipped, set: {status.podIPs: [{ip: 10.0.0.1}, {ip: "::1"}, {ip: x}]}}
- {name: bad addresses are kept, from: pod, subresource: status, old: {status: {podIPs: [{ip: x}], hostIP: 010.0.0.1, hostIPs: [{ip: 010.0.0.1}]}}, set: {status.phase: Running}}
- {name: bad addresses under a plain update, from: pod, settings: *shipped, old: {status: {podIPs: [{ip: x}, {ip: x}]}}, set: {metadata.labels: {a: b}}}
- {name: bad conditions, from: pod, subresource: status, settings: *shipped, set: {status: {nominatedNodeName: A, conditions: [{type: "a b", status: x}, {type: Ready}, {type: Ready}]}}}
- {name: nominated when bound, from: pod, subresource: status, old: {spec.nodeName: a}, set: {status.nominatedNodeName: b}}
- {name: negative generations, from: pod, subresource: status, releases: &since33 ["1.33", "1.34", "1.35", "1.36", "1.37"], set: {status: {observedGeneration: -1, conditions: [{type: Ready, observedGeneration: -1}, {type: a.io/b, observedGeneration: -1}]}}}
- {name: generations are kept, from: pod, subresource: status, releases: *since33, old: {status: {observedGeneration: 2, conditions: [{type: a, observedGeneration: 1}, {type: a, observedGeneration: 2}]}}, set: {status: {conditions: [{type: a}, {type: a}, {type: a}, {type: b, observedGeneration: 3}]}}}
- {name: all come back, from: ended, subresource: status, set: &back {status: {containerStatuses: [{name: bad}, {name: good}], initContainerStatuses: [{name: setup}, {name: proxy}], ephemeralContainerStatuses: [{name: debug}]}}}
- {name: all come back in a pod that always restarts, from: ended, subresource: status, old: {spec.restartPolicy: Always}, set: *back}
- {name: all come back in a pod that never restarts, from: ended, subresource: status, old: {spec.restartPolicy: Never}, set: *back}
- {name: unknown containers come back, from: ended, subresource: status, old: {spec.restartPolicy: Always, "spec.containers[0].name": a, "spec.initContainers[0].name": b}, set: *back}
- {name: unknown containers come back on failure, from: ended, subresource: status, old: {"spec.containers[1].name": a, "spec.initContainers[0].name": b}, set: *back}
- {name: own policies, from: ended, subresource: status, releases: &since34 ["1.34", "1.35", "1.36", "1.37"], old: {"spec.containers[0].restartPolicy": Always, "spec.containers[1].restartPolicy": Never}, set: *back}
- {name: own policies in a pod that always restarts, from: ended, subresource: status, releases: *since34, old: {spec.restartPolicy: Always, "spec.containers[0].restartPolicy": Never, "spec.initContainers[0].restartPolicy": Never}, set: *back}
- {name: own rules, from: ended, subresource: status, releases: *since34, old: {"spec.containers[0].restartPolicy": Never, "spec.containers[0].restartPolicyRules": [{action: Restart, exitCodes: {operator: NotIn, values: [1]}}], "spec.initContainers[0].restartPolicy": Never, "spec.initContainers[0].restartPolicyRules": [{action: Restart, exitCodes: {operator: In, values: [0]}}]}, set: *back}
- {name: rule that restarts all, from: ended, subresource: status, releases: *since34, old: {"spec.containers[0].restartPolicy": Never, "spec.containers[0].restartPolicyRules": [{action: RestartAllContainers, exitCodes: {operator: In, values: [0]}}]}, set: *back}
- {name: rule that restarts all does not match, from: ended, subresource: status, releases: *since34, old: {"spec.containers[0].restartPolicy": Never, "spec.containers[0].restartPolicyRules": [{action: RestartAllContainers, exitCodes: {operator: In, values: [7]}}]}, set: *back}
- {name: condition that all restart, from: ended, subresource: status, releases: *since34, old: {status.conditions: [{type: AllContainersRestarting, status: "True"}]}, set: {status.containerStatuses: [{name: good}]}}
- {name: bad users, from: pod, subresource: status, set: {status.containerStatuses: [{name: main, user: {linux: {uid: -1, gid: 2147483648, supplementalGroups: [-1]}}}, {name: b, user: {linux: {uid: 4294967295, gid: 0}}}, {name: c, user: {linux: {uid: 4294967296, gid: 4294967296, supplementalGroups: [2147483648]}}}]}}
- {name: Linux user on Windows, from: pod, subresource: status, settings: [all], old: {spec.os: {name: windows}}, set: {status.initContainerStatuses: [{name: main, user: {linux: {uid: -1, gid: 0}}}]}}
- name: gated fields
  from: pod
  subresource: status
  set: &gated {status: {resize: Deferred, containerStatuses: [{name: main, resources: {limits: {cpu: 1u}}, allocatedResources: {cpu: 1u}, user: {linux: {uid: 1, gid: 1}}, volumeMounts: [{name: v, mountPath: /v, recursiveReadOnly: Disabled}], allocatedResourcesStatus: []}]}}
- {name: gated fields are kept, from: pod, subresource: status, old: *gated, set: {status.phase: Running}}
- {name: gated fields under a plain update, from: pod, old: *gated, set: {metadata.labels: {a: b}}}
- {name: gated fields that the spec uses, from: pod, subresource: status, old: {spec.securityContext.supplementalGroupsPolicy: Merge, spec.volumes: [{name: v}], "spec.containers[0].volumeMounts": [{name: v, mountPath: /v, recursiveReadOnly: Disabled}], "spec.containers[0].resizePolicy": [{resourceName: cpu, restartPolicy: NotRequired}]}, set: *gated}
- {name: stop signal, from: pod, subresource: status, releases: *since33, set: {status.containerStatuses: [{name: main, stopSignal: x}]}}
- {name: pod sizes, from: pod, subresource: status, releases: &since35 ["1.35", "1.36", "1.37"], set: &sizes {status: {resources: {limits: {cpu: 1u}}, allocatedResources: {cpu: 1u}}}}
- {name: pod sizes are kept, from: pod, subresource: status, releases: *since35, old: *sizes, set: {status.phase: Running}}
- {name: pod sizes that the spec uses, from: pod, subresource: status, releases: *since35, old: {spec.resources: {requests: {cpu: "1"}}}, set: *sizes}
- {name: claims, from: claiming, subresource: status, set: {status.resourceClaimStatuses: [{name: b, resourceClaimName: b-1}]}}
- {name: bad claims, from: claiming, subresource: status, set: {status.resourceClaimStatuses: [{name: b, resourceClaimName: B}, {name: c}, {name: a}, {name: a}]}}
- {name: claims that the spec lacks, from: pod, subresource: status, set: {status.resourceClaimStatuses: [{name: b}]}}
- {name: device health, from: claiming, subresource: status, set: &health {status.containerStatuses: [{name: main, allocatedResourcesStatus: [{name: a.io/gpu, resources: [{resourceID: a, health: Healthy}]}, {name: "claim:a"}, {name: "claim:b/r"}]}]}}
- {name: device health is kept, from: claiming, subresource: status, old: *health, set: {status.phase: Running}}
- {name: bad device health, from: claiming, subresource: status, settings: [all], set: {status.containerStatuses: [{name: main, allocatedResourcesStatus: [{name: cpu, resources: [{resourceID: a}, {resourceID: a, health: Healthy}]}, {name: "claim:a/r"}, {name: "claim:b"}]}, {name: other, allocatedResourcesStatus: [{name: cpu, resources: [{resourceID: a, health: x}]}]}], status.ephemeralContainerStatuses: [{name: e, allocatedResourcesStatus: [{name: cpu}]}]}}
- {name: long health message, from: claiming, subresource: status, releases: &since36 ["1.36", "1.37"], set: {status.containerStatuses: [{name: main, allocatedResourcesStatus: [{name: a.io/gpu, resources: [{resourceID: a, health: Healthy, message: {$repeat: [1025, a]}}]}]}]}}
- {name: extended claim, from: claiming, subresource: status, releases: *since34, set: &extended {status.extendedResourceClaimStatus: {resourceClaimName: a, requestMappings: [{containerName: main, resourceName: a.io/gpu, requestName: r}]}}}
- {name: extended claim is kept, from: claiming, subresource: status, releases: *since34, old: *extended, set: {status.phase: Running}}
- {name: bad extended claim, from: claiming, subresource: status, releases: *since34, settings: [all], set: {status.extendedResourceClaimStatus: {resourceClaimName: A, requestMappings: [{containerName: main, resourceName: a.io/gpu, requestName: R}, {containerName: main, resourceName: a.io/gpu, requestName: s}, {containerName: main, resourceName: a.io/gpu, requestName: s}, {containerName: main, resourceName: cpu, requestName: s}, {}]}}}
- {name: image digest, from: claiming, subresource: status, releases: *since36, set: {status.containerStatuses: [{name: main, volumeMounts: [{name: data, mountPath: /d, volumeStatus: {image: {imageRef: a}}}, {name: v, mountPath: /v, volumeStatus: {}}]}]}}
- {name: bad image digests, from: claiming, subresource: status, releases: *since36, set: {status.containerStatuses: [{name: main, volumeMounts: &digests [{name: data, mountPath: /d, volumeStatus: {image: {imageRef: ""}}}, {name: v, mountPath: /v, volumeStatus: {image: {imageRef: {$repeat: [257, a]}}}}]}], status.initContainerStatuses: [{name: i, volumeMounts: *digests}], status.ephemeralContainerStatuses: [{name: i, volumeMounts: *digests}]}}
- {name: bad image digests are kept, from: claiming, subresource: status, releases: *since36, old: {status.containerStatuses: [{name: main, volumeMounts: *digests}]}, set: {status.phase: Running}}
- {name: node resources from claims, from: claiming, subresource: status, releases: &newest ["1.37"], set: {status.nodeAllocatableResourceClaimStatuses: [{resourceClaimName: a, containers: [main], mapping: [{name: cpu, quantity: 1u}], overhead: [{name: memory, perPod: 1u}]}]}}
- {name: node resources from a template's claim, from: claiming, subresource: status, releases: *newest, settings: [all], set: {status.resourceClaimStatuses: [{name: b, resourceClaimName: b-1}], status.nodeAllocatableResourceClaimStatuses: [{resourceClaimName: b-1, mapping: [{name: cpu, quantity: "1"}]}, {resourceClaimName: b, mapping: [{name: cpu, quantity: "1"}]}]}}
- {name: bare node resources, from: claiming, subresource: status, releases: *since36, set: {status.nodeAllocatableResourceClaimStatuses: [{resourceClaimName: a}, {resourceClaimName: a, containers: [x, x, ""]}, {resourceClaimName: A}, {}]}}
- {name: bad node resources, from: claiming, subresource: status, releases: *newest, settings: [all], set: &badnode {status.nodeAllocatableResourceClaimStatuses: [{resourceClaimName: a, containers: [main], mapping: [{name: cpu}, {name: cpu, quantity: "-1"}, {name: a.io/b, quantity: "1"}, {quantity: "0"}, {name: pods, quantity: "1"}, {name: hugepages-2Mi, quantity: "1"}, {name: ephemeral-storage, quantity: "1"}, {name: kubernetes.io/a, quantity: "1"}], overhead: [{name: cpu}, {name: cpu, perPod: "-1", perContainer: "-1"}, {name: x, perPod: "1"}, {perPod: "0"}]}]}}
- {name: bad node resources are kept, from: claiming, subresource: status, releases: *newest, old: *badnode, set: {status.phase: Running}}
- {name: volume health, from: claiming, subresource: status, releases: *newest, set: {status.volumeHealth: [{name: v, healthConditions: [{status: Degraded, reason: Slow}]}]}}
- {name: bad volume health, from: claiming, subresource: status, releases: *newest, set: &badhealth {status.volumeHealth: [{name: v, healthConditions: [{}, {status: x, reason: "a b"}, {status: x, reason: "a b"}]}, {name: v}, {name: w}, {}]}}
- {name: repeated volume health in a changed list, from: claiming, subresource: status, releases: *newest, settings: [all], old: {status.volumeHealth: [{name: v, healthConditions: {$repeat: [2, [{status: Degraded, reason: Slow}]]}}]}, set: {"status.volumeHealth[0].healthConditions[2]": {status: Degraded, reason: Hot}}}
- {name: bad volume health is kept, from: claiming, subresource: status, releases: *newest, old: *badhealth, set: {status.phase: Running}}
- {name: node resources from an extended claim, from: claiming, subresource: status, releases: *newest, settings: [all], set: {status.extendedResourceClaimStatus: {resourceClaimName: e, requestMappings: [{containerName: main, resourceName: a.io/gpu, requestName: r}]}, status.nodeAllocatableResourceClaimStatuses: [{resourceClaimName: e}]}}
- {name: extended claim that the spec lacks, from: pod, subresource: status, releases: *since34, set: *extended}
- {name: bad extended claim is kept, from: pod, subresource: status, releases: *since34, old: *extended, set: {status.phase: Running}}
- {name: claims that the spec lacks are kept, from: pod, subresource: status, old: {status.resourceClaimStatuses: [{name: b}]}, set: {status.phase: Running}}
- {name: health message is kept, from: claiming, subresource: status, releases: *since36, old: {status.containerStatuses: [{name: main, allocatedResourcesStatus: [{name: a.io/gpu, resources: [{resourceID: a, health: Healthy, message: m}]}]}]}, set: {status.phase: Running}}
- {name: condition generation is kept, from: pod, subresource: status, releases: *since33, old: {status.conditions: [{type: a, observedGeneration: 1}]}, set: {status.observedGeneration: 3}}
- {name: nomination changes when unbound, from: pod, subresource: status, settings: *shipped, old: {status.nominatedNodeName: A}, set: {status.phase: Running}}
- {name: nomination is cleared when bound, from: pod, subresource: status, settings: [all], old: {spec.nodeName: a, status.nominatedNodeName: b}, set: {status.nominatedNodeName: null}}
- {name: pod sizes come to a pod with none, from: pod, subresource: status, releases: *since35, old: {status.allocatedResources: {cpu: "1"}}, set: *sizes}
- {name: image digest is kept, from: pod, subresource: status, releases: *since36, old: {status.containerStatuses: [{name: main, volumeMounts: [{name: v, mountPath: /v, volumeStatus: {}}]}]}, set: {status.phase: Running}}
- {name: first address is empty, from: pod, subresource: status, settings: *shipped, set: {status: {podIPs: [{ip: ""}], hostIP: 10.0.0.1, hostIPs: [{ip: ""}]}}}
- {name: host address alone is bad, from: pod, subresource: status, settings: *shipped, set: {status: {hostIP: x}}}
- {name: deletion time, from: pod, subresource: status, settings: *shipped, set: {metadata.deletionTimestamp: "2020-01-01T00:00:00Z"}}
