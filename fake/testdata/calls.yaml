# Calls that both fakes have to answer as the real server did: see answers.txt, which
# `go run -C hack ./cmd/record-fakes` writes. Package internal/conformance/clients describes the fields.
definition:
  apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: widgets.shop.example}
  spec:
    group: shop.example
    names: {kind: Widget, plural: widgets}
    scope: Namespaced
    versions:
    - name: v1
      served: true
      storage: true
      selectableFields: [{jsonPath: .spec.colour}]
      subresources: {status: {}, scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size}}
      schema: &widgetSchema
        openAPIV3Schema:
          type: object
          properties:
            spec:
              type: object
              properties:
                size: {type: integer, maximum: 10, default: 1}
                colour: {type: string, x-kubernetes-validations: [{rule: self == oldSelf}]}
            status: {type: object, properties: {size: {type: integer}}}
    - {name: v2, served: true, storage: false, selectableFields: [{jsonPath: .spec.colour}], schema: *widgetSchema}

calls:
# The life of a Deployment.
- name: create
  do: create
  object: &web
    apiVersion: apps/v1
    kind: Deployment
    metadata: {name: web, namespace: shop}
    spec:
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: {containers: [{name: app, image: "app:1"}]}}
    status: {replicas: 7}
- {name: create again, do: create, object: *web}
- {name: create again in a dry run, do: create, object: *web, options: {dryRun: [All]}}
- {name: create an invalid one, do: create, object: *web, set: {metadata.name: Bad_Name, spec.replicas: -1}}
- {name: create without a name, do: create, object: *web, set: {metadata.name: null}}
- {name: create with a version, do: create, from: create, set: {metadata.name: copy}}
- {name: create with a version and a taken name, do: create, from: create}
- {name: create an invalid one with a version, do: create, from: create, set: {spec.replicas: -1}}
- {name: create in a dry run, do: create, object: *web, set: {metadata.name: dry}, options: {dryRun: [All]}}
- {name: a dry run stores nothing, do: get, from: create in a dry run}
- {name: an unknown dry run, do: create, object: *web, options: {dryRun: [Some]}}
- {name: update nothing, do: update, from: create}
- {name: update the spec but not the status, do: update, from: create, set: {spec.replicas: 3, status.replicas: 9}}
- {name: update a stale one, do: update, from: create, set: {spec.replicas: 4}}
- {name: update the status but not the spec, do: update, subresource: status, from: update the spec but not the status, set: {spec.replicas: 5, status.replicas: 3}}
- {name: update to an invalid status, do: update, subresource: status, from: update the status but not the spec, set: {status.readyReplicas: 4}}
- {name: update without a version, do: update, object: *web, set: {metadata.labels: {tier: front}}}
- {name: update another uid, do: update, from: update without a version, set: {metadata.uid: other}}
- {name: update an immutable field, do: update, object: *web, set: {spec.selector.matchLabels.app: shop, spec.template.metadata.labels.app: shop}}
- {name: update a missing one, do: update, object: *web, set: {metadata.name: missing}}
- {name: update in a dry run, do: update, object: *web, set: {spec.paused: true}, options: {dryRun: [All]}}
- {name: strategic patch, do: patch, object: *web, patchType: strategic-merge, patch: {spec: {template: {spec: {containers: [{name: log, image: "log:1"}]}}}}}
- {name: JSON patch, do: patch, object: *web, patchType: json, patch: [{op: remove, path: /spec/template/spec/containers/0}]}
- {name: patch with a stale version, do: patch, object: *web, patchType: merge, patch: {metadata: {resourceVersion: "1"}}}
- {name: patch the version away, do: patch, object: *web, patchType: merge, patch: {metadata: {resourceVersion: null}}}
- {name: patch to an invalid one, do: patch, object: *web, patchType: merge, patch: {spec: {replicas: -2}}}
- {name: patch a missing one, do: patch, object: *web, set: {metadata.name: missing}, patchType: merge, patch: {}}
- {name: patch with force, do: patch, object: *web, patchType: merge, patch: {}, options: {force: true}}
- {name: patch the status, do: patch, subresource: status, object: *web, patchType: merge, patch: {spec: {paused: true}, status: {readyReplicas: 2}}}
- {name: get the scale, do: get, subresource: scale, object: *web}
- name: update the scale
  do: update
  subresource: scale
  object: *web
  body: {apiVersion: autoscaling/v1, kind: Scale, metadata: {name: web}, spec: {replicas: 6}}
