# Custom resources.
- name: widget
  apiVersion: example.com/v1
  kind: Widget
  definition:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: widgets.example.com}
    spec:
      group: example.com
      scope: Namespaced
      names: {plural: widgets, kind: Widget}
      versions:
      - &version
        name: v1
        served: true
        storage: true
        subresources: {status: {}}
        schema:
          openAPIV3Schema:
            type: object
            properties:
              spec:
                type: object
                properties:
                  size: {type: integer, default: 1, maximum: 9}
                  tags: {type: array, x-kubernetes-list-type: set, items: {type: string}}
                  extra: {type: object, x-kubernetes-preserve-unknown-fields: true}
                  parts:
                    type: array
                    x-kubernetes-list-type: map
                    x-kubernetes-list-map-keys: [name]
                    items: {type: object, required: [name], properties: {name: {type: string}, count: {type: integer}}}
              status: {type: object, properties: {phase: {type: string}}}
      - {<<: *version, name: v2, storage: false}
  steps:
  - {do: apply, as: a, body: {spec: {tags: [a], parts: [{name: a, count: 1}], extra: {deep: {a: 1}}}, status: {phase: Ignored}}}
  - {do: apply, as: a, body: {spec: {tags: [a], parts: [{name: a, count: 1}], extra: {deep: {a: 1}}}}}
  - {do: apply, as: b, body: {metadata: {finalizers: [example.com/b]}, spec: {tags: [b], parts: [{name: b}], extra: {deep: {b: 2}}}}}
  - {do: apply, as: b, body: {spec: {parts: [{name: a, count: 2}]}}}
  - {do: apply, as: b, body: {spec: {colour: red}}}
  - {do: apply, as: b, body: {spec: {size: 10}}}
  - {do: apply, as: c, subresource: status, body: {metadata: {labels: {a: b}}, spec: {size: 2}, status: {phase: Ready}}}
  - {do: strategic, as: p, body: {spec: {size: 2}}}
  - {do: merge, as: p, body: {spec: {size: 2}}}
  - {do: merge, as: p, body: {spec: {colour: red}}}
  - {do: json, as: p, body: [{op: remove, path: /spec/tags/0}]}
  - {do: update, as: editor, set: {"spec.parts[0].count": 5}}
  - {do: apply, as: d, apiVersion: example.com/v2, body: {spec: {size: 3}}}
  - {do: apply, as: a, apiVersion: example.com/v2, body: {}}
