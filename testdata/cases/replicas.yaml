objects:
  deployment:
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: shop}
    spec: &spec
      selector: {matchLabels: {app: shop}}
      template: &template
        metadata: {labels: {app: shop}}
        spec: {containers: [{name: shop, image: "shop:1"}]}
  replicaset: {apiVersion: apps/v1, kind: ReplicaSet, metadata: {name: shop}, spec: *spec}
  controller: {apiVersion: v1, kind: ReplicationController, metadata: {name: shop}, spec: {template: *template}}
  daemonset: {apiVersion: apps/v1, kind: DaemonSet, metadata: {name: shop}, spec: *spec}
cases:
- {name: deployment, from: deployment, set: {status.replicas: 2}}
- {name: deployment with a dot, from: deployment, set: {metadata.name: a.b, spec.strategy.type: Recreate}}
- {name: deployment with a dot changes, from: deployment, old: {metadata.name: a.b}, set: {spec.replicas: 2}}
- {name: deployment without a spec, from: deployment, set: {spec: null}}
- {name: deployment with bad numbers, from: deployment, set: {spec.replicas: -1, spec.minReadySeconds: -1, spec.revisionHistoryLimit: -1, spec.progressDeadlineSeconds: -1}}
- {name: deployment that is never ready in time, from: deployment, set: {spec.minReadySeconds: 600}}
- {name: deployment with a bad selector and template, from: deployment, set: {spec.selector.matchExpressions: [{key: a, operator: In, values: ["b c"]}], spec.template.spec.restartPolicy: Never}}
- {name: deployment with an empty selector, from: deployment, set: {spec.selector: {}, spec.template.spec.activeDeadlineSeconds: 5}}
- name: deployment with expressions
  from: deployment
  settings: [shipped]
  set: {spec.selector: {matchExpressions: [{key: app, operator: In, values: [a, shop]}, {key: app, operator: Exists}, {key: b, operator: NotIn, values: [""]}, {key: b, operator: DoesNotExist}]}}
