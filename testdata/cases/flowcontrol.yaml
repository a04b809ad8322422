objects:
  schema:
    apiVersion: flowcontrol.apiserver.k8s.io/v1
    kind: FlowSchema
    metadata: {name: batch}
    spec:
      priorityLevelConfiguration: {name: batch}
      rules:
      - subjects: [{kind: ServiceAccount, serviceAccount: {namespace: batch, name: "*"}}, {kind: User, user: {name: a}}]
        resourceRules: [{verbs: [get], apiGroups: [""], resources: ["*"], clusterScope: true}]
        nonResourceRules: [{verbs: ["*"], nonResourceURLs: [/, /*, /a/*]}]
  level:
    apiVersion: flowcontrol.apiserver.k8s.io/v1
    kind: PriorityLevelConfiguration
    metadata: {name: batch}
    spec: {type: Limited, limited: {limitResponse: {type: Queue, queuing: {}}}}
cases:
- {name: schema, from: schema}
- {name: beta schema, from: schema, releases: ["1.31", "1.32"], set: {apiVersion: flowcontrol.apiserver.k8s.io/v1beta3}}
- {name: schema changes, from: schema, old: {}, set: {spec.distinguisherMethod.type: ByUser}}
- {name: schema with a bare finalizer, from: schema, set: {metadata.finalizers: [x]}}
- {name: bad schema, from: schema, set: {spec: {matchingPrecedence: 1, distinguisherMethod: {}, rules: [{}]}}}
- {name: bad subjects, from: schema, set: {"spec.rules[0].subjects": [{user: {}}, {kind: User, group: {}, serviceAccount: {}}, {kind: Group, group: {}}, {kind: ServiceAccount, serviceAccount: {name: A}}]}}
- {name: bad resource rules, from: schema, set: {"spec.rules[0].resourceRules": [{}, {verbs: ["*", x], apiGroups: ["*", a], resources: ["*", a], namespaces: ["*", A]}, {verbs: [x], apiGroups: [a], resources: [a], namespaces: [A]}]}}
- {name: bad URLs, from: schema, set: {"spec.rules[0].nonResourceRules": [{}, {verbs: [get], nonResourceURLs: ["*", x]}, {verbs: [get], nonResourceURLs: ["", a, /a b, /a//b, /a*, /*/a, /*/*]}]}}
- {name: mandatory schema, from: schema, set: {metadata.name: catch-all}}
- {name: bad schema kept, from: schema, old: {metadata.name: A, status.conditions: [{}]}}
- {name: schema status, from: schema, subresource: status, old: {metadata.finalizers: [x]}, set: {metadata.labels: {a: b}, status.conditions: [{type: a}]}}
- {name: bad schema status, from: schema, subresource: status, set: {status.conditions: [{}, {type: a}, {type: a}]}}

- {name: level, from: level}
- {name: level without shares, from: level, set: {spec.limited.nominalConcurrencyShares: 0}}
- {name: beta level, from: level, releases: ["1.31"], set: {apiVersion: flowcontrol.apiserver.k8s.io/v1beta3}}
- {name: beta level without shares, from: level, releases: ["1.31"], set: {apiVersion: flowcontrol.apiserver.k8s.io/v1beta3, metadata.annotations: {flowcontrol.k8s.io/v1beta3-preserve-zero-concurrency-shares: x}}}
- {name: level with the beta annotation, from: level, set: {metadata.annotations: {flowcontrol.k8s.io/v1beta3-preserve-zero-concurrency-shares: ""}}}
- {name: bad level, from: level, set: {spec.exempt: {}, spec.limited: {nominalConcurrencyShares: -1, lendablePercent: 101, borrowingLimitPercent: -1, limitResponse: {type: Reject, queuing: {}}}}}
- {name: bad queues, from: level, set: {spec.limited.limitResponse.queuing: {queues: 10000001, handSize: 3, queueLengthLimit: -1}}}
- {name: unknown level type, from: level, set: {spec.type: Other, spec.exempt: {}, spec.limited.limitResponse: {}}}
- {name: unknown level type kept, from: level, old: {spec.type: Other}}
- {name: no level type, from: level, set: {spec.type: null}}
- {name: unknown response, from: level, set: {spec.limited.limitResponse.type: Other}}
- {name: unknown response kept, from: level, old: {spec.limited.limitResponse.type: Other}}
- {name: no response, from: level, set: {spec.limited.limitResponse.type: null}}
- {name: exempt level, from: level, set: {spec.type: Exempt, spec.exempt.lendablePercent: -1, spec.limited.limitResponse: {}}}
- {name: mandatory level, from: level, set: {metadata.name: exempt}}
- {name: level status, from: level, subresource: status, set: {metadata.labels: {a: b}, status.conditions: [{type: a}]}}
- {name: bad level status, from: level, subresource: status, set: {status.conditions: [{}, {type: a}, {type: a}]}}
