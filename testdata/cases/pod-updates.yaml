# What an update of a Pod may change, directly and through ephemeralcontainers.
objects:
  pod:
    apiVersion: v1
    kind: Pod
    metadata: {name: shop}
    spec:
      containers: [{name: main, image: "shop:2"}]
  gated:
    apiVersion: v1
    kind: Pod
    metadata: {name: shop}
    spec:
      containers: [{name: main, image: "shop:2"}]
      schedulingGates: [{name: a}, {name: b}]
      nodeSelector: {disk: ssd}
      affinity:
        nodeAffinity:
          requiredDuringSchedulingIgnoredDuringExecution:
            nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: Exists}]}, {}]
cases:
- {name: image changes, from: pod, settings: &shipped [shipped], old: {spec.initContainers: [{name: i, image: "a:1"}]}, set: {"spec.containers[0].image": "shop:3", "spec.initContainers[0].image": "a:2", spec.imagePullSecrets: []}}
- {name: bad image, from: pod, settings: *shipped, old: {spec.initContainers: [{name: i, image: "a:1"}]}, set: {"spec.containers[0].image": "", "spec.initContainers[0].image": " a:1"}}
- {name: command changes, from: pod, settings: *shipped, old: {}, set: {"spec.containers[0].command": [x], spec.hostname: h}}
- {name: container is added, from: pod, settings: *shipped, old: {}, set: {"spec.containers[1]": {name: b, image: x}, spec.initContainers: [{name: i, image: x}]}}
- {name: cpu changes, from: pod, old: {"spec.containers[0].resources": {requests: {cpu: "1"}}}, set: {"spec.containers[0].resources": {requests: {cpu: "2"}}}}
- {name: class changes, from: pod, old: {}, set: {"spec.containers[0].resources": {requests: {cpu: "2"}}}}
- {name: deadline is shortened, from: pod, settings: *shipped, old: {spec.activeDeadlineSeconds: 9}, set: {spec.activeDeadlineSeconds: 8}}
- {name: deadline is extended, from: pod, settings: *shipped, old: {spec.activeDeadlineSeconds: 9}, set: {spec.activeDeadlineSeconds: 10, spec.hostname: h}}
- {name: deadline is removed, from: pod, settings: *shipped, old: {spec.activeDeadlineSeconds: 9}, set: {spec.activeDeadlineSeconds: null, spec.hostname: h}}
- {name: deadline is negative, from: pod, settings: *shipped, old: {}, set: {spec.activeDeadlineSeconds: -1, spec.hostname: h}}
- {name: negative grace period, from: pod, settings: *shipped, old: {spec.terminationGracePeriodSeconds: -1}, set: {spec.terminationGracePeriodSeconds: 1}}
- {name: tolerations grow, from: pod, settings: *shipped, old: {spec.tolerations: [{key: a, effect: NoExecute}]}, set: {spec.tolerations: [{key: b}, {key: a, effect: NoExecute, tolerationSeconds: 1}]}}
- {name: toleration changes, from: pod, settings: *shipped, old: {spec.tolerations: [{key: a}]}, set: {spec.tolerations: [{key: a, operator: Equal}]}}
- {name: bad toleration is kept, from: pod, settings: *shipped, old: {spec.tolerations: [{key: "a b"}]}, set: {metadata.labels: {a: b}}}
- {name: fixed annotations change, from: pod, settings: *shipped, old: {spec.nodeName: node, metadata.annotations: {kubernetes.io/config.mirror: a}}, set: {metadata.annotations: {container.apparmor.security.beta.kubernetes.io/main: unconfined}}}
- {name: empty fixed annotation goes, from: pod, settings: *shipped, old: {metadata.annotations: {container.apparmor.security.beta.kubernetes.io/main: ""}}, set: {metadata.annotations: null}}
- {name: seccomp annotation comes to differ, from: pod, settings: *shipped, old: {spec.securityContext.seccompProfile: {type: Unconfined}}, set: {metadata.annotations: {seccomp.security.alpha.kubernetes.io/pod: runtime/default}}}
- {name: gate goes and placement narrows, from: gated, settings: *shipped, old: {}, set: {spec.schedulingGates: [{name: b}], spec.nodeSelector.rack: r, "spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms[0].matchFields": [{key: metadata.name, operator: In, values: [a]}]}}
- {name: gates come, from: gated, settings: *shipped, old: {}, set: {spec.schedulingGates: [{name: c}, {name: a}, {name: c}]}}
- {name: placement widens, from: gated, settings: *shipped, old: {}, set: {spec.nodeSelector: null, spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution.nodeSelectorTerms: [{}, {matchExpressions: [{key: zone, operator: Exists}]}]}}
- {name: affinity goes, from: gated, settings: *shipped, old: {}, set: {spec.affinity: null}}
- {name: node affinity comes, from: gated, settings: *shipped, old: {spec.affinity: null}, set: {spec.affinity: {nodeAffinity: {}}}}
- {name: empty affinity comes, from: gated, settings: *shipped, old: {spec.affinity: null}, set: {spec.affinity: {}}}
- {name: empty affinity goes, from: gated, settings: *shipped, old: {spec.affinity: {}}, set: {spec.affinity: null}}
- {name: pod affinity comes, from: gated, settings: *shipped, old: {}, set: {spec.affinity.podAffinity: {}}}
- {name: empty label goes, from: gated, settings: *shipped, old: {spec.nodeSelector: {a: ""}}, set: {spec.nodeSelector: null}}
- {name: debugger on create, from: pod, settings: *shipped, set: {spec.ephemeralContainers: [{name: e, image: x}]}}
- {name: debugger by a plain update, from: pod, settings: *shipped, old: {}, set: {spec.ephemeralContainers: [{name: e, image: x}]}}
- {name: debugger, from: pod, subresource: ephemeralcontainers, set: {spec.ephemeralContainers: [{name: e, image: x, targetContainerName: main, env: [{name: A}, {name: A}]}], spec.hostname: h, metadata.labels: {a: b}, metadata.annotations: {a: b}, metadata.finalizers: [x], status.phase: Failed}}
- name: bad debuggers
  from: pod
  subresource: ephemeralcontainers
  old: {spec.volumes: [{name: v}]}
  set:
    spec.ephemeralContainers:
    - {name: main, image: " x", targetContainerName: e, ports: [], resources: {limits: {}}}
    - {name: e, image: x, restartPolicy: Never, lifecycle: {}, readinessProbe: {}, volumeMounts: [{name: v, mountPath: /a, subPath: a}]}
    - {name: e, image: x, resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]}
