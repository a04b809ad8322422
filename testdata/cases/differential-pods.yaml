# Shrunk disagreements that hack/cmd/differential found, and their neighbours.
objects:
  file-variable-in-a-volume-with-two-sources: {apiVersion: v1, kind: Pod, metadata: {name: cache}, spec: {containers: [{env: [{valueFrom: {fileKeyRef: {volumeName: web}}}]}], volumes: [{emptyDir: {}, name: web}]}}
  protocol-of-an-ephemeral-container-s-hook: {apiVersion: v1, kind: Pod, metadata: {name: web-0}, spec: {ephemeralContainers: [{lifecycle: {postStart: {httpGet: {}}, preStop: {httpGet: {}}}}]}}
  resize-to-empty-pod-resources: {apiVersion: v1, kind: Pod, metadata: {name: cache}, spec: {containers: [{image: "example.com/app@sha256:0000000000000000000000000000000000000000000000000000000000000000", name: cache}]}}
  claim-of-a-container-changes: {apiVersion: v1, kind: Pod, metadata: {name: db}, spec: {containers: [{image: "example.com/app@sha256:0000000000000000000000000000000000000000000000000000000000000000", name: web, resources: {claims: [{name: web, request: db}]}}], resourceClaims: [{name: web, resourceClaimName: web}]}}
  stale-qos-class: {apiVersion: v1, kind: Pod, metadata: {name: cache}, spec: {containers: [{image: "nginx:1.27", name: init}], tolerations: [{effect: PreferNoSchedule, operator: Exists}]}, status: {qosClass: Burstable}}
  size-changes-beside-a-claim: {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{image: nginx, name: web, resources: {claims: [{name: web}], limits: {cpu: "2"}, requests: {cpu: "2"}}}], resourceClaims: [{name: web, resourceClaimTemplateName: db}]}}
  daemonset-changes-but-for-its-template: {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: "1st"}, spec: {selector: {matchLabels: {app: web}}, template: {metadata: {annotations: {container.apparmor.security.beta.kubernetes.io/web: unconfined}, creationTimestamp: null, labels: {app: web}}, spec: {containers: [{env: [{name: MODE}, {name: MODE}], image: nginx, name: web}], topologySpreadConstraints: [{maxSkew: 100, topologyKey: tier, whenUnsatisfiable: DoNotSchedule}]}}, updateStrategy: {rollingUpdate: {maxSurge: 2, maxUnavailable: 0}}}}
  status-leaves-out-its-claims-for-cpu: {apiVersion: v1, kind: Pod, metadata: {name: web-0}, status: {nodeAllocatableResourceClaimStatuses: [{resourceClaimName: a/b}]}}
  status-leaves-out-its-extended-claim: {apiVersion: v1, kind: Pod, metadata: {name: the-name-of-exactly-fifty-three-characters-in-length5}, status: {extendedResourceClaimStatus: {requestMappings: [{requestName: db}], resourceClaimName: CACHE}}}
  qos-class-is-sent: {apiVersion: v1, kind: Pod, metadata: {name: "1st"}, spec: {containers: [{image: "example.com/app@sha256:0000000000000000000000000000000000000000000000000000000000000000", name: web, resources: {limits: {cpu: "2"}}}], resourceClaims: [{name: cache, resourceClaimTemplateName: db}]}, status: {qosClass: BestEffort}}
  resize-adds-a-first-request-for-storage: {apiVersion: v1, kind: Pod, metadata: {name: the-name-of-exactly-fifty-three-characters-in-length5}, spec: {containers: [{image: "nginx:1.27", name: init, resources: {}}]}}
  empty-pod-resources-are-removed: {apiVersion: v1, kind: Pod, metadata: {name: the-name-of-exactly-fifty-three-characters-in-length5}, spec: {containers: [{image: "nginx:1.27", name: web}], resources: {}, volumes: [{name: cache}]}}
  resize-to-empty-requests: {apiVersion: v1, kind: Pod, metadata: {name: db}, spec: {containers: [{image: "nginx:1.27", name: web, resources: {}}], volumes: [{name: db}]}}
  ephemeral-containers-come-with-another-prefix: {apiVersion: v1, kind: Pod, metadata: {generateName: db, name: the-name-of-exactly-fifty-three-characters-in-length5}, spec: {containers: [{image: "example.com/app:latest", name: init}]}}
  resize-drops-a-container-and-the-pod-resources: {apiVersion: v1, kind: Pod, metadata: {name: web.example.com}, spec: {containers: [{image: "example.com/app@sha256:0000000000000000000000000000000000000000000000000000000000000000", name: db}, {}], resources: {limits: {memory: "64Mi"}}}, status: {qosClass: BestEffort}}
  resize-of-pod-resources-on-an-old-node: {apiVersion: v1, kind: Pod, metadata: {name: cache}, spec: {containers: [{image: "nginx:1.27", name: web}], resources: {requests: {cpu: "500m"}}}, status: {containerStatuses: [{state: {running: {startedAt: null}}}]}}
  resize-beside-stray-restart-rules: {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{image: "example.com/app:latest", name: web, restartPolicyRules: [{action: RestartAllContainers}]}], volumes: [{name: db}]}}
  claim-status-without-a-name: {apiVersion: v1, kind: Pod, metadata: {name: web.example.com}, status: {}}
  pod-with-a-nameless-claim-becomes-static: {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {resourceClaims: [{resourceClaimTemplateName: db}]}}
  best-effort: {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{image: nginx, name: web}]}}
  three-containers: {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {initContainers: [{image: nginx, name: init}], containers: [{image: nginx, name: web}, {image: db, name: db}]}}
