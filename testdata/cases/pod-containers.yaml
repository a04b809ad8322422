# The containers of a Pod: images, ports, environment, mounts, probes and restarts.
objects:
  pod:
    apiVersion: v1
    kind: Pod
    metadata: {name: shop}
    spec:
      containers: [{name: main, image: "shop:2"}]
cases:
- {name: plain, from: pod}
- name: pull policies
  from: pod
  settings: [shipped]
  set:
    spec.containers:
    - {name: a, image: shop}
    - {name: b, image: "shop:latest"}
    - {name: c, image: "Shop:latest"}
    - {name: d, image: "localhost:5000/a__b/c--d.e"}
    - {name: e, image: "a___b"}
    - {name: f, image: "[::1]:5000/shop"}
    - {name: g, image: "Host/shop"}
    - {name: h, image: "my_host.io/shop"}
    - {name: i, image: "host:x/shop"}
    - {name: j, image: "shop:latest@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"}
    - {name: k, image: "shop:latest@sha256:0123"}
    - {name: l, image: "shop@sha256:0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef"}
    - {name: m, image: 0123456789abcdef0123456789abcdef0123456789abcdef0123456789abcdef}
    - {name: nn, image: {$repeat: [237, a]}}
    - {name: o, image: {$repeat: [238, a]}}
    - {name: p, image: {$repeat: [247, a]}}
    - {name: q, image: {$repeat: [248, a]}}
    - {name: r, image: docker.io/shop}
    - {name: s, image: "shop:"}
    - {name: t, image: "a//b"}
    - {name: u, image: "-a.io/b"}
    - {name: v, image: "${IMAGE}"}
- {name: names clash, from: pod, settings: [shipped], set: {spec.containers: [{name: a, image: x}, {name: a, image: " x"}, {image: x}, {}], spec.initContainers: [{name: a, image: x}, {name: B, image: x}, {name: B, image: x}, {image: x}]}}
- {name: nameless init containers, from: pod, settings: [shipped], set: {spec.initContainers: [{image: x}, {image: x}]}}
- {name: no containers, from: pod, settings: [shipped], set: {spec.containers: [], spec.initContainers: [{name: a}]}}
- {name: bad enums, from: pod, settings: [shipped], set: {"spec.containers[0].imagePullPolicy": Often, "spec.containers[0].terminationMessagePolicy": Log, spec.restartPolicy: Twice, spec.dnsPolicy: Mine, spec.preemptionPolicy: ""}}
- {name: bad ports, from: pod, settings: [shipped], set: {"spec.containers[0].ports": [{name: A_, containerPort: 70000}, {name: A_, hostPort: -1}, {name: w, containerPort: 1, protocol: tcp}, {name: w, containerPort: 2}]}}
- name: host ports clash
  from: pod
  settings: [shipped]
  set:
    spec.containers: [{name: a, image: x, ports: [{containerPort: 1, hostPort: 9}]}, {name: b, image: x, ports: [{containerPort: 2, hostPort: 9}, {containerPort: 2, hostPort: 9, hostIP: 0.0.0.0}]}]
    spec.initContainers: [{name: c, image: x, restartPolicy: Always, ports: [{containerPort: 1, hostPort: 9}]}, {name: d, image: x, ports: [{containerPort: 1, hostPort: 8}, {containerPort: 2, hostPort: 8}]}]
- {name: host network, from: pod, settings: [shipped], set: {spec.hostNetwork: true, "spec.containers[0].ports": [{containerPort: 80}], spec.initContainers: [{name: i, image: x, ports: [{containerPort: 81}, {containerPort: 82, hostPort: 83}]}]}}
- name: ports repeat
  from: pod
  settings: [shipped]
  set: {"spec.containers[0].ports": [{containerPort: 1}, {containerPort: 1}, {containerPort: 1, hostPort: 5}, {containerPort: 2, hostPort: 6}, {containerPort: 2, hostPort: 6, hostIP: 10.0.0.1}, {containerPort: 2, hostPort: 7}, {containerPort: 3, hostPort: 8, hostIP: 10.0.0.1}, {containerPort: 3, hostPort: 8, hostIP: 10.0.0.2}, {containerPort: 3, hostPort: 8}, {containerPort: 4, hostIP: 10.0.0.1}, {containerPort: 4}, {containerPort: 1, protocol: UDP}]}