- name: update a stale scale
  do: update
  subresource: scale
  object: *web
  body: {apiVersion: autoscaling/v1, kind: Scale, metadata: {name: web, resourceVersion: "1"}, spec: {replicas: 2}}
- {name: get the scaled one, do: get, object: *web}
- {name: delete another uid, do: delete, object: *web, options: {delete: {preconditions: {uid: other}}}}
- {name: delete a stale one, do: delete, object: *web, options: {delete: {preconditions: {resourceVersion: "1"}}}}
- {name: delete in a dry run, do: delete, object: *web, options: {delete: {dryRun: [All]}}}
- {name: delete in the foreground, do: delete, object: *web, options: {delete: {propagationPolicy: Foreground}}}
- {name: it waits for the collector, do: get, object: *web}
- {name: delete in the background, do: delete, object: *web, options: {delete: {propagationPolicy: Background}}}
- {name: delete again, do: delete, object: *web}

# Apply, lists, watches and finalizers.
- name: list nothing
  do: list
  object: &settings {apiVersion: v1, kind: ConfigMap, metadata: {name: settings, namespace: shop, labels: {app: web}}, data: {a: "1", b: "2"}}
- {name: watch by label, do: watch, object: *settings, options: {list: {labelSelector: app=web}}}
- {name: apply without a manager, do: apply, object: *settings}
- {name: apply in a dry run, do: apply, object: *settings, options: {fieldManager: one, dryRun: [All]}}
- {name: apply creates, do: apply, object: *settings, options: {fieldManager: one}}
- {name: apply again, do: apply, object: *settings, options: {fieldManager: one}}
- {name: apply a conflict, do: apply, object: *settings, set: {data: {a: "9"}}, options: {fieldManager: two}}
- {name: apply with force, do: apply, object: *settings, set: {data: {a: "9"}}, options: {fieldManager: two, force: true}}
- {name: apply less, do: apply, object: *settings, set: {data: null}, options: {fieldManager: one}}
- {name: apply creates with a version, do: apply, object: *settings, set: {metadata: {name: other, namespace: shop, resourceVersion: "1"}}, options: {fieldManager: one}}
- {name: generate a name, do: create, object: *settings, set: {metadata: {generateName: temp-, namespace: shop, labels: {app: temp}}}}
- {name: create with a version in a dry run, do: create, object: *settings, set: {metadata.name: dry, metadata.resourceVersion: "1"}, options: {dryRun: [All]}}
- {name: list by label, do: list, object: *settings, options: {list: {labelSelector: app!=temp}}}
- {name: list by name, do: list, object: *settings, options: {list: {fieldSelector: metadata.name=other}}}
- {name: list a page, do: list, object: *settings, options: {list: {limit: 2}}}
- {name: list from a bad version, do: list, object: *settings, options: {list: {resourceVersion: new}}}
- {name: match no version, do: list, object: *settings, options: {list: {resourceVersionMatch: Exact}}}
- {name: delete by label, do: deleteAll, object: *settings, options: {list: {labelSelector: app=temp}}}
- {name: list what is left, do: list, object: *settings}
- {name: leave the selector, do: patch, object: *settings, patchType: merge, patch: {metadata: {labels: {app: old}}}}
- {name: add a finalizer, do: patch, object: *settings, patchType: merge, patch: {metadata: {labels: {app: web}, finalizers: [shop.example/keep]}}}
- {name: delete with a finalizer, do: delete, object: *settings}
- {name: delete with a finalizer again, do: delete, object: *settings}
- {name: it is marked, do: get, object: *settings}
- {name: add a finalizer too late, do: update, from: it is marked, set: {"metadata.finalizers[1]": shop.example/late}}
- {name: remove the finalizer, do: update, from: it is marked, set: {metadata.finalizers: null}}
- {name: it is gone, do: get, object: *settings}
- {name: what the watch saw, do: events, count: 7}

# Cluster IPs and node ports.
- name: get an address
  do: create
  object: &service {apiVersion: v1, kind: Service, metadata: {name: a, namespace: shop}, spec: {ports: [{name: dns, port: 53}]}}
