# Ownership, conflicts, force and pruning.
- name: shared-ports
  apiVersion: v1
  kind: Service
  steps:
  - {do: apply, as: web, body: {metadata: {labels: {app: web}}, spec: {clusterIP: None, selector: {app: web}, ports: [{name: http, port: 80}]}}}
  - {do: apply, as: web, body: {metadata: {labels: {app: web}}, spec: {clusterIP: None, selector: {app: web}, ports: [{name: http, port: 80}]}}}
  - {do: apply, as: dns, body: {spec: {ports: [{name: dns, port: 80, protocol: UDP}]}}}
  - {do: apply, as: dns, body: {spec: {selector: {tier: dns}, ports: [{name: other, port: 80}]}}}
  - {do: apply, as: dns, force: true, body: {spec: {selector: {tier: dns}, ports: [{name: other, port: 80}]}}}
  - {do: apply, as: web, body: {spec: {clusterIP: None}}}
  - {do: update, as: editor, set: {"spec.ports[0].targetPort": 8080, metadata.annotations: {note: edited}}}
  - {do: apply, as: dns, body: {spec: {ports: [{name: other, port: 80, targetPort: 53}]}}}
  - {do: apply, as: dns, body: {spec: {ports: [{name: other, port: 80, targetPort: 8080}]}}}
  - {do: apply, as: dns, body: {spec: {ports: [{name: other, port: 70000}]}}}

- name: malformed-applies
  apiVersion: v1
  kind: Service
  steps:
  - {do: apply, as: a, body: {metadata: {uid: gone}, spec: {clusterIP: None}}}
  - {do: apply, as: "", body: {spec: {clusterIP: None}}}
  - {do: apply, as: "tab\tbed", body: {spec: {clusterIP: None}}}
  - {do: apply, as: a, body: {spec: {clusterIP: None, colour: red}}}
  - {do: apply, as: a, body: {spec: {clusterIP: 7}}}
  - {do: apply, as: a, body: {spec: {ports: [{port: 80}, {port: 80}]}}}
  - {do: apply, as: a, body: {metadata: {managedFields: [{manager: a}]}, spec: {clusterIP: None}}}
  - {do: apply, as: a, body: {metadata: {resourceVersion: "5", generation: 4, deletionTimestamp: "2020-01-01T00:00:00Z"}, spec: {clusterIP: None}}}
  - {do: apply, as: a, body: {kind: Pod}}
  - {do: apply, as: a, body: {apiVersion: apps/v1}}
  - {do: apply, as: a, body: {metadata: {name: another}, spec: {clusterIP: None}}}
  - {do: apply, as: a, body: {metadata: {namespace: another}, spec: {clusterIP: None}}}
  - {do: apply, as: a, body: {metadata: {uid: another}, spec: {clusterIP: None}}}
  - {do: apply, as: a, body: {spec: {clusterIP: None, ports: [{protocol: TCP}]}}}
  - {do: apply, as: a, body: {metadata: {ownerReferences: [{name: keyless}]}, spec: {clusterIP: None}}}

- name: status-and-spec
  apiVersion: v1
  kind: Service
  steps:
  - {do: apply, as: both, body: {spec: {type: ExternalName, externalName: a.example}, status: {conditions: [&ready {type: Ready, status: "True", reason: Up, message: "", lastTransitionTime: "2020-01-01T00:00:00Z"}]}}}
  - {do: apply, as: both, subresource: status, body: {metadata: {labels: {via: status}}, spec: {externalName: b.example}, status: {conditions: [*ready]}}}
  - {do: apply, as: other, subresource: status, body: {status: {conditions: [{<<: *ready, reason: Down}]}}}
  - {do: apply, as: other, subresource: status, body: {status: {conditions: [{<<: *ready, type: Balanced}]}}}
  - {do: apply, as: both, subresource: status, body: {}}
  - {do: update, as: putter, subresource: status, set: {"status.conditions[0].reason": Changed, spec.externalName: c.example}}

- name: resetting-owners
  apiVersion: v1
  kind: ConfigMap
  steps:
  - {do: create, as: maker, body: {metadata: {finalizers: [example.com/a]}, data: {a: "1", b: "2"}}}
  - {do: update, as: forgetful, set: {metadata.managedFields: null, data.a: "3"}}
  - {do: update, as: garbler, set: {"metadata.managedFields[0].operation": Neither, data.c: "4"}}
  - {do: merge, as: wiper, body: {metadata: {managedFields: [{}]}}}
  - {do: update, as: untracked, set: {data.d: "5"}}
  - {do: apply, as: late, body: {data: {a: "6"}}}
  - {do: apply, as: late, body: {metadata: {finalizers: [example.com/b]}, data: {a: "3", e: "7"}}}
  - {do: apply, as: late, body: {data: null}}

- name: from-client-side-apply
  apiVersion: v1
  kind: ConfigMap
  steps:
  - do: create
    as: kubectl-client-side-apply
    body:
      metadata: {annotations: {kubectl.kubernetes.io/last-applied-configuration: '{"apiVersion":"v1","kind":"ConfigMap","metadata":{"name":"from-client-side-apply"},"data":{"a":"1"}}'}}
      data: {a: "1", b: "1"}
  - {do: apply, as: kubectl, body: {data: {b: "2"}}}
  - {do: apply, as: kubectl, body: {data: {a: "2"}}}