- {name: debugger changes, from: pod, settings: *shipped, subresource: ephemeralcontainers, old: {spec.ephemeralContainers: [{name: e, image: "x:1"}]}, set: {spec.ephemeralContainers: [{name: e, image: "x:2"}]}}
- {name: debugger goes, from: pod, settings: *shipped, subresource: ephemeralcontainers, old: {spec.ephemeralContainers: [{name: e, image: x}]}, set: {spec.ephemeralContainers: null}}
- {name: debuggers move, from: pod, settings: *shipped, subresource: ephemeralcontainers, old: {spec.ephemeralContainers: [{name: e, image: x}]}, set: {spec.ephemeralContainers: [{name: d, image: x, securityContext: {appArmorProfile: {type: Unconfined}}}, {name: e, image: x}]}}
- {name: debugger of a static pod, from: pod, settings: *shipped, subresource: ephemeralcontainers, old: {spec.nodeName: node, metadata.annotations: {kubernetes.io/config.mirror: a}}, set: {spec.ephemeralContainers: [{name: E, image: x}]}}
- {name: debugger of an invalid pod, from: pod, settings: *shipped, subresource: ephemeralcontainers, old: {spec.hostname: H, "spec.containers[0].image": " x"}, set: {spec.ephemeralContainers: [{name: e, image: x}]}}
- {name: cpu changes on a node, from: pod, releases: ["1.31", "1.32"], old: {"spec.containers[0].resources": {requests: {cpu: "1"}}, status.containerStatuses: [{name: main, allocatedResources: {cpu: "1"}}]}, set: {"spec.containers[0].resources": {requests: {cpu: "2"}}}}
- {name: cpu changes to what the node has, from: pod, releases: ["1.31"], settings: [all], old: {"spec.containers[0].resources": {requests: {cpu: "1"}}, status.containerStatuses: [{name: main, allocatedResources: {cpu: "2"}}]}, set: {"spec.containers[0].resources": {requests: {cpu: "2"}}}}
- {name: limit goes and policy changes, from: pod, releases: ["1.31"], settings: [all], old: {"spec.containers[0].resources": {requests: {cpu: "1"}, limits: {cpu: "2"}}}, set: {"spec.containers[0].resources.limits": null, "spec.containers[0].resizePolicy": [{resourceName: cpu, restartPolicy: RestartContainer}]}}
- {name: claim comes, from: pod, releases: ["1.31"], settings: [all], old: {spec.resourceClaims: [{name: a, resourceClaimName: a}]}, set: {"spec.containers[0].resources.claims": [{name: a}]}}
- {name: class changes with a container added, from: pod, releases: ["1.31"], old: {}, set: {"spec.containers[1]": {name: b, image: x, resources: {requests: {cpu: "2"}}}}}
- {name: class changes with the deadline extended, from: pod, releases: ["1.31"], old: {spec.activeDeadlineSeconds: 1}, set: {spec.activeDeadlineSeconds: 2, "spec.containers[0].resources": {requests: {cpu: "2"}}}}
- {name: stored class is stale, from: pod, releases: ["1.31"], old: {status.qosClass: Guaranteed}, set: {metadata.labels: {a: b}}}
- {name: init container is added, from: pod, settings: *shipped, old: {}, set: {spec.initContainers: [{name: i, image: x}], spec.hostname: h}}
- {name: claims stay, from: pod, releases: ["1.31", "1.32"], settings: [all], old: {spec.resourceClaims: [{name: a, resourceClaimName: a}], "spec.containers[0].resources.claims": [{name: a}]}, set: {metadata.labels: {a: b}}}
- {name: stored class is stale and the image changes, from: pod, releases: ["1.31"], old: {status.qosClass: Guaranteed}, set: {"spec.containers[0].image": other}}
