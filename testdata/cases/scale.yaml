objects:
  deployment:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: shop, labels: {a: b}, annotations: {c: d}}
    spec: &spec
      selector: {matchLabels: {app: shop}, matchExpressions: [{key: tier, operator: NotIn, values: [b, a]}]}
      template: &template
        metadata: {labels: {app: shop}}
        spec: {containers: [{name: shop, image: "shop:1"}]}
    status: {replicas: 1}
  replicaset: {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: shop}, spec: *spec, status: {replicas: 2}}
  statefulset: {apiVersion: apps/v1, kind: StatefulSet, metadata: {name: shop}, spec: *spec, status: {replicas: 3}}
  daemonset: {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: shop}, spec: *spec}
  controller: {apiVersion: v1, kind: ReplicationController, metadata: {name: shop}, spec: {template: *template}, status: {replicas: 4}}
  scale: {apiVersion: autoscaling/v1, kind: Scale, metadata: {name: shop}, spec: {replicas: 5}}
cases:
- {name: deployment, from: deployment, send: scale, subresource: scale, old: {}}
- {name: replica set, from: replicaset, send: scale, subresource: scale, old: {}}
- {name: stateful set, from: statefulset, send: scale, subresource: scale, old: {}}
- {name: controller, from: controller, send: scale, subresource: scale, old: {}}
- {name: daemon set, from: daemonset, send: scale, subresource: scale, old: {}}
- {name: to zero, from: deployment, send: scale, subresource: scale, old: {}, set: {spec: null}}
- {name: negative, from: deployment, send: scale, subresource: scale, old: {}, set: {spec.replicas: -1}}
- {name: negative controller, from: controller, send: scale, subresource: scale, old: {}, set: {spec.replicas: -1}}
- {name: negative stays, from: statefulset, send: scale, subresource: scale, old: {spec.replicas: -1}, set: {spec.replicas: -1}}
- {name: the rest is ignored, from: deployment, send: scale, subresource: scale, old: {}, set: {metadata.labels: {e: f}, status: {replicas: -9, selector: "?"}}}
- {name: bad metadata, from: deployment, send: scale, subresource: scale, old: {}, set: {metadata.labels: {"e f": g}, metadata.finalizers: [plain], metadata.generateName: A_b, metadata.generation: -1}}
- {name: other name, from: deployment, send: scale, subresource: scale, old: {}, set: {metadata.name: other}}
- {name: other uid, from: deployment, send: scale, subresource: scale, old: {metadata.uid: first}, set: {metadata.uid: other}}
- {name: odd name, from: replicaset, send: scale, subresource: scale, old: {metadata.name: A_b}, set: {metadata.name: A_b}}
- {name: broken parent, from: deployment, send: scale, subresource: scale, old: {spec.minReadySeconds: -1}}
- {name: broken selector, from: deployment, send: scale, subresource: scale, old: {"spec.selector.matchExpressions[0].operator": Near}}
- {name: broken selector of a replica set, from: replicaset, send: scale, subresource: scale, old: {"spec.selector.matchExpressions[0].operator": Near}}
- {name: broken selector of a stateful set, from: statefulset, send: scale, subresource: scale, old: {"spec.selector.matchExpressions[0].operator": Near}}
- {name: parent with a warning, from: deployment, send: scale, subresource: scale, old: {spec.template.spec.nodeSelector: {beta.kubernetes.io/os: linux}}}
- {name: not a scale, from: deployment, subresource: scale, old: {}}