- {name: variables repeat, from: pod, settings: [shipped], set: {"spec.containers[0].env": [{name: A, value: "1"}, {name: A, value: "$(A):2"}, {name: A, value: "$(A)"}, {name: A}, {name: A, valueFrom: {fieldRef: {fieldPath: metadata.name}}}, {name: B, value: "$(C)"}, {name: C, value: "1"}]}}
- {name: relaxed names, from: pod, set: {"spec.containers[0].env": [{name: "1 a"}, {name: "."}, {name: "..a"}, {name: a.b-c}], "spec.containers[0].envFrom": [{prefix: "1:", secretRef: {name: s-}}]}}
- {name: bad variable names, from: pod, set: {"spec.containers[0].env": [{name: a=b}, {name: é}, {value: x}], "spec.containers[0].envFrom": [{prefix: "=", secretRef: {name: S}, configMapRef: {}}, {}]}}
- {name: bad variable sources, from: pod, set: {"spec.containers[0].env": [{name: A, valueFrom: {}}, {name: B, value: x, valueFrom: {secretKeyRef: {name: s-, key: ".."}}}, {name: C, valueFrom: {configMapKeyRef: {}, resourceFieldRef: {resource: limits.cpu}}}]}}
- {name: variable from a file, from: pod, releases: &since34 ["1.34", "1.35", "1.36", "1.37"], set: {spec.volumes: [{name: v}], "spec.containers[0].env": [{name: A, valueFrom: {fileKeyRef: {volumeName: v, path: /a, key: {$repeat: [200, k]}}}}]}}
- name: bad variables from files
  from: pod
  releases: *since34
  settings: [all]
  set:
    spec.volumes: [{name: v}, {name: s, secret: {secretName: s}}, {name: broken, emptyDir: {sizeLimit: "-1"}}]
    "spec.containers[0].env":
    - {name: A, valueFrom: {fileKeyRef: {volumeName: s, path: a/../b, key: a=b}}}
    - {name: B, valueFrom: {fileKeyRef: {volumeName: V_, path: ..a, key: k}}}
    - {name: C, valueFrom: {fileKeyRef: {}}}
    - {name: D, valueFrom: {fileKeyRef: {volumeName: broken, path: a, key: k}}}
    spec.initContainers: [{name: i, image: x, env: [{name: A, valueFrom: {fileKeyRef: {volumeName: none, path: a, key: k}}}]}]
- name: bad mounts
  from: pod
  set:
    spec.volumes: [{name: v}]
    "spec.containers[0].volumeMounts": [{name: v, mountPath: /a, subPath: a, subPathExpr: ../b}, {name: v, mountPath: /a, mountPropagation: Bidirectional}, {}, {name: w, subPath: /a}, {name: v, mountPath: /c, recursiveReadOnly: Enabled}]
- {name: recursive mount with propagation, from: pod, set: {spec.volumes: [{name: v}], "spec.containers[0].volumeMounts": [{name: v, mountPath: /a, readOnly: true, recursiveReadOnly: IfPossible, mountPropagation: HostToContainer}]}}
- {name: empty mount modes, from: pod, settings: [shipped], set: {spec.volumes: [{name: v}], "spec.containers[0].volumeMounts": [{name: v, mountPath: /a, recursiveReadOnly: "", mountPropagation: ""}]}}
- {name: part of an image, from: pod, settings: [all], set: {spec.volumes: [{name: v, image: {reference: data}}], "spec.containers[0].volumeMounts": [{name: v, mountPath: /a, subPath: a}, {name: v, mountPath: /b, subPathExpr: b}]}}
- {name: bind options, from: pod, releases: ["1.37"], set: {spec.volumes: [{name: v}, {name: w, image: {reference: data}}], "spec.containers[0].volumeMounts": [{name: v, mountPath: /a, bindMountOptions: [noexec, noexec, ro, ro, ""]}, {name: w, mountPath: /b, bindMountOptions: [nodev]}, {name: w, mountPath: /c, bindMountOptions: [ro]}]}}
- {name: bind options on Windows, from: pod, releases: ["1.37"], set: {spec.os: {name: windows}, spec.volumes: [{name: v}], "spec.containers[0].volumeMounts": [{name: v, mountPath: /a, bindMountOptions: [noexec]}]}}
- name: bad devices
  from: pod
  settings: [shipped]
  set:
    spec.volumes: [{name: v}, {name: a, persistentVolumeClaim: {claimName: a}}, {name: b, persistentVolumeClaim: {claimName: b}}, {name: c, persistentVolumeClaim: {claimName: c}}]
    "spec.containers[0].volumeMounts": [{name: v, mountPath: /first}, {name: v, mountPath: /last}, {name: c, mountPath: /c}]
    "spec.containers[0].volumeDevices": [{name: a, devicePath: /first}, {name: a, devicePath: /last}, {name: b, devicePath: ../x}, {name: v, devicePath: /first}, {}, {name: c}]
