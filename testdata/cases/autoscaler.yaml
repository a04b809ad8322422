objects:
  v2:
    apiVersion: autoscaling/v2
    kind: HorizontalPodAutoscaler
    metadata: {name: shop}
    spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: shop}, maxReplicas: 9}
  v1:
    apiVersion: autoscaling/v1
    kind: HorizontalPodAutoscaler
    metadata: {name: shop}
    spec: {scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: shop}, maxReplicas: 9}
cases:
- {name: defaults, from: v2, set: {status.desiredReplicas: 2, metadata.finalizers: [example.com/a]}}
- {name: plain finalizer, from: v2, set: {metadata.finalizers: [plain]}}
- {name: empty behavior, from: v2, set: {spec.behavior: {}}}
- {name: part of a behavior, from: v2, set: {spec.behavior: {scaleUp: {selectPolicy: Min, tolerance: 50m}, scaleDown: {stabilizationWindowSeconds: 5}}}}
- name: bad behavior
  from: v2
  set:
    spec.behavior.scaleUp: {stabilizationWindowSeconds: 3601, selectPolicy: Most, policies: [], tolerance: -1}
    spec.behavior.scaleDown: {stabilizationWindowSeconds: -1, policies: [{}, {type: Pods, value: 1, periodSeconds: 1801}]}
- {name: tolerance stays, from: v2, old: {spec.behavior.scaleUp.tolerance: 1}, set: {spec.behavior.scaleDown.tolerance: 2}}
- {name: no maximum, from: v2, set: {spec.maxReplicas: null}}
- {name: no maximum and no minimum, from: v2, set: {spec.maxReplicas: 0, spec.minReplicas: 0}}
- {name: negative bounds, from: v2, set: {spec.maxReplicas: -1, spec.minReplicas: -2}}
- {name: bounds cross, from: v2, set: {spec.minReplicas: 10}}
- {name: no maximum stays, from: v2, old: {spec.maxReplicas: 0}, set: {metadata.labels: {a: b}}}
- {name: negative bounds stay, from: v2, old: {spec.maxReplicas: -1, spec.minReplicas: -2}, set: {spec.scaleTargetRef.name: b}}
- {name: zero on resources, from: v2, set: {spec.minReplicas: 0}}
- {name: zero on a queue, from: v2, set: {spec.minReplicas: 0, spec.metrics: [{type: External, external: {metric: {name: depth}, target: {type: Value, value: 5}}}]}}
- {name: zero stays, from: v2, old: {spec.minReplicas: 0, spec.metrics: [{type: External, external: {metric: {name: depth}, target: {type: Value, value: 5}}}]}, set: {spec.maxReplicas: 3}}
- {name: zero arrives, from: v2, old: {spec.metrics: [{type: External, external: {metric: {name: depth}, target: {type: Value, value: 5}}}]}, set: {spec.minReplicas: 0}}
- {name: zero goes negative, from: v2, old: {spec.minReplicas: 0}, set: {spec.minReplicas: -1}}
- {name: negative goes zero, from: v2, old: {spec.minReplicas: -1}, set: {spec.minReplicas: 0}}
- {name: empty target, from: v2, set: {spec.scaleTargetRef: {}}}
- {name: odd target, from: v2, set: {spec.scaleTargetRef: {apiVersion: a/b/c, kind: "..", name: a%b}}}
- {name: target without a group, from: v2, set: {spec.scaleTargetRef.apiVersion: v1}}
- {name: controller as target, from: v2, set: {spec.scaleTargetRef: {kind: ReplicationController, name: a}}}
- {name: controller with a bad version, from: v2, set: {spec.scaleTargetRef: {apiVersion: a/b/c, kind: ReplicationController, name: a}}}
- {name: target without a group stays, from: v2, old: {spec.scaleTargetRef.apiVersion: v1}, set: {spec.scaleTargetRef.name: b}}
- {name: target without a group changes kind, from: v2, old: {spec.scaleTargetRef.apiVersion: v1}, set: {spec.scaleTargetRef.kind: StatefulSet}}
- {name: target without a group changes version, from: v2, old: {spec.scaleTargetRef.apiVersion: v1}, set: {spec.scaleTargetRef.apiVersion: v2}}
- {name: bad target version stays, from: v2, old: {spec.scaleTargetRef.apiVersion: a/b/c}, set: {spec.maxReplicas: 3}}
- {name: controller becomes a deployment, from: v2, old: {spec.scaleTargetRef: {apiVersion: v1, kind: ReplicationController, name: a}}, set: {spec.scaleTargetRef.kind: Deployment}}
- {name: empty target stays, from: v2, old: {spec.scaleTargetRef: {}}, set: {spec.maxReplicas: 3}}
- {name: empty sources, from: v2, set: {spec.metrics: [{type: Object, object: {}}, {type: Pods, pods: {}}, {type: Resource, resource: {}}, {type: ContainerResource, containerResource: {}}, {type: External, external: {}}]}}
- {name: missing sources, from: v2, set: {spec.metrics: [{}, {type: Object}, {type: Pods}, {type: Resource}, {type: ContainerResource}, {type: External}, {type: Other}]}}
- {name: all sources, from: v2, set: {spec.metrics: [{type: Pods, object: {}, pods: {}, resource: {}, containerResource: {}, external: {}}]}}
- {name: sources of another type, from: v2, set: {spec.metrics: [{type: Object, pods: {}, external: {}}, {type: Other, pods: {}, resource: {}}, {resource: {}, containerResource: {}}, {type: Pods, resource: {}}]}}
- name: every target at once
  from: v2
  set:
    spec.metrics:
    - {type: Object, object: {describedObject: {kind: A, name: a}, metric: {name: a/b}, target: &all {type: Value, value: 0, averageValue: -1, averageUtilization: 0}}}
    - {type: Pods, pods: {metric: {name: ".."}, target: *all}}
    - {type: Resource, resource: {name: "a b", target: *all}}
    - {type: ContainerResource, containerResource: {name: "a b", container: A, target: *all}}
    - {type: External, external: {metric: {name: a, selector: {matchLabels: {"a b": c}}}, target: *all}}
