# The objects that every case has around it.
- {apiVersion: v1, kind: Namespace, metadata: {name: team, labels: {env: prod}}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: low, namespace: team, labels: {role: limit}}, data: {most: "1"}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: high, namespace: team, labels: {role: limit}}, data: {most: "9"}}
- {apiVersion: v1, kind: ConfigMap, metadata: {name: shared, namespace: default}, data: {most: "2"}}
- apiVersion: apiextensions.k8s.io/v1
  kind: CustomResourceDefinition
  metadata: {name: widgets.example.com}
  spec:
    group: example.com
    scope: Namespaced
    names: {kind: Widget, plural: widgets}
    versions:
    - name: v1
      served: true
      storage: true
      subresources: &subresources {status: {}, scale: {specReplicasPath: .spec.size, statusReplicasPath: .status.size}}
      schema: &schema
        openAPIV3Schema:
          type: object
          properties:
            status: {type: object, properties: {size: {type: integer}}}
            spec:
              type: object
              properties:
                size: {type: integer}
                colour: {type: string, default: red}
                free: {type: object, x-kubernetes-preserve-unknown-fields: true}
                tags: {type: array, items: {type: string}}
                parts:
                  type: array
                  x-kubernetes-list-type: map
                  x-kubernetes-list-map-keys: [name]
                  items: {type: object, required: [name], properties: {name: {type: string}, count: {type: integer, default: 1}}}
    - {name: v2, served: true, storage: false, subresources: *subresources, schema: *schema}
- {apiVersion: example.com/v1, kind: Widget, metadata: {name: model, namespace: team}, spec: {size: 4, tags: [a]}}