- name: probes
  from: pod
  set: {"spec.containers[0].livenessProbe": {httpGet: {port: web}}, "spec.containers[0].readinessProbe": {grpc: {port: 1}, successThreshold: 2}, "spec.containers[0].startupProbe": {tcpSocket: {port: 1}, terminationGracePeriodSeconds: 1}, "spec.containers[0].lifecycle": {postStart: {httpGet: {port: 1}}, preStop: {tcpSocket: {port: 1}}}}
- name: bad probes
  from: pod
  settings: [shipped]
  set:
    "spec.containers[0].livenessProbe": {exec: {}, httpGet: {port: 0}, tcpSocket: {port: 0}, grpc: {port: 0}, successThreshold: 2, terminationGracePeriodSeconds: 0}
    "spec.containers[0].readinessProbe": {httpGet: {port: "80", scheme: ftp, httpHeaders: [{name: a_b, value: x}]}, terminationGracePeriodSeconds: 5, periodSeconds: -1}
    "spec.containers[0].startupProbe": {}
    "spec.containers[0].lifecycle": {postStart: {}, preStop: {exec: {command: [x]}, sleep: {seconds: 1}}}
- {name: HTTP2 probes, from: pod, releases: ["1.37"], set: {"spec.containers[0].livenessProbe": {httpGet: {port: 1, protocol: HTTP2, scheme: HTTPS}}, "spec.containers[0].readinessProbe": {httpGet: {port: 1, protocol: HTTP2, host: h}}, "spec.containers[0].startupProbe": {httpGet: {port: 1, protocol: HTTP2, scheme: ftp}}, "spec.containers[0].lifecycle": {preStop: {httpGet: {port: 1, protocol: ""}}}}}
- {name: gRPC modes, from: pod, releases: ["1.37"], set: {"spec.containers[0].livenessProbe": {grpc: {port: 1, mode: TLS}}, "spec.containers[0].readinessProbe": {grpc: {port: 1, mode: tls}}, "spec.containers[0].startupProbe": {grpc: {port: 1, mode: ""}}}}
- {name: sleep, from: pod, set: {"spec.containers[0].lifecycle": {preStop: {sleep: {seconds: 30}}}}}
- {name: sleep of zero, from: pod, set: {"spec.containers[0].lifecycle": {preStop: {sleep: {seconds: 0}}}}}
- {name: sleep of zero is kept, from: pod, old: {"spec.containers[0].lifecycle": {preStop: {sleep: {seconds: 0}}}}, set: {metadata.labels: {a: b}}}
- {name: sleep too long, from: pod, settings: [shipped], set: {spec.terminationGracePeriodSeconds: -5, "spec.containers[0].lifecycle": {preStop: {sleep: {seconds: 2}}}}}
- {name: empty lifecycle, from: pod, set: {"spec.containers[0].lifecycle": {}}}
- {name: empty hook, from: pod, set: {"spec.containers[0].lifecycle": {preStop: {}}}}
- name: signals
  from: pod
  releases: &since33 ["1.33", "1.34", "1.35", "1.36", "1.37"]
  settings: [shipped, all]
  set:
    spec.os: {name: linux}
    spec.containers: [{name: a, image: x, lifecycle: {stopSignal: SIGRTMIN+15}}, {name: b, image: x, lifecycle: {stopSignal: SIGRTMAX-15}}, {name: c, image: x, lifecycle: {stopSignal: TERM}}, {name: d, image: x, lifecycle: {stopSignal: SIGHUP}}, {name: e, image: x, lifecycle: {stopSignal: SIGNAL}}]
