objects:
  pod:
    apiVersion: v1
    kind: Pod
    metadata: {name: pair}
    spec:
      containers:
      - {name: a, image: a, ports: [{name: health, containerPort: 81}, {containerPort: 82}]}
      - {name: b, image: b, ports: [{name: metrics, containerPort: 83}, {containerPort: 84}]}
cases:
- {name: different names, from: pod, settings: [shipped]}
- {name: name in two containers, from: pod, settings: [shipped], set: {"spec.containers[1].ports[0]": {name: health, containerPort: 83, protocol: UDP}}}
- {name: name and number in two containers, from: pod, settings: [shipped], set: {"spec.containers[1].ports[0]": {name: health, containerPort: 81}}}
- {name: name in an init container, from: pod, settings: [shipped], set: {spec.initContainers: [{name: c, image: c, ports: [{name: health, containerPort: 85}]}]}}
- {name: name in a sidecar, from: pod, settings: [shipped], set: {spec.initContainers: [{name: c, image: c, restartPolicy: Always, ports: [{name: metrics, containerPort: 85}]}]}}