cases:
- {name: file variable in a volume with two sources, from: file-variable-in-a-volume-with-two-sources, old: {}, set: {"spec.volumes[0].gcePersistentDisk": {}}, releases: ["1.34", "1.37"]}
- {name: protocol of an ephemeral hook, from: protocol-of-an-ephemeral-container-s-hook, old: {}, subresource: status, releases: ["1.37"]}
- {name: resize to empty pod resources, from: resize-to-empty-pod-resources, old: {}, set: {spec.resources: {}}, subresource: resize, releases: ["1.35", "1.36", "1.37"]}
- {name: claim of a container changes, from: claim-of-a-container-changes, old: {}, set: {"spec.containers[0].resources.claims[0].request": null}, releases: ["1.31", "1.32"]}
- {name: stale QoS class, from: stale-qos-class, old: {}, set: {"spec.tolerations[0].effect": "/abs"}, releases: ["1.31", "1.32"]}
- {name: size changes beside a claim, from: size-changes-beside-a-claim, old: {}, set: {"spec.containers[0].image": a.b, "spec.containers[0].resources.limits.cpu": "-1"}, releases: ["1.31", "1.32"]}
- {name: DaemonSet changes but for its template, from: daemonset-changes-but-for-its-template, old: {}, set: {spec.updateStrategy.rollingUpdate.maxSurge: "100%"}}
- {name: file variable in an invalid volume, from: file-variable-in-a-volume-with-two-sources, set: {"spec.volumes[0]": {name: web, nfs: {}}}, releases: ["1.34", "1.37"]}
- {name: file variable in a repeated volume, from: file-variable-in-a-volume-with-two-sources, set: {"spec.volumes[1]": {name: web, nfs: {}}}, releases: ["1.34", "1.37"]}
- {name: protocol of an ephemeral probe, from: protocol-of-an-ephemeral-container-s-hook, subresource: status, old: {"spec.ephemeralContainers[0]": {livenessProbe: {httpGet: {}}, resources: {limits: {cpu: 1}}}}, releases: ["1.37"]}
- {name: resize to empty pod limits, from: resize-to-empty-pod-resources, subresource: resize, set: {spec.resources.limits: {}}, releases: ["1.35", "1.36", "1.37"]}
- {name: claim of a container stays, from: claim-of-a-container-changes, old: {}, releases: ["1.31"]}
- {name: status leaves out its claims for cpu, from: status-leaves-out-its-claims-for-cpu, old: {}, set: {status.nodeAllocatableResourceClaimStatuses: null}, subresource: status, releases: ["1.36", "1.37"]}
- {name: status leaves out its extended claim, from: status-leaves-out-its-extended-claim, old: {}, set: {status.extendedResourceClaimStatus: null}, subresource: status, releases: ["1.34", "1.35", "1.36", "1.37"]}
- name: status leaves out all that is new
  from: claim-of-a-container-changes
  subresource: status
  old:
    status:
      resourceClaimStatuses: [{name: web, resourceClaimName: web}]
      allocatedResources: {cpu: "1"}
      resources: {limits: {cpu: "1"}}
      volumeHealth: [{name: web}]
  set: {status: {}}