- {name: signal on Windows, from: pod, releases: *since33, settings: [all], set: {spec.os: {name: windows}, "spec.containers[0].lifecycle": {stopSignal: SIGHUP}}}
- {name: signal with no system, from: pod, releases: *since33, settings: [all], set: {"spec.containers[0].lifecycle": {stopSignal: SIGHUP}}}
- {name: signal is kept, from: pod, releases: *since33, settings: [shipped], old: {spec.os: {name: linux}, "spec.containers[0].lifecycle": {stopSignal: SIGHUP}}, set: {metadata.labels: {a: b}}}
- {name: sidecar, from: pod, set: {spec.initContainers: [{name: i, image: x, restartPolicy: Always, startupProbe: {tcpSocket: {port: 1}}, lifecycle: {preStop: {exec: {command: [x]}}}}]}}
- {name: init container that never restarts, from: pod, set: {spec.initContainers: [{name: i, image: x, restartPolicy: Never}]}}
- {name: init container with an unknown policy, from: pod, set: {spec.initContainers: [{name: i, image: x, restartPolicy: Twice}]}}
- {name: init container with probes, from: pod, set: {spec.initContainers: [{name: i, image: x, restartPolicy: OnFailure, livenessProbe: {}, lifecycle: {}}]}}
- {name: own restart policy, from: pod, set: {"spec.containers[0].restartPolicy": Never}}
- {name: own restart policy is kept, from: pod, old: {"spec.containers[0].restartPolicy": Never}, set: {metadata.labels: {a: b}}}
- {name: init restart policy is kept, from: pod, old: {spec.initContainers: [{name: i, image: x, restartPolicy: Never}]}, set: {metadata.labels: {a: b}}}
- {name: restart rules, from: pod, releases: *since34, set: {"spec.containers[0].restartPolicy": Never, "spec.containers[0].restartPolicyRules": [{action: Restart, exitCodes: {operator: In, values: [1, 1]}}]}}
- {name: bad restart rules, from: pod, releases: *since34, settings: [all], set: {"spec.containers[0].restartPolicy": "", "spec.containers[0].restartPolicyRules": [{}, {action: Stop, exitCodes: {values: {$repeat: [256, [1]]}}}]}}
- {name: bad restart rules with no policy, from: pod, releases: *since34, settings: [all], set: {"spec.containers[0].restartPolicyRules": [{}]}}
- {name: too many restart rules, from: pod, releases: *since34, settings: [all], set: {"spec.containers[0].restartPolicy": Never, "spec.containers[0].restartPolicyRules": {$repeat: [21, [{action: Restart}]]}}}
- {name: sidecar with restart rules, from: pod, releases: *since34, set: {spec.initContainers: [{name: i, image: x, restartPolicy: Always, restartPolicyRules: [{action: Restart, exitCodes: {operator: In}}]}]}}
- {name: sidecar that restarts all, from: pod, releases: *since34, set: {spec.initContainers: [{name: i, image: x, restartPolicy: Always, restartPolicyRules: [{action: RestartAllContainers, exitCodes: {operator: In}}]}]}}
- {name: sidecar with bad restart rules, from: pod, releases: *since34, set: {spec.initContainers: [{name: i, image: x, restartPolicy: Always, restartPolicyRules: [{action: Stop}]}]}}
- {name: restart all, from: pod, releases: *since34, set: {"spec.containers[0].restartPolicy": Never, "spec.containers[0].restartPolicyRules": [{action: RestartAllContainers, exitCodes: {operator: NotIn}}]}}
- {name: restart all is kept, from: pod, releases: *since34, old: {"spec.containers[0].restartPolicy": Never, "spec.containers[0].restartPolicyRules": [{action: RestartAllContainers, exitCodes: {operator: NotIn}}]}, set: {metadata.labels: {a: b}}}
- {name: resize policy of a sidecar, from: pod, set: {spec.initContainers: [{name: i, image: x, restartPolicy: Always, resizePolicy: [{resourceName: cpu, restartPolicy: RestartContainer}]}]}}
- {name: resize policy of an init container, from: pod, set: {spec.initContainers: [{name: i, image: x, resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]}]}}
- {name: init container restarts on a resize, from: pod, set: {spec.initContainers: [{name: i, image: x, resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}, {resourceName: memory, restartPolicy: RestartContainer}]}]}}
- {name: init container that restarts on a resize is kept, from: pod, old: {spec.initContainers: [{name: i, image: x, resizePolicy: [{resourceName: memory, restartPolicy: RestartContainer}]}]}, set: {metadata.labels: {a: b}}}
- {name: resize policy of a sidecar is kept, from: pod, old: {spec.initContainers: [{name: i, image: x, restartPolicy: Always, resizePolicy: [{resourceName: cpu, restartPolicy: NotRequired}]}]}, set: {metadata.labels: {a: b}}}
- {name: bad resize policies, from: pod, settings: [all], set: {spec.restartPolicy: Never, "spec.containers[0].resizePolicy": [{resourceName: cpu, restartPolicy: RestartContainer}, {resourceName: cpu, restartPolicy: NotRequired}, {resourceName: disk}]}}
- {name: resize of a container that never restarts, from: pod, settings: [all], set: {"spec.containers[0].restartPolicy": Never, "spec.containers[0].resizePolicy": [{resourceName: cpu, restartPolicy: RestartContainer}]}}
- {name: resize of a container that always restarts, from: pod, settings: [all], set: {spec.restartPolicy: Never, "spec.containers[0].restartPolicy": Always, "spec.containers[0].resizePolicy": [{resourceName: cpu, restartPolicy: RestartContainer}]}}
- {name: rules of a sidecar are kept, from: pod, releases: *since34, old: {spec.initContainers: [{name: i, image: x, restartPolicy: Always, restartPolicyRules: [{action: Restart, exitCodes: {operator: In}}]}]}, set: {metadata.labels: {a: b}}}
- {name: sidecar that restarts all is kept, from: pod, releases: *since34, old: {spec.initContainers: [{name: i, image: x, restartPolicy: Always, restartPolicyRules: [{action: RestartAllContainers, exitCodes: {operator: In}}]}]}, set: {metadata.labels: {a: b}}}
- {name: init container with bad restart rules, from: pod, releases: *since34, settings: [all], set: {spec.initContainers: [{name: i, image: x, restartPolicy: Twice, restartPolicyRules: [{action: Stop}]}]}}
- {name: HTTP2 with a host and another scheme, from: pod, releases: ["1.37"], set: {"spec.containers[0].livenessProbe": {httpGet: {port: 1, protocol: HTTP2, scheme: HTTPS, host: h}}, "spec.containers[0].lifecycle": {preStop: {httpGet: {port: 1, protocol: HTTP2, scheme: ftp, host: h}}}}}
- {name: hooks over HTTP2, from: pod, releases: ["1.37"], set: {"spec.containers[0].lifecycle": {preStop: {httpGet: {port: 1, protocol: HTTP2}}}}}
- {name: HTTP1 is kept, from: pod, releases: ["1.37"], old: {"spec.containers[0].livenessProbe": {httpGet: {port: 1, protocol: HTTP1}}, "spec.containers[0].readinessProbe": {grpc: {port: 1, mode: x}}}, set: {metadata.labels: {a: b}}}
- {name: bad bind options are kept, from: pod, releases: ["1.37"], old: {spec.volumes: [{name: v}], "spec.containers[0].volumeMounts": [{name: v, mountPath: /a, bindMountOptions: [ro]}]}, set: {metadata.labels: {a: b}}}
- {name: bad variable from a file is kept, from: pod, releases: *since34, old: {"spec.containers[0].env": [{name: A, valueFrom: {fileKeyRef: {}}}]}, set: {metadata.labels: {a: b}}}
- {name: bad signal is kept, from: pod, releases: *since33, settings: [shipped], old: {"spec.containers[0].lifecycle": {stopSignal: SIGHUP}}, set: {metadata.labels: {a: b}}}
- {name: empty lists of gated fields, from: pod, subresource: ephemeralcontainers, set: {spec.ephemeralContainers: [{name: e, image: x, resizePolicy: [], resources: {claims: []}}]}}
- {name: devices with one bad path, from: pod, settings: [shipped], set: {spec.volumes: [{name: a, persistentVolumeClaim: {claimName: a}}], "spec.containers[0].volumeDevices": [{name: a, devicePath: ../x}, {name: b, devicePath: ../x}]}}
- {name: rules with no policy are kept, from: pod, releases: *since34, old: {"spec.containers[0].restartPolicyRules": [{action: Restart}]}, set: {metadata.labels: {a: b}}}
- {name: init rules with no policy are kept, from: pod, releases: *since34, old: {spec.initContainers: [{name: i, image: x, restartPolicyRules: [{action: Restart}]}]}, set: {metadata.labels: {a: b}}}
- {name: variable from a file of a secret, from: pod, releases: *since34, set: {spec.volumes: [{name: s, secret: {secretName: s}}], "spec.containers[0].env": [{name: A, valueFrom: {fileKeyRef: {volumeName: s, path: a, key: k}}}]}}
