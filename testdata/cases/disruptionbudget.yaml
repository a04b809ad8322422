objects:
  budget:
    apiVersion: policy/v1
    kind: PodDisruptionBudget
    metadata: {name: quorum}
    spec: {maxUnavailable: 1, selector: {matchLabels: {app: etcd}}}
cases:
- {name: as it is, from: budget, set: {status.currentHealthy: 3}}
- {name: empty spec, from: budget, set: {spec: {}}}
- {name: empty selector, from: budget, set: {spec.selector: {}}}
- {name: any name, from: budget, set: {metadata.name: Not_A_Domain, metadata.finalizers: [plain]}}
- {name: both bounds, from: budget, set: {spec.minAvailable: 101%, spec.maxUnavailable: -1}}
- {name: number in quotes, from: budget, set: {spec.maxUnavailable: "3"}}
- {name: signed percentage, from: budget, set: {spec.maxUnavailable: "-3%"}}
- {name: huge percentage, from: budget, set: {spec.maxUnavailable: "99999999999999999999999%"}}
- {name: eviction policy, from: budget, set: {spec.unhealthyPodEvictionPolicy: AlwaysAllow}}
- {name: unknown eviction policy, from: budget, set: {spec.unhealthyPodEvictionPolicy: Sometimes}}
- {name: bad selector value, from: budget, set: {spec.selector.matchExpressions: [{key: a, operator: In, values: ["b c"]}]}}
- {name: bad selector value stays, from: budget, old: {spec.selector.matchExpressions: [{key: a, operator: In, values: ["b c"]}]}, set: {"spec.selector.matchExpressions[0].values[1]": "d e"}}
- {name: bad selector value arrives, from: budget, old: {}, set: {spec.selector.matchExpressions: [{key: a, operator: In, values: ["b c"]}]}}
- {name: bad selector value joins a bad key, from: budget, old: {spec.selector.matchLabels: {"a b": c}}, set: {spec.selector: {matchExpressions: [{key: a, operator: In, values: ["b c"]}]}}}
- name: selector of the retired version
  from: budget
  set: {spec.selector: {matchExpressions: [{key: pdb.kubernetes.io/deprecated-v1beta1-empty-selector-match, operator: Exists}]}}
- name: selector of the retired version that matches nothing
  from: budget
  set: {spec.selector: {matchExpressions: [{key: pdb.kubernetes.io/deprecated-v1beta1-empty-selector-match, operator: DoesNotExist}]}}
- name: selector of the retired version among others
  from: budget
  set: {spec.selector.matchExpressions: [{key: pdb.kubernetes.io/deprecated-v1beta1-empty-selector-match, operator: Exists}, {key: a, operator: Exists}]}
- {name: spec changes, from: budget, old: {}, set: {spec.selector.matchLabels.app: other, metadata.finalizers: [plain]}}
- {name: annotation changes, from: budget, old: {}, set: {metadata.annotations: {a: b}}}
- {name: status, from: budget, subresource: status, old: {spec.minAvailable: 1}, set: {status.expectedPods: 3, status.observedGeneration: -1, metadata.labels: {a: b}, metadata.finalizers: [plain]}}
- {name: negative counts, from: budget, subresource: status, old: {}, set: {status: {disruptionsAllowed: -1, currentHealthy: -1, desiredHealthy: -1, expectedPods: -1}}}
- name: condition twice
  from: budget
  subresource: status
  old: {}
  set: {status.conditions: {$repeat: [2, [{type: DisruptionAllowed, status: "True", reason: Fine, message: "", lastTransitionTime: "2025-01-01T00:00:00Z"}]]}}
- {name: empty condition, from: budget, subresource: status, old: {}, set: {status.conditions: [{}]}}
- {name: bad status stays, from: budget, subresource: status, old: {status: {conditions: [{type: A}], expectedPods: -1}}, set: {status.currentHealthy: 1}}
- {name: bad status and new spec, from: budget, old: {status: {conditions: [{type: A}], expectedPods: -1}}, set: {spec.maxUnavailable: 2}}
- {name: selector of the retired version arrives, from: budget, settings: [shipped], old: {}, set: {spec.selector: {matchExpressions: [{key: pdb.kubernetes.io/deprecated-v1beta1-empty-selector-match, operator: DoesNotExist}]}}}
- {name: selector of the retired version arrives among others, from: budget, settings: [shipped], old: {}, set: {spec.selector.matchExpressions: [{key: pdb.kubernetes.io/deprecated-v1beta1-empty-selector-match, operator: Near}]}}
- {name: selector of the retired version stays, from: budget, settings: [shipped], old: {spec.selector: {matchExpressions: [{key: pdb.kubernetes.io/deprecated-v1beta1-empty-selector-match, operator: DoesNotExist}]}}, set: {metadata.labels: {a: b}}}
