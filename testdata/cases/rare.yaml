# Rules that the cases of the other topics do not reach.
objects:
  ranges: {apiVersion: networking.k8s.io/v1, kind: ServiceCIDR, metadata: {name: extra}, spec: {cidrs: [10.1.0.0/24, 10.2.0.0/24, 10.3.0.0/24]}}
  pod: {apiVersion: v1, kind: Pod, metadata: {name: web}, spec: {containers: [{name: web, image: nginx}]}}
  set:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      selector: {matchLabels: {app: db}}
      template: {metadata: {labels: {app: db}}, spec: {containers: [{name: db, image: postgres}]}}
cases:
- {name: three service ranges, from: ranges, releases: ["1.33", "1.37"], settings: [shipped]}
- {name: comparing toleration, from: pod, releases: ["1.35", "1.36", "1.37"], set: {spec.tolerations: [{key: a, operator: Gt, value: "1"}]}}
- {name: recreate strategy, from: set, releases: ["1.37"], set: {spec.updateStrategy.type: Recreate}}