- name: container resource names
  from: v2
  set:
    spec.metrics:
    - {type: ContainerResource, containerResource: {name: storage, container: a, target: &half {type: Utilization, averageUtilization: 50}}}
    - {type: ContainerResource, containerResource: {name: hugepages-2Mi, container: a, target: *half}}
    - {type: ContainerResource, containerResource: {name: example.com/gpu, container: a, target: *half}}
    - {type: ContainerResource, containerResource: {name: requests.example.com/gpu, container: a, target: *half}}
    - {type: ContainerResource, containerResource: {name: kubernetes.io/a, container: a, target: *half}}
    - {type: ContainerResource, containerResource: {name: ephemeral-storage, container: a, target: *half}}
- {name: described object with a bad version, from: v2, set: {spec.metrics: [{type: Object, object: {describedObject: {apiVersion: a/b/c, kind: A, name: a}, metric: {name: a}, target: {type: Value, value: 1}}}]}}
- name: described object with a bad version stays
  from: v2
  old: {spec.metrics: [{type: Object, object: {describedObject: {apiVersion: a/b/c, kind: A, name: a}, metric: {name: a}, target: {type: Value, value: 1}}}]}
  set: {"spec.metrics[0].object.describedObject.apiVersion": d/e/f}
- name: described object gets a bad version
  from: v2
  old: {spec.metrics: [{type: Object, object: {describedObject: {kind: A, name: a}, metric: {name: a}, target: {type: Value, value: 1}}}]}
  set: {"spec.metrics[0].object.describedObject.apiVersion": d/e/f}
- {name: annotations of v1 in v2, from: v2, set: {metadata.annotations: {autoscaling.alpha.kubernetes.io/metrics: "[]", autoscaling.alpha.kubernetes.io/behavior: "{}", autoscaling.alpha.kubernetes.io/conditions: "[]", autoscaling.alpha.kubernetes.io/current-metrics: "[]", autoscaling.alpha.kubernetes.io/scale-up-tolerance: "1", autoscaling.alpha.kubernetes.io/scale-down-tolerance: "1", a: b}}}
- {name: spec changes, from: v2, old: {metadata.generation: 4}, set: {spec.maxReplicas: 3}}
- {name: spec changes without a generation, from: v2, old: {metadata.generation: 0}, set: {spec.maxReplicas: 3}}
- {name: generation is sent, from: v2, set: {metadata.generation: 7}}
- {name: status, from: v2, subresource: status, old: {spec.maxReplicas: 0}, set: {status: {desiredReplicas: 2, conditions: [{type: A, status: B, observedGeneration: 2}, {type: A, status: ""}], currentMetrics: [{type: Other}]}, metadata.labels: {a: b}}}
- {name: status with a plain finalizer, from: v2, subresource: status, old: {}, set: {metadata.finalizers: [plain]}}
- {name: negative status, from: v2, subresource: status, old: {}, set: {status: {currentReplicas: -1, desiredReplicas: -1, observedGeneration: -1}}}
- {name: negative generation of a condition, from: v2, subresource: status, old: {}, set: {status: {desiredReplicas: 1, conditions: [{type: A, status: B, observedGeneration: -2}]}}}