- {name: deployment that excludes its pods, from: deployment, settings: [shipped], set: {spec.selector: {matchExpressions: [{key: app, operator: NotIn, values: [shop]}]}}}
- {name: deployment that wants an empty label, from: deployment, settings: [shipped], set: {spec.selector.matchLabels.b: ""}}
- {name: deployment keeps a bad selector, from: deployment, old: {spec.selector.matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}, set: {spec.replicas: 2}}
- {name: deployment gets a bad selector, from: deployment, old: {}, set: {spec.selector.matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}}
- {name: deployment that cannot roll, from: deployment, set: {spec.strategy.rollingUpdate: {maxSurge: 0%, maxUnavailable: 0}}}
- {name: deployment with odd bounds, from: deployment, set: {spec.strategy.rollingUpdate: {maxSurge: x, maxUnavailable: "0"}}}
- {name: deployment with large bounds, from: deployment, set: {spec.strategy.rollingUpdate: {maxSurge: 200%, maxUnavailable: 200%}}}
- {name: deployment recreates and rolls, from: deployment, set: {spec.strategy: {type: Recreate, rollingUpdate: {maxSurge: -1}}}}
- {name: deployment with an unknown strategy, from: deployment, set: {spec.strategy: {type: Canary, rollingUpdate: {maxSurge: -1}}}}
- {name: deployment rolls back, from: deployment, set: {metadata.annotations: {deprecated.deployment.rollback.to: "03"}}}
- {name: deployment rolls back too far, from: deployment, set: {metadata.annotations: {deprecated.deployment.rollback.to: "-1"}}}
- {name: deployment rolls back to a word, from: deployment, set: {metadata.annotations: {deprecated.deployment.rollback.to: last}}}
- {name: deployment rolls back to nothing, from: deployment, set: {metadata.annotations: {deprecated.deployment.rollback.to: ""}}}
- {name: deployment annotation changes, from: deployment, old: {}, set: {metadata.annotations: {a: b}}}
- {name: deployment label changes, from: deployment, old: {}, set: {metadata.labels: {a: b}}}
- {name: deployment selector changes, from: deployment, old: {}, set: {spec.selector.matchLabels.app: b, spec.template.metadata.labels.app: b}}
- {name: deployment keeps an odd name, from: deployment, old: {metadata.name: A_b}, set: {spec.replicas: 2}}
- {name: deployment warns of its template, from: deployment, set: {spec.template.spec.nodeSelector: {beta.kubernetes.io/os: linux}}}
- {name: deployment warns when it changes, from: deployment, old: {spec.template.spec.nodeSelector: {beta.kubernetes.io/os: linux}}, set: {metadata.annotations: {a: b}}}
- {name: deployment is silent when it does not, from: deployment, old: {spec.template.spec.nodeSelector: {beta.kubernetes.io/os: linux}}, set: {metadata.labels: {a: b}}}
- {name: deployment with a plain finalizer, from: deployment, set: {metadata.finalizers: [plain]}}
- {name: deployment gets a plain finalizer, from: deployment, old: {}, set: {metadata.finalizers: [plain]}}
- {name: deployment status, from: deployment, subresource: status, old: {}, set: {status: {replicas: 2, terminatingReplicas: 3}, metadata.labels: {a: b}, metadata.annotations: {a: b}}}
- {name: deployment status with a plain finalizer, from: deployment, subresource: status, old: {}, set: {metadata.finalizers: [plain]}}
- {name: deployment status is negative, from: deployment, subresource: status, old: {}, set: {status: {observedGeneration: -1, replicas: -1, updatedReplicas: -1, readyReplicas: -1, availableReplicas: -1, unavailableReplicas: -1, collisionCount: -1}}}
- {name: deployment status terminates too few, from: deployment, subresource: status, old: {status.terminatingReplicas: 1}, set: {status.terminatingReplicas: -1}}
- {name: deployment status exceeds itself, from: deployment, subresource: status, old: {status.collisionCount: 2}, set: {status: {updatedReplicas: 1, readyReplicas: 1, availableReplicas: 2, unavailableReplicas: 5, collisionCount: 1}}}
- {name: deployment forgets no collisions, from: deployment, subresource: status, old: {status.collisionCount: 0}, set: {status: {}}}

- {name: replica set, from: replicaset, set: {metadata.name: a.b}}
- {name: replica set without a spec, from: replicaset, set: {spec: null}}
- {name: replica set with bad numbers, from: replicaset, set: {spec.replicas: -1, spec.minReadySeconds: -1, spec.template.spec.restartPolicy: Never}}
- {name: replica set keeps a bad selector, from: replicaset, old: {spec.selector.matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}, set: {spec.replicas: 2}}
- {name: replica set selector changes, from: replicaset, old: {}, set: {spec.selector.matchLabels.app: b}}
- {name: replica set keeps an odd name, from: replicaset, old: {metadata.name: A_b}, set: {metadata.annotations: {a: b}}}
- {name: replica set gets a plain finalizer, from: replicaset, old: {}, set: {metadata.finalizers: [plain]}}
- {name: replica set status, from: replicaset, subresource: status, old: {}, set: {status: {replicas: 2, terminatingReplicas: 3}, metadata.labels: {a: b}}}
- {name: replica set status is negative, from: replicaset, subresource: status, old: {}, set: {status: {observedGeneration: -1, replicas: -2, fullyLabeledReplicas: -1, readyReplicas: -1, availableReplicas: -1}}}
- {name: replica set status terminates too few, from: replicaset, subresource: status, old: {}, set: {status: {replicas: 0, terminatingReplicas: -1}}}