- {name: status empties its claims for cpu, from: status-leaves-out-its-claims-for-cpu, subresource: status, set: {status.nodeAllocatableResourceClaimStatuses: []}, releases: ["1.37"]}
- {name: QoS class is sent, from: qos-class-is-sent}
- {name: resize adds a first request for storage, from: resize-adds-a-first-request-for-storage, old: {}, set: {"spec.containers[0].resources.requests": {ephemeral-storage: "64Mi"}}, subresource: resize}
- {name: empty pod resources are removed, from: empty-pod-resources-are-removed, old: {}, set: {spec.resources: null}, releases: ["1.32", "1.34", "1.36", "1.37"]}
- {name: resize adds a second request for storage, from: resize-adds-a-first-request-for-storage, subresource: resize, old: {"spec.containers[0].resources.requests.cpu": "1"}, set: {"spec.containers[0].resources.requests.ephemeral-storage": 1Gi}}
- {name: resize adds a first pod request for pages, from: resize-adds-a-first-request-for-storage, subresource: resize, old: {spec.resources.requests.cpu: "1"}, set: {spec.resources.limits: {cpu: "2", hugepages-2Mi: 2Mi}}, releases: ["1.35", "1.36", "1.37"]}
- {name: update adds a first request for storage, from: resize-adds-a-first-request-for-storage, old: {}, set: {"spec.containers[0].resources.requests.ephemeral-storage": 1Gi}, releases: ["1.31"]}
- {name: pod resources are removed, from: empty-pod-resources-are-removed, old: {spec.resources.requests.cpu: "1"}, set: {spec.resources: null}, releases: ["1.32", "1.34", "1.36", "1.37"]}
- {name: empty pod resources are added, from: empty-pod-resources-are-removed, old: {spec.resources: null}, set: {spec.resources: {}}, releases: ["1.32", "1.34", "1.36", "1.37"]}
- {name: resize to empty requests, from: resize-to-empty-requests, old: {}, set: {"spec.containers[0].image": "nginx:1.27xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx", "spec.containers[0].resources.requests": {}}, subresource: resize, releases: ["1.32", "1.33"]}
- {name: ephemeral containers come with another prefix, from: ephemeral-containers-come-with-another-prefix, old: {}, set: {metadata.generateName: null}, subresource: ephemeralcontainers, releases: ["1.31", "1.32", "1.33"]}
- {name: resize drops a container and the pod resources, from: resize-drops-a-container-and-the-pod-resources, old: {}, set: {spec.containers: [{image: "example.com/app@sha256:0000000000000000000000000000000000000000000000000000000000000000", name: db}], spec.resources: null}, subresource: resize, releases: ["1.34", "1.35", "1.36", "1.37"]}
- {name: resize of pod resources on an old node, from: resize-of-pod-resources-on-an-old-node, old: {}, subresource: resize, releases: ["1.34", "1.35", "1.36", "1.37"]}
- {name: resize comes with another prefix, from: ephemeral-containers-come-with-another-prefix, subresource: resize, set: {metadata.generateName: null}, releases: ["1.32", "1.33"]}
- {name: resize beside stray restart rules, from: resize-beside-stray-restart-rules, old: {}, subresource: resize, releases: ["1.34", "1.37"]}
- {name: claim status without a name, from: claim-status-without-a-name, old: {}, set: {status.nodeAllocatableResourceClaimStatuses: [{overhead: [{name: memory}]}]}, subresource: status, releases: ["1.37"], settings: [all]}
- {name: pod with a nameless claim becomes static, from: pod-with-a-nameless-claim-becomes-static, old: {}, set: {metadata.annotations: {kubernetes.io/config.mirror: DB}}, settings: [all]}
- {name: faulty claim status without a name, from: claim-status-without-a-name, subresource: status, set: {status.nodeAllocatableResourceClaimStatuses: [{mapping: [{name: pods, quantity: "-1"}, {name: pods}], overhead: [{name: pods, perPod: "-1"}]}]}, releases: ["1.37"], settings: [all]}
- {name: static pod with faulty claims, from: pod-with-a-nameless-claim-becomes-static, set: {"metadata.annotations[kubernetes.io/config.mirror]": a, spec.resourceClaims: [{name: A}, {name: A, resourceClaimName: B}], spec.containers: [{name: a, image: a, resources: {claims: [{name: A}]}}]}, settings: [all]}
- {name: resize to empty pod resources as before 1.37, from: resize-to-empty-pod-resources, subresource: resize, set: {spec.resources: {}}, releases: ["1.37"], gates: PodLevelResourcesFixDefaulting=false}
- {name: resize to a negative limit, from: best-effort, subresource: resize, set: {"spec.containers[0].resources.limits": {cpu: "-1"}}, releases: &resizing ["1.32", "1.33", "1.34", "1.35", "1.36", "1.37"], settings: [all]}
- {name: limit is resized below zero, from: best-effort, subresource: resize, old: {"spec.containers[0].resources.limits": {memory: 1Gi}}, set: {"spec.containers[0].resources": {limits: {memory: "-1"}}}, releases: *resizing, settings: [all]}
- {name: guaranteed limit is resized below zero, from: best-effort, subresource: resize, old: {"spec.containers[0].resources.limits": {memory: 1Gi, cpu: "1"}}, set: {"spec.containers[0].resources": {limits: {memory: "-1", cpu: "1"}}}, releases: *resizing, settings: [all]}
- {name: resize leaves out Windows and the containers, from: best-effort, subresource: resize, old: {spec.os: {name: windows}}, set: {spec.os: null, spec.containers: null}, releases: *resizing, settings: [all]}
- {name: resize adds Windows and a container, from: best-effort, subresource: resize, set: {spec.os: {name: windows}, "spec.containers[1]": {name: db, image: db}}, releases: *resizing, settings: [all]}
- {name: resize renames a container without an image, from: best-effort, subresource: resize, old: {"spec.containers[0].image": null}, set: {"spec.containers[0]": {name: db, image: db}}, releases: *resizing, settings: [all]}
- {name: resize renames a container and changes more, from: best-effort, subresource: resize, set: {"spec.containers[0]": {name: db, image: db, ports: [{containerPort: 0}]}}, releases: *resizing, settings: [all]}
- {name: status beside a stray container claim, from: best-effort, subresource: status, old: {"spec.containers[0].resources.claims": [{name: gpu}]}, releases: ["1.31", "1.32", "1.33"]}
- {name: resize to empty pod claims, from: best-effort, subresource: resize, set: {spec.resources: {claims: []}}, releases: ["1.35", "1.36", "1.37"], settings: [all]}
- {name: resize makes a pod static and adds a container, from: best-effort, subresource: resize, old: {spec.nodeName: a}, set: {"metadata.annotations[kubernetes.io/config.mirror]": a, "spec.containers[1]": {name: db, image: db}}, releases: ["1.33", "1.37"], settings: [all]}
- {name: resize renames a container and spoils the others, from: three-containers, subresource: resize, set: {"spec.containers[0].name": other, "spec.containers[1].image": null, "spec.initContainers[0].image": null}, releases: ["1.33", "1.37"], settings: [all]}
- {name: resize renames an init container and spoils the others, from: three-containers, subresource: resize, set: {"spec.initContainers[0].name": other, "spec.containers[1].image": null, "spec.initContainers[0].image": null}, releases: ["1.33", "1.37"], settings: [all]}
- {name: resize renames the last container and spoils the first, from: three-containers, subresource: resize, set: {"spec.containers[1].name": other, "spec.containers[0].image": null, "spec.containers[0].resources.limits": {cpu: "-1"}}, releases: ["1.33", "1.37"], settings: [all]}
- {name: resize to empty limits, from: best-effort, subresource: resize, set: {"spec.containers[0].resources.limits": {}}, releases: ["1.32"], settings: [all]}
- {name: allocated resources under one of two gates, from: best-effort, old: {status.containerStatuses: [{name: web, allocatedResources: {cpu: "1"}}], status.initContainerStatuses: [{allocatedResources: {cpu: "1"}}]}, releases: ["1.32"], gates: InPlacePodVerticalScalingAllocatedStatus=true}
- {name: ephemeral containers beside an empty lifecycle, from: best-effort, subresource: ephemeralcontainers, old: {"spec.containers[0].lifecycle": {}}, releases: ["1.33"], gates: "PodLifecycleSleepAction=false,PodLifecycleSleepActionAllowZero=false"}
- {name: resize leaves out stray restart rules, from: best-effort, subresource: resize, old: {"spec.containers[0].restartPolicyRules": [{action: Restart}]}, set: {"spec.containers[0].restartPolicyRules": null}, releases: ["1.34"]}
- {name: resize of containers that share a name, from: three-containers, subresource: resize, old: {"spec.containers[1].name": web}, set: {"spec.containers[1].resizePolicy": [{resourceName: disk, restartPolicy: RestartContainer}]}, releases: ["1.32"], settings: [all]}