- {name: v1 defaults, from: v1}
- {name: v1 target, from: v1, set: {spec.targetCPUUtilizationPercentage: 60}}
- {name: v1 bad numbers, from: v1, set: {spec.targetCPUUtilizationPercentage: 0, spec.minReplicas: 0, spec.maxReplicas: 0}}
- {name: v1 unreadable annotations, from: v1, set: {metadata.annotations: {autoscaling.alpha.kubernetes.io/metrics: "[", autoscaling.alpha.kubernetes.io/behavior: "3", autoscaling.alpha.kubernetes.io/conditions: "{}", autoscaling.alpha.kubernetes.io/current-metrics: ""}}}
- {name: v1 empty annotations, from: v1, set: {spec.targetCPUUtilizationPercentage: 60, metadata.annotations: {autoscaling.alpha.kubernetes.io/metrics: "[]", autoscaling.alpha.kubernetes.io/behavior: "{}"}}}
- name: v1 metrics
  from: v1
  set:
    spec.targetCPUUtilizationPercentage: 60
    metadata.annotations[autoscaling.alpha.kubernetes.io/metrics]: >-
      [{"type":"Object","object":{"target":{"kind":"Ingress","name":"a","apiVersion":"networking.k8s.io/v1"},"metricName":"hits","targetValue":"10","selector":{"matchLabels":{"a":"b"}}}},
      {"type":"Object","object":{"target":{"kind":"Ingress","name":"a"},"metricName":"hits","targetValue":"10","averageValue":"2"}},
      {"type":"Pods","pods":{"metricName":"hits","targetAverageValue":"1k"}},
      {"type":"Resource","resource":{"name":"memory","targetAverageValue":"1Gi"}},
      {"type":"Resource","resource":{"name":"memory","targetAverageUtilization":5}},
      {"type":"ContainerResource","containerResource":{"name":"cpu","container":"a","targetAverageUtilization":5}},
      {"type":"ContainerResource","containerResource":{"name":"cpu","container":"a","targetAverageValue":"5"}},
      {"type":"External","external":{"metricName":"depth","targetValue":"5","metricSelector":{}}},
      {"type":"External","external":{"metricName":"depth","targetAverageValue":"5"}}]
- name: v1 processor use twice
  from: v1
  set:
    spec.targetCPUUtilizationPercentage: 60
    metadata.annotations[autoscaling.alpha.kubernetes.io/metrics]: '[{"type":"Resource","resource":{"name":"cpu","targetAverageUtilization":5}},{"type":"Resource","resource":{"name":"cpu","targetAverageValue":"5"}}]'
- name: v1 average without a value
  from: v1
  set: {"metadata.annotations[autoscaling.alpha.kubernetes.io/metrics]": '[{"type":"Object","object":{"target":{"kind":"A","name":"a"},"metricName":"hits","averageValue":"2"}}]'}
- name: v1 empty metrics
  from: v1
  set: {"metadata.annotations[autoscaling.alpha.kubernetes.io/metrics]": '[{"type":"Object","object":{}},{"type":"Pods","pods":{}},{"type":"Resource","resource":{}},{"type":"ContainerResource","containerResource":{}},{"type":"External","external":{}},{}]'}
- {name: v1 behavior, from: v1, set: {"metadata.annotations[autoscaling.alpha.kubernetes.io/behavior]": '{"scaleUp":{"policies":[{"type":"Pods","value":1,"periodSeconds":5}],"tolerance":"0.5"}}'}}
- {name: v1 behavior without policies, from: v1, set: {"metadata.annotations[autoscaling.alpha.kubernetes.io/behavior]": '{"ScaleDown":{"SelectPolicy":"Min"}}'}}
- {name: v1 tolerances, from: v1, set: {metadata.annotations: {autoscaling.alpha.kubernetes.io/scale-up-tolerance: "0.5", autoscaling.alpha.kubernetes.io/scale-down-tolerance: "x"}}}
- {name: v1 update, from: v1, old: {}, set: {spec.targetCPUUtilizationPercentage: 80}}
- {name: v1 status, from: v1, subresource: status, old: {}, set: {status: {currentReplicas: 1, desiredReplicas: 2, currentCPUUtilizationPercentage: 40}}}
- name: v1 status annotations
  from: v1
  subresource: status
  old: {}
  set:
    status: {currentReplicas: 1, desiredReplicas: 2, currentCPUUtilizationPercentage: 40}
    metadata.annotations[autoscaling.alpha.kubernetes.io/conditions]: '[{"type":"AbleToScale","status":"True","reason":"Ready","observedGeneration":3}]'
    metadata.annotations[autoscaling.alpha.kubernetes.io/current-metrics]: >-
      [{"type":"Object","object":{"target":{"kind":"A","name":"a"},"metricName":"hits","currentValue":"10","averageValue":"2"}},
      {"type":"Pods","pods":{"metricName":"hits","currentAverageValue":"1k"}},
      {"type":"Resource","resource":{"name":"cpu","currentAverageUtilization":7}},
      {"type":"Resource","resource":{"name":"cpu","currentAverageUtilization":8,"currentAverageValue":"1"}},
      {"type":"ContainerResource","containerResource":{"name":"cpu","container":"a","currentAverageValue":"5"}},
      {"type":"External","external":{"metricName":"depth","currentAverageValue":"5"}}]