- name: write-only-field
  apiVersion: v1
  kind: Secret
  steps:
  - {do: apply, as: a, body: {stringData: {key: one}}}
  - {do: apply, as: a, body: {stringData: {key: one}}}
  - {do: apply, as: b, body: {stringData: {key: two}}}
  - {do: strategic, as: c, body: {stringData: {more: three}}}
  - {do: apply, as: a, body: {}}

- name: workload
  apiVersion: apps/v1
  kind: Deployment
  steps:
  - {do: apply, as: controller, subresource: status, body: {status: {replicas: 1}}}
  - do: apply
    as: deployer
    body: &deployment
      spec:
        selector: {matchLabels: {app: web}}
        template:
          metadata: {labels: {app: web}}
          spec:
            containers: [{name: web, image: "web:1", ports: [{containerPort: 80}], resources: {limits: {cpu: 0.5}}, livenessProbe: {httpGet: {port: 80}}}]
            tolerations: [{operator: Exists}]
  - {do: apply, as: deployer, body: *deployment}
  - {do: apply, as: injector, body: {spec: {template: {spec: {containers: [{name: proxy, image: "proxy:1"}, {name: web, env: [{name: A, valueFrom: {fieldRef: {fieldPath: metadata.name}}}]}]}}}}}
  - {do: apply, as: injector, body: {spec: {template: {spec: {containers: [{name: web, image: "web:2"}], tolerations: []}}}}}
  - {do: apply, as: controller, subresource: status, body: {metadata: {labels: {a: b}, annotations: {c: d}}, status: {replicas: 1}}}
  - {do: apply, as: injector, body: {}}

- name: defaults-are-owned
  apiVersion: v1
  kind: Pod
  steps:
  - do: create
    as: maker
    body:
      spec:
        serviceAccountName: runner
        containers: [{name: web, image: "web:1", resources: {limits: {cpu: 1}}}]
        volumes: [{name: scratch, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}}]
  - {do: apply, as: kubelet, subresource: status, body: {status: {phase: Running, podIP: 10.0.0.1}}}
  - {do: strategic, as: debugger, subresource: ephemeralcontainers, body: {spec: {ephemeralContainers: [{name: debug, image: "debug:1"}]}}}

- name: resized
  apiVersion: v1
  kind: Pod
  since: "1.32"
  steps:
  - {do: apply, as: maker, body: {spec: {containers: [{name: web, image: "web:1", resources: {requests: {cpu: 1}}}]}}}
  - {do: apply, as: resizer, subresource: resize, body: {spec: {containers: [{name: web, resources: {requests: {cpu: 2}}}]}}}
  - {do: strategic, as: resizer, subresource: resize, body: {spec: {containers: [{name: web, image: "web:2", resources: {requests: {cpu: 2}}}]}}}

- name: two-versions
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  steps:
  - {do: apply, as: new, body: {spec: {scaleTargetRef: &target {apiVersion: apps/v1, kind: Deployment, name: web}, maxReplicas: 5, metrics: [{type: Resource, resource: {name: cpu, target: {type: Utilization, averageUtilization: 50}}}]}}}
  - {do: apply, as: old, apiVersion: autoscaling/v1, body: {spec: {targetCPUUtilizationPercentage: 60}}}
  - {do: apply, as: old, apiVersion: autoscaling/v1, force: true, body: {spec: {minReplicas: 2, targetCPUUtilizationPercentage: 60}}}
  - {do: apply, as: old, body: {spec: {scaleTargetRef: *target, maxReplicas: 5}}}

- name: two-groups
  apiVersion: v1
  kind: Event
  steps:
  - {do: apply, as: core, body: {involvedObject: {kind: Pod, namespace: default, name: web}, message: started}}
  - {do: apply, as: events, apiVersion: events.k8s.io/v1, body: {note: stopped}}
  - {do: apply, as: events, apiVersion: events.k8s.io/v1, body: {metadata: {labels: {a: b}}, note: started}}

- name: resets-by-release
  apiVersion: networking.k8s.io/v1
  kind: ServiceCIDR
  since: "1.33"
  steps:
  - {do: apply, as: admin, body: {spec: {cidrs: [10.200.0.0/24]}, status: {conditions: [*ready]}}}
  - {do: apply, as: controller, subresource: status, body: {metadata: {labels: {a: b}}, status: {conditions: [{<<: *ready, reason: Down}]}}}

- name: scaled
  apiVersion: apps/v1
  kind: ReplicaSet
  steps:
  - do: apply
    as: deployer
    body: &replicas
      spec: {replicas: 2, selector: {matchLabels: {app: web}}, template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: "web:1"}]}}}
  - {do: apply, as: autoscaler, subresource: scale, body: &scale {apiVersion: autoscaling/v1, kind: Scale, spec: {replicas: 3}}}
  - {do: apply, as: autoscaler, subresource: scale, force: true, body: *scale}
  - {do: apply, as: autoscaler, subresource: scale, body: *scale}
  - {do: apply, as: deployer, body: *replicas}
  - {do: merge, as: kubectl, subresource: scale, body: {spec: {replicas: 4}}}
  - {do: strategic, as: kubectl, subresource: scale, body: {spec: {replicas: -1}}}
  - {do: json, as: script, subresource: scale, body: [{op: replace, path: /spec/replicas, value: 0}]}
  - {do: update, as: putter, subresource: scale, body: {apiVersion: autoscaling/v1, kind: Scale, spec: {replicas: 5}}}
  - {do: apply, as: autoscaler, subresource: scale, body: {spec: {replicas: 5}}}