- {name: controller, from: controller, set: {metadata.name: a.b}}
- {name: controller with labels, from: controller, set: {metadata.labels: {a: b}, spec.selector: {}}}
- {name: controller without a spec, from: controller, set: {spec: null}}
- {name: controller with a bad selector, from: controller, set: {spec.selector: {"a b": "c d"}}}
- {name: controller with bad numbers, from: controller, set: {spec.replicas: -1, spec.minReadySeconds: -1, spec.template.spec.restartPolicy: Never, spec.template.spec.activeDeadlineSeconds: 5}}
- {name: controller keeps bad numbers, from: controller, old: {spec.replicas: -1, spec.minReadySeconds: -1}, set: {metadata.annotations: {a: b}}}
- {name: controller selector changes, from: controller, old: {}, set: {spec.template.metadata.labels.app: b}}
- {name: controller keeps an odd name, from: controller, old: {metadata.name: A_b}, set: {spec.replicas: 2}}
- {name: controller with an odd prefix, from: controller, set: {metadata.generateName: A_b}}
- {name: controller gets an odd prefix, from: controller, old: {}, set: {metadata.generateName: A_b}}
- {name: controller gets a template, from: controller, old: {spec.template: null}, set: {spec.template: *template}}
- {name: controller with a converted selector, from: controller, set: {metadata.annotations: {kubernetes.io/nonconvertible-selector: x, non-convertible.kubernetes.io/selector: "a in (b)"}}}
- {name: controller keeps a converted selector, from: controller, old: {metadata.annotations: {non-convertible.kubernetes.io/selector: "a in (b)"}}, set: {spec.replicas: 2}}
- {name: controller changes a converted selector, from: controller, old: {metadata.annotations: {non-convertible.kubernetes.io/selector: "a in (b)"}}, set: {spec.template.metadata.labels.app: b}}
- {name: controller changes the note of a converted selector, from: controller, old: {metadata.annotations: {non-convertible.kubernetes.io/selector: "a in (b)", non-convertible.kubernetes.io/other: a}}, set: {metadata.annotations: {non-convertible.kubernetes.io/selector: b, non-convertible.kubernetes.io/other: a}}}
- {name: controller status, from: controller, subresource: status, old: {}, set: {status: {replicas: 2}, metadata.labels: {a: b}}}
- {name: controller status is negative, from: controller, subresource: status, old: {}, set: {status: {observedGeneration: -1, replicas: -2, fullyLabeledReplicas: -1, readyReplicas: -1, availableReplicas: -1}}}

- {name: daemon set, from: daemonset, set: {metadata.name: a.b}}
- {name: daemon set without a spec, from: daemonset, set: {spec: null}}
- {name: daemon set without a selector, from: daemonset, set: {spec.selector: null}}
- {name: daemon set with bad numbers, from: daemonset, set: {spec.minReadySeconds: -1, spec.revisionHistoryLimit: -1, spec.template.spec.activeDeadlineSeconds: 5}}
- {name: daemon set with a bad selector, from: daemonset, set: {spec.selector.matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}], spec.template.spec.restartPolicy: Never}}
- {name: daemon set keeps a bad selector, from: daemonset, old: {spec.selector.matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}, set: {spec.minReadySeconds: 2}}
- {name: daemon set selector changes, from: daemonset, old: {}, set: {spec.selector: {}}}
- {name: daemon set surges, from: daemonset, set: {spec.updateStrategy.rollingUpdate: {maxSurge: 1, maxUnavailable: 0%}}}
- {name: daemon set surges and stops, from: daemonset, set: {spec.updateStrategy.rollingUpdate: {maxSurge: 101%, maxUnavailable: 101%}}}
- {name: daemon set cannot roll, from: daemonset, set: {spec.updateStrategy.rollingUpdate: {maxUnavailable: x}}}
- {name: daemon set on delete, from: daemonset, set: {spec.updateStrategy: {type: OnDelete, rollingUpdate: {maxSurge: -1}}}}
- {name: daemon set with an unknown strategy, from: daemonset, set: {spec.updateStrategy.type: Recreate}}
- {name: daemon set with a generation, from: daemonset, set: {metadata.annotations: {deprecated.daemonset.template.generation: "+07"}}}
- {name: daemon set with a negative generation, from: daemonset, set: {metadata.annotations: {deprecated.daemonset.template.generation: "-7"}}}
- {name: daemon set with a word for a generation, from: daemonset, set: {metadata.annotations: {deprecated.daemonset.template.generation: first}}}
- {name: daemon set with an empty generation, from: daemonset, set: {metadata.annotations: {deprecated.daemonset.template.generation: ""}}}
- {name: daemon set template changes, from: daemonset, old: {metadata.annotations: {deprecated.daemonset.template.generation: "4"}}, set: {metadata.annotations: null, "spec.template.spec.containers[0].image": "shop:2"}}
- {name: daemon set generation changes, from: daemonset, old: {metadata.annotations: {deprecated.daemonset.template.generation: "4"}}, set: {metadata.annotations: {deprecated.daemonset.template.generation: "9"}}}
- {name: daemon set keeps a negative generation, from: daemonset, old: {metadata.annotations: {deprecated.daemonset.template.generation: "-4"}}, set: {spec.minReadySeconds: 2}}
- {name: daemon set keeps an odd name, from: daemonset, old: {metadata.name: A_b}, set: {spec.minReadySeconds: 2}}
- {name: daemon set status, from: daemonset, subresource: status, old: {metadata.annotations: {deprecated.daemonset.template.generation: "4"}}, set: {status.numberReady: 2, metadata.labels: {a: b}, metadata.annotations: {deprecated.daemonset.template.generation: "9"}}}
- name: daemon set status is negative
  from: daemonset
  subresource: status
  old: {status.collisionCount: 1}
  set: {status: {currentNumberScheduled: -1, numberMisscheduled: -1, desiredNumberScheduled: -1, numberReady: -1, observedGeneration: -1, updatedNumberScheduled: -1, numberAvailable: -1, numberUnavailable: -1, collisionCount: -1}}