- {name: an update keeps it, do: update, object: *service, set: {spec.selector: {app: web}}}
- {name: ask for its address, do: create, from: get an address, set: {metadata: {name: b, namespace: shop}}}
- {name: get a second family, do: patch, object: *service, patchType: merge, patch: {spec: {ipFamilyPolicy: RequireDualStack}}}
- {name: get node ports, do: patch, object: *service, patchType: merge, patch: {spec: {type: LoadBalancer, externalTrafficPolicy: Local}}}
- {name: ask for its node port, do: create, from: get node ports, set: {metadata: {name: b, namespace: shop}, spec.clusterIP: null, spec.clusterIPs: null, spec.healthCheckNodePort: null}}
- {name: ask for its health check port, do: create, from: get node ports, set: {metadata: {name: b, namespace: shop}, spec.clusterIP: null, spec.clusterIPs: null, "spec.ports[0].nodePort": null}}
- {name: give up all of them, do: update, object: *service, set: {spec.type: ExternalName, spec.externalName: shop.example}}
- {name: they are free, do: create, from: get node ports, set: {metadata: {name: b, namespace: shop}}}
- name: choose an address and a port
  do: create
  object: &fixed {apiVersion: v1, kind: Service, metadata: {name: c, namespace: shop}, spec: {type: NodePort, clusterIP: 10.96.0.50, ports: [{port: 80, nodePort: 30050}]}}
- {name: create it again, do: create, object: *fixed}
- {name: choose them in another namespace, do: create, object: *fixed, set: {metadata.namespace: default}}
- {name: update to a taken port, do: update, object: *service, set: {spec.type: NodePort, "spec.ports[0].nodePort": 30050}}
- {name: choose an address out of range, do: create, object: *fixed, set: {metadata.name: d, spec.clusterIP: 10.0.0.1}}
- {name: choose the first address, do: create, object: *service, set: {metadata.name: d, spec.clusterIP: 10.96.0.1}}
- {name: delete frees them, do: delete, object: *fixed}
- {name: a dry run takes nothing, do: create, object: *fixed, options: {dryRun: [All]}}
- {name: choose them again, do: create, object: *fixed, set: {metadata.name: d}}
- {name: share a node port, do: create, object: *service, set: {metadata.name: e, spec.type: NodePort, "spec.ports[1]": {name: udp, port: 53, protocol: UDP}, "spec.ports[2]": {name: http, port: 80}}}
- {name: share none in an update, do: update, object: *service, set: {spec.type: NodePort, "spec.ports[1]": {name: udp, port: 53, protocol: UDP}}}
- {name: a headless one, do: create, object: *service, set: {metadata.name: f, spec.clusterIP: None}}
- {name: an update creates one, do: update, object: *service, set: {metadata.name: g}}
- {name: but not with a uid, do: update, from: an update creates one, set: {metadata.name: h}}
- {name: list by type, do: list, object: *service, options: {list: {fieldSelector: spec.type=NodePort}}}

# Pods: binding, grace periods and eviction.
- name: create a pod
  do: create
  object: &pod {apiVersion: v1, kind: Pod, metadata: {name: p, namespace: shop, labels: {app: web}}, spec: {containers: [{name: app, image: "app:1"}]}}
- {name: bind it to no node, do: create, subresource: binding, object: *pod, body: {apiVersion: v1, kind: Binding, metadata: {name: p, namespace: shop}, target: {kind: Pod, name: p}}}
- {name: bind it, do: create, subresource: binding, object: *pod, body: &binding {apiVersion: v1, kind: Binding, metadata: {name: p, namespace: shop}, target: {name: node}}}
- {name: bind it again, do: create, subresource: binding, object: *pod, body: *binding}
- {name: run it, do: patch, subresource: status, object: *pod, patchType: strategic-merge, patch: {status: {phase: Running, conditions: [{type: Ready, status: "True"}]}}}
- {name: list by node, do: list, object: *pod, options: {list: {fieldSelector: "spec.nodeName=node,status.phase!=Failed"}}}
- name: create a budget
  do: create
  object: &budget {apiVersion: policy/v1, kind: PodDisruptionBudget, metadata: {name: web, namespace: shop}, spec: {maxUnavailable: 1, selector: {matchLabels: {app: web}}}}
