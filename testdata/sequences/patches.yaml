# Strategic merge, merge and JSON patches.
- name: directives
  apiVersion: apps/v1
  kind: Deployment
  steps:
  - do: create
    as: maker
    body:
      metadata: {finalizers: [example.com/a, example.com/b]}
      spec:
        selector: {matchLabels: {app: web}}
        template:
          metadata: {labels: {app: web}}
          spec: {containers: [{name: a, image: "a:1", args: [one]}, {name: b, image: "b:1"}]}
  - {do: strategic, as: p, body: {spec: {template: {spec: {containers: [{name: a, args: [two]}, {name: b, $patch: delete}, {name: c, image: "c:1"}]}}}}}
  - {do: strategic, as: p, body: {spec: {template: {spec: {$setElementOrder/containers: [{name: c}, {name: a}]}}}}}
  - {do: strategic, as: p, body: {spec: {strategy: {type: Recreate}}}}
  - {do: strategic, as: p, body: {metadata: {$deleteFromPrimitiveList/finalizers: [example.com/a]}, spec: {strategy: {$retainKeys: [type], type: Recreate}}}}
  - {do: strategic, as: p, body: {spec: {strategy: {$retainKeys: [rollingUpdate], type: Recreate}}}}
  - {do: strategic, as: p, body: {spec: {strategy: {$retainKeys: type}}}}
  - {do: strategic, as: p, body: {spec: {template: {spec: {containers: [{image: "keyless:1"}]}}}}}
  - {do: strategic, as: p, body: {spec: {template: {spec: {containers: [{name: {an: object}}, {name: {an: object}}]}}}}}
  - {do: strategic, as: p, body: {spec: {template: {spec: {containers: [[nested]]}}}}}
  - {do: strategic, as: p, body: {spec: {$patch: shuffle}}}
  - {do: strategic, as: p, body: {spec: {replicas: many}}}
  - {do: strategic, as: p, body: {spec: {colour: red}}}
  - {do: strategic, as: p, body: [1]}
  - {do: strategic, as: p, force: true, body: {}}
  - {do: strategic, as: p, body: {kind: Pod, apiVersion: v1}}
  - {do: strategic, as: p, body: {spec: {replicas: 4294967299}}}
  - {do: strategic, as: p, body: {spec: {selector: null}}}

- name: merge-and-json
  apiVersion: v1
  kind: Service
  steps:
  - {do: create, as: maker, body: {metadata: {labels: {a: "1", b: "2"}}, spec: {clusterIP: None, ports: [{name: http, port: 80}]}}}
  - {do: merge, as: m, body: {metadata: {labels: {a: null}}, spec: {ports: [{name: https, port: 443}]}}}
  - {do: merge, as: m, body: {}}
  - {do: merge, as: m, body: {spec: {ports: [{port: 4294967299}]}}}
  - {do: merge, as: m, body: {spec: {colour: red}}}
  - {do: merge, as: m, body: {kind: Pod}}
  - {do: merge, as: m, body: {kind: null, apiVersion: null}}
  - {do: merge, as: m, body: {metadata: {name: another}}}
  - {do: merge, as: m, body: {metadata: {namespace: another}}}
  - {do: merge, as: m, body: {metadata: {uid: another}}}
  - {do: merge, as: m, body: {metadata: {uid: null, namespace: null, creationTimestamp: null, resourceVersion: null}}}
  - {do: merge, as: m, body: {metadata: null}}
  - {do: merge, as: m, body: [1]}
  - {do: merge, as: m, subresource: scale, body: {}}
  - {do: json, as: j, body: [{op: test, path: /spec/ports/0/port, value: 443}, {op: add, path: /spec/ports/-, value: {name: dns, port: 53}}]}
  - {do: json, as: j, body: [{op: copy, from: /metadata/labels, path: /spec/selector}, {op: move, from: /metadata/labels/b, path: /metadata/labels/example.com~1b}]}
  - {do: json, as: j, body: []}
  - {do: json, as: j, body: [{op: test, path: /spec/ports/0/port, value: 80}]}
  - {do: json, as: j, body: [{op: remove, path: /spec/absent}]}
  - {do: json, as: j, body: [{op: shuffle, path: /spec}]}
  - {do: json, as: j, body: [{op: add, path: /metadata/labels/c, value: d, why: not}]}
  - {do: json, as: j, body: [{op: replace, path: /spec/ports/0/port, value: 0}]}
  - {do: json, as: j, body: {op: remove}}

- name: open-content
  apiVersion: apps/v1
  kind: ControllerRevision
  steps:
  - {do: apply, as: a, body: {revision: 1, data: {spec: {a: 1}, list: [1]}}}
  - {do: strategic, as: p, body: {revision: 2}}
  - {do: strategic, as: p, body: {data: {spec: {a: 1}}}}
  - {do: apply, as: b, body: {data: {spec: {a: 2}}}}