- {name: daemon set forgets collisions, from: daemonset, subresource: status, old: {status.collisionCount: 2}, set: {status.collisionCount: null}}

- {name: controller gets a warning, from: controller, old: {}, set: {spec.template.spec.nodeSelector: {beta.kubernetes.io/os: linux}}}
- {name: controller loses a warning, from: controller, old: {spec.template.spec.nodeSelector: {beta.kubernetes.io/os: linux}}, set: {spec.template.spec.nodeSelector: null}}
- {name: controller status with a plain finalizer, from: controller, settings: [shipped], subresource: status, old: {}, set: {metadata.finalizers: [plain]}}
- {name: replica set status with a plain finalizer, from: replicaset, settings: [shipped], subresource: status, old: {}, set: {metadata.finalizers: [plain]}}
- {name: daemon set status with a plain finalizer, from: daemonset, settings: [shipped], subresource: status, old: {}, set: {metadata.finalizers: [plain]}}
- {name: daemon set gets a plain finalizer, from: daemonset, settings: [shipped], old: {}, set: {metadata.finalizers: [plain]}}
- {name: controller gets a plain finalizer, from: controller, settings: [shipped], old: {}, set: {metadata.finalizers: [plain]}}
- {name: daemon set warns when it changes, from: daemonset, settings: [shipped], old: {}, set: {spec.template.spec.nodeSelector: {beta.kubernetes.io/os: linux}}}
- {name: replica set warns when it changes, from: replicaset, settings: [shipped], old: {}, set: {spec.template.spec.nodeSelector: {beta.kubernetes.io/os: linux}}}
- {name: deployment status rolls back, from: deployment, settings: [shipped], subresource: status, old: {}, set: {metadata.annotations: {deprecated.deployment.rollback.to: "3"}}}
- {name: daemon set gets a bad value beside a bad key, from: daemonset, settings: [shipped], old: {spec.selector.matchLabels: {"a b": c}}, set: {spec.selector: {matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}}}
- {name: controller drops the note of a converted selector, from: controller, settings: [shipped], old: {metadata.annotations: {non-convertible.kubernetes.io/selector: a, non-convertible.kubernetes.io/other: a}}, set: {metadata.annotations: null, spec.template.metadata.labels.app: b}}
- {name: controller changes a converted selector and its note, from: controller, settings: [shipped], old: {metadata.annotations: {non-convertible.kubernetes.io/selector: a}}, set: {metadata.annotations: {non-convertible.kubernetes.io/selector: b}, spec.template.metadata.labels.app: b}}
- {name: deployment comes to roll back to nothing, from: deployment, settings: [shipped], old: {}, set: {metadata.annotations: {deprecated.deployment.rollback.to: ""}}}