- {name: a budget needs a version, do: update, object: *budget}
- {name: a patch has to leave it, do: patch, object: *budget, patchType: strategic-merge, patch: {metadata: {resourceVersion: null}}}
- {name: allow nothing, do: update, subresource: status, from: create a budget, set: {status.observedGeneration: 1}}
- {name: evict against it, do: create, subresource: eviction, object: *pod, body: &eviction {apiVersion: policy/v1, kind: Eviction, metadata: {name: p, namespace: shop}}}
- {name: evict against it in the old version, do: create, subresource: eviction, object: *pod, body: {apiVersion: policy/v1beta1, kind: Eviction, metadata: {name: p, namespace: shop}}}
- {name: allow one, do: update, subresource: status, from: allow nothing, set: {status.disruptionsAllowed: 1}}
- {name: evict, do: create, subresource: eviction, object: *pod, body: *eviction}
- {name: the budget is spent, do: get, object: *budget}
- {name: the pod has its grace period, do: get, object: *pod}
- {name: shorten it, do: delete, object: *pod, options: {delete: {gracePeriodSeconds: 20}}}
- {name: do not lengthen it, do: delete, object: *pod, options: {delete: {gracePeriodSeconds: 90}}}
- {name: it is shorter, do: get, object: *pod}
- {name: end it, do: delete, object: *pod, options: {delete: {gracePeriodSeconds: 0}}}
- {name: a pod without a node, do: create, object: *pod}
- {name: debug it, do: patch, subresource: ephemeralcontainers, object: *pod, patchType: strategic-merge, patch: {spec: {ephemeralContainers: [{name: sh, image: "sh:1"}]}}}
- {name: resize it out of its class, do: patch, subresource: resize, object: *pod, patchType: strategic-merge, patch: {spec: {containers: [{name: app, resources: {requests: {cpu: "1"}}}]}}}
- {name: has no grace period, do: delete, object: *pod}
- {name: no pod is left, do: list, object: *pod}

# Other kinds with ways of their own.
- name: create a job
  do: create
  object: &job {apiVersion: batch/v1, kind: Job, metadata: {name: j, namespace: shop}, spec: {template: {spec: {restartPolicy: Never, containers: [{name: app, image: "app:1"}]}}}}
- {name: delete the job, do: delete, object: *job}
- {name: it orphans its pods, do: get, object: *job}
- {name: create a namespace, do: create, object: &namespace {apiVersion: v1, kind: Namespace, metadata: {name: old}}}
- {name: delete the namespace, do: delete, object: *namespace}
- {name: delete the namespace again, do: delete, object: *namespace}
- {name: it terminates, do: get, object: *namespace}
- {name: finalize it, do: update, subresource: finalize, from: it terminates, set: {spec.finalizers: null}}
- {name: the namespace is gone, do: get, object: *namespace}
- name: create an autoscaler
  do: create
  object: &autoscaler {apiVersion: autoscaling/v1, kind: HorizontalPodAutoscaler, metadata: {name: web, namespace: shop}, spec: {maxReplicas: 3, targetCPUUtilizationPercentage: 70, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: web}}}
- {name: get it in another version, do: get, object: *autoscaler, set: {apiVersion: autoscaling/v2, spec: null}}
- {name: update it in that version, do: update, from: get it in another version}
- name: create an event
  do: create
  object: &event {apiVersion: v1, kind: Event, metadata: {name: e, namespace: shop}, involvedObject: {kind: Pod, name: p, namespace: shop}, reason: Tested, message: it went well}
- {name: get it in another group, do: get, object: {apiVersion: events.k8s.io/v1, kind: Event, metadata: {name: e, namespace: shop}}}
- {name: list by its object, do: list, object: *event, options: {list: {fieldSelector: involvedObject.name=p}}}

# A custom resource.
- name: create a widget
  do: create
  object: &widget {apiVersion: shop.example/v1, kind: Widget, metadata: {name: w, namespace: shop}, spec: {colour: red, unknown: 1}, status: {size: 5}}
- {name: create an invalid widget, do: create, object: *widget, set: {metadata.name: x, spec.size: 11}}
- {name: a widget needs a version, do: update, object: *widget}
- {name: a patch has to leave that too, do: patch, subresource: status, object: *widget, patchType: json, patch: [{op: remove, path: /metadata/resourceVersion}]}
- {name: break its rule, do: update, from: create a widget, set: {spec.colour: blue}}
- {name: update its status, do: update, subresource: status, from: create a widget, set: {spec.size: 2, status.size: 1}}
- {name: it takes no strategic patch, do: patch, object: *widget, patchType: strategic-merge, patch: {}}
- {name: apply its status, do: apply, subresource: status, object: *widget, set: {spec: null}, options: {fieldManager: one, force: true}}
- {name: scale it, do: update, subresource: scale, object: *widget, body: {apiVersion: autoscaling/v1, kind: Scale, metadata: {name: w, namespace: shop}, spec: {replicas: 4}}}
- {name: get it in v2, do: get, object: *widget, set: {apiVersion: shop.example/v2}}
- {name: v2 has no status, do: update, subresource: status, from: get it in v2}
- {name: list by colour, do: list, object: *widget, options: {list: {fieldSelector: spec.colour=red}}}
- {name: delete the widget, do: delete, object: *widget}
- {name: no widget is left, do: list, object: *widget}

