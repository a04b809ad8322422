objects:
  rule:
    apiVersion: resource.k8s.io/v1alpha3
    kind: DeviceTaintRule
    metadata: {name: recall}
    spec:
      deviceSelector: {driver: gpu.example.org, pool: rack-4/top, device: gpu-1}
      taint: {key: example.org/recall, effect: NoSchedule, timeAdded: "2025-03-01T10:00:00Z"}
  summary:
    apiVersion: resource.k8s.io/v1alpha3
    kind: ResourcePoolStatusRequest
    metadata: {name: stock}
    spec: {driver: gpu.example.org}
cases:
- {name: rule, from: rule, settings: [all], set: {spec.taint.timeAdded: null}}
- {name: rule in v1beta2, from: rule, releases: &recent ["1.36", "1.37"], settings: [all], set: {apiVersion: resource.k8s.io/v1beta2}}
- {name: rule in v1, from: rule, releases: *recent, set: {apiVersion: resource.k8s.io/v1}}
- name: bad rule
  from: rule
  releases: &rules ["1.33", "1.34", "1.35", "1.36", "1.37"]
  settings: [all]
  set: {spec: {deviceSelector: {driver: "", pool: Rack, device: gpu.1}, taint: {value: "?"}}}
- {name: effect changes, from: rule, releases: *rules, settings: [all], old: {}, set: {spec.taint.effect: NoExecute}}
- {name: unknown effect stays, from: rule, releases: *rules, settings: [all], old: {spec.taint.effect: Melt}, set: {spec.taint.value: batch-7}}
- name: rule status
  from: rule
  releases: *rules
  settings: [all]
  subresource: status
  old: {}
  set: {status.conditions: [&done {type: Complete, status: "True", reason: Done, message: "", lastTransitionTime: "2025-03-01T11:00:00Z"}]}
- {name: bad rule status, from: rule, releases: *recent, settings: [all], subresource: status, old: {}, set: {status.conditions: {$repeat: [9, [*done]]}}}

- {name: summary, from: summary, releases: *recent, settings: [all], set: {spec.poolName: rack-4/top, status: {poolCount: 1}}}
- {name: bad summary, from: summary, releases: *recent, settings: [all], set: {spec: {poolName: "", limit: 1001}}}
- {name: bad partition attribute, from: summary, releases: ["1.37"], settings: [all], set: {spec.defaultPartitionTypeAttribute: Example.org/size}}
- {name: summary changes, from: summary, releases: *recent, settings: [all], old: {}, set: {spec.limit: 0}}
- name: answered
  from: summary
  releases: *recent
  settings: [all]
  subresource: status
  old: {}
  set: &answer {status: {poolCount: 1, conditions: [*done], pools: [{driver: gpu.example.org, poolName: rack-4, generation: 2, totalDevices: 8}]}}
- {name: answered twice, from: summary, releases: *recent, settings: [all], subresource: status, old: *answer, set: {status.poolCount: 2}}
- name: bad answer
  from: summary
  releases: *recent
  settings: [all]
  subresource: status
  old: {}
  set:
    status.conditions: [*done, *done]
    status.pools:
    - {}
    - {driver: "?", poolName: Rack, generation: -1, resourceSliceCount: 0, availableDevices: -1, nodeName: Worker, validationError: {$repeat: [257, x]}}
- name: bad details
  from: summary
  releases: ["1.37"]
  settings: [all]
  subresource: status
  old: {}
  set:
    status.poolCount: 1
    status.pools:
    - driver: gpu.example.org
      poolName: rack-4
      generation: 1
      partitionSummary: [{}, {attribute: a/b, type: half, total: -1, allocatable: 0}, {attribute: a/b, type: half, total: 1, allocatable: 0}]
      shareableSummary: {fullyAvailableDevices: -1, capacity: [{}]}