# Pages, old versions and the end of a watch.
- {name: create page a, do: create, quiet: true, object: &page {apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: pages}}}
- {name: create page c, do: create, quiet: true, object: *page, set: {metadata.name: c}}
- {name: create page e, do: create, quiet: true, object: *page, set: {metadata.name: e}}
- {name: the first page, do: list, object: *page, options: {list: {limit: 1}}}
- {name: create page d, do: create, quiet: true, object: *page, set: {metadata.name: d}}
- {name: delete page c, do: delete, object: *page, set: {metadata.name: c}}
- {name: the next page is of the same snapshot, do: list, after: the first page, object: *page, options: {list: {limit: 5}}}
- {name: list at that version, do: list, after: the first page, object: *page, options: {list: {resourceVersionMatch: Exact}}}
- {name: list at that version or later, do: list, after: the first page, object: *page, options: {list: {resourceVersionMatch: NotOlderThan}}}
- {name: list at a version to come, do: list, object: *page, options: {list: {resourceVersion: "999999", resourceVersionMatch: Exact}}}
- {name: list an empty namespace, do: list, object: *page, set: {metadata.namespace: page}}
- {name: create page f, do: create, quiet: true, object: *page, set: {metadata.name: f}}
- {name: create page g, do: create, quiet: true, object: *page, set: {metadata.name: g}}
- {name: forget the history, do: compact}
- {name: list at a forgotten version, do: list, after: list an empty namespace, object: *page, options: {list: {resourceVersionMatch: Exact}}}
- {name: watch from a forgotten version, do: watch, after: list an empty namespace, object: *page}
- {name: it says so and ends, do: events, count: 2}
- {name: list widgets to watch, do: list, object: *widget}
- {name: watch widgets, do: watch, object: *widget}
- {name: cancel its context, do: cancel}
- {name: the watch ends, do: events, count: 1}

# Applies and updates that go astray.
- {name: create one to scale, do: create, quiet: true, object: *web}
- name: apply a scale
  do: apply
  quiet: true
  subresource: scale
  object: *web
  body: {apiVersion: autoscaling/v1, kind: Scale, metadata: {name: web, namespace: shop}, spec: {replicas: 2}}
  options: {fieldManager: one, force: true}
- {name: it has scaled, do: get, object: *web}
- {name: apply without a namespace, do: apply, object: *widget, set: {metadata.namespace: null}, options: {fieldManager: one}}
- {name: apply the status of a missing one, do: apply, subresource: status, object: *web, set: {metadata.name: missing}, options: {fieldManager: one}}
- {name: apply the status of a missing Service, do: apply, subresource: status, object: *service, set: {metadata.name: missing, spec: null}, options: {fieldManager: one}}
- {name: update with a version that is no number, do: update, object: *page, set: {metadata.resourceVersion: new}}
- {name: create one too large for etcd, do: create, object: *pod, set: {"spec.containers[0].args": [{$repeat: [1600000, x]}]}}
- {name: a dry run does not reach etcd, do: create, quiet: true, object: *pod, set: {"spec.containers[0].args": [{$repeat: [1600000, x]}]}, options: {dryRun: [All]}}
- {name: create one too large to send, do: create, object: *pod, set: {"spec.containers[0].args": [{$repeat: [3200000, x]}]}}

# A definition that comes later, whose versions differ.
- {name: map a resource of two versions, do: map, object: *autoscaler}
- name: define gadgets
  do: create
  quiet: true
  object:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: gadgets.late.example}
    spec:
      group: late.example
      names: {kind: Gadget, plural: gadgets, listKind: GadgetBox}
      scope: Namespaced
      versions:
      - {name: v1, served: true, storage: false, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {a: {type: string}}}}}}}
      - {name: v2, served: true, storage: true, schema: {openAPIV3Schema: {type: object, properties: {spec: {type: object, properties: {a: {type: string}, b: {type: string}}}}}}}
- {name: map gadgets, do: map, object: &gadget {apiVersion: late.example/v1, kind: Gadget, metadata: {name: g, namespace: shop}, spec: {a: "1"}}}
- {name: apply in the old version, do: apply, object: *gadget, options: {fieldManager: one}}
- {name: apply a field that it lacks, do: apply, object: *gadget, set: {apiVersion: late.example/v2, spec: {b: "2"}}, options: {fieldManager: two}}
- name: apply a null
  do: apply
  object: {apiVersion: late.example/v2, kind: Gadget, metadata: {name: h, namespace: shop}, spec: {a: null}}
  options: {fieldManager: two}
- {name: list gadgets, do: list, object: *gadget}
