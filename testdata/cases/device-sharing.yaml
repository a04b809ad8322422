objects:
  slice:
    apiVersion: resource.k8s.io/v1
    kind: ResourceSlice
    metadata: {name: switch-1}
    spec:
      driver: switch.example.org
      pool: {name: switch-1, generation: 1, resourceSliceCount: 2}
      allNodes: true
      devices: [{name: port-0}]
cases:
- {name: counters, from: slice, releases: &v1 ["1.34", "1.35", "1.36", "1.37"], set: {spec.devices: null, spec.sharedCounters: &lanes [{name: asic, counters: {lanes: {value: "8"}}}]}}
- name: counters beside devices
  from: slice
  releases: *v1
  settings: [all]
  set: {spec.sharedCounters: *lanes, "spec.devices[0].consumesCounters": &uses [{counterSet: asic, counters: {lanes: {value: "2"}}}]}
- name: bad counters
  from: slice
  releases: *v1
  settings: [all]
  set:
    spec.devices: null
    spec.sharedCounters: [{}, {name: Asic, counters: {Lanes: {value: "1"}}}, {name: Asic, counters: {$repeat: [33, {c$i: {value: "1"}}]}}]
- name: bad consumption
  from: slice
  releases: *v1
  settings: [all]
  set:
    spec.sharedCounters: *lanes
    spec.devices:
    - {name: a, consumesCounters: [{}, {counterSet: asic, counters: {Volts: {value: "1"}}}]}
    - {name: b, consumesCounters: [{counterSet: psu, counters: {$repeat: [33, {c$i: {value: "1"}}]}}, {counterSet: psu}]}
    - {name: c, consumesCounters: {$repeat: [3, [{counterSet: s$i, counters: {c: {value: "1"}}}]]}}
- name: too much consumption
  from: slice
  releases: ["1.34"]
  settings: [all]
  set:
    spec.sharedCounters: [{name: asic, counters: &many {$repeat: [32, {c$i: {value: "1"}}]}}]
    spec.devices: {$repeat: [33, [{name: port-$i, consumesCounters: [{counterSet: asic, counters: *many}]}]]}
- name: compatibility groups
  from: slice
  releases: &newest ["1.37"]
  settings: [shipped, all]
  set:
    spec.devices[0].consumesCounters:
    - {counterSet: asic, counters: {lanes: {value: "2"}}, compatibilityGroups: [Fast, Fast]}
    - {counterSet: psu, counters: {watts: {value: "2"}}, compatibilityGroups: [a, b, c]}

- name: partition type
  from: slice
  releases: *newest
  set: &partitioned
    spec.partitionTypeAttribute: switch.example.org/width
    spec.devices[0]: {name: port-0, attributes: {width: {string: half}, height: {string: full}}, consumesCounters: *uses}
- {name: partition type changes, from: slice, releases: *newest, settings: [shipped, all], old: *partitioned, set: {spec.partitionTypeAttribute: switch.example.org/height}}
- {name: partition type without partitions, from: slice, releases: *newest, settings: [all], set: {spec.partitionTypeAttribute: width}}
- name: partitions without their type
  from: slice
  releases: *newest
  settings: [all]
  set:
    spec.partitionTypeAttribute: switch.example.org/width
    spec.devices: [{name: a, consumesCounters: *uses}, {name: b, attributes: {width: {int: 2}}, consumesCounters: *uses}, {name: c}]

- name: policies
  from: slice
  releases: *v1
  set:
    spec.devices[0].allowMultipleAllocations: true
    spec.devices[0].capacity:
      bandwidth: {value: 10G, requestPolicy: {default: 1G, validRange: {min: 1G, max: 5G, step: 500M}}}
      queues: {value: "8", requestPolicy: {default: "2", validValues: ["1", "2", "4"]}}
      vlans: {value: "8", requestPolicy: {}}
- name: policy of an unshared device
  from: slice
  releases: *v1
  settings: [all]
  set: &unshared {"spec.devices[0].capacity": {queues: {value: "8", requestPolicy: {default: "2"}}}}
- {name: bad policy stays, from: slice, releases: *v1, settings: [all], old: *unshared, set: {spec.pool.generation: 2}}
- name: bad policies
  from: slice
  releases: *v1
  settings: [all]
  set:
    spec.devices[0].allowMultipleAllocations: true
    spec.devices[0].capacity:
      both: {value: "8", requestPolicy: {default: "1", validValues: ["1"], validRange: {min: "1"}}}
      noDefault: {value: "8", requestPolicy: {validValues: ["1"]}}
      values: {value: "8", requestPolicy: {default: "3", validValues: ["2", "1", "1", "9"]}}
      many: {value: "80", requestPolicy: {default: "10", validValues: {$repeat: [11, [$i0]]}}}
      noMin: {value: "8", requestPolicy: {default: "1", validRange: {}}}
      low: {value: "8", requestPolicy: {default: "1", validRange: {min: "2", max: "9"}}}
      high: {value: "8", requestPolicy: {default: "5", validRange: {min: "4", max: "3"}}}
      offStep: {value: "8", requestPolicy: {default: "2", validRange: {min: "1", step: "2"}}}
      longStep: {value: "8", requestPolicy: {default: "1", validRange: {min: "1", step: "8"}}}
      backwards: {value: "8", requestPolicy: {default: "1", validRange: {min: "1", step: "-1"}}}
- name: negative ranges
  from: slice
  releases: *v1
  settings: [all]
  set:
    spec.devices[0].allowMultipleAllocations: true
    spec.devices[0].capacity:
      default: {value: "8", requestPolicy: {default: "-1", validRange: {min: "0", max: "4", step: "2"}}}
      min: {value: "8", requestPolicy: {default: "2", validRange: {min: "-1", max: "4", step: "2"}}}
      max: {value: "8", requestPolicy: {default: "2", validRange: {min: "0", max: "-1", step: "2"}}}
      all: {value: "8", requestPolicy: {default: "-1", validRange: {min: "-3", max: "-1", step: "2"}}}
      longStep: {value: "8", requestPolicy: {default: "0", validRange: {min: "-1", step: "10"}}}
      noStep: {value: "8", requestPolicy: {default: "-1", validRange: {min: "-3", max: "-1"}}}
      backwards: {value: "8", requestPolicy: {default: "1", validRange: {min: "-1", step: "-2"}}}
      fraction: {value: "8", requestPolicy: {default: "0", validRange: {min: -500m, step: 500m}}}
      listed: {value: "8", requestPolicy: {default: "-1", validValues: ["-1", "1"]}}
- name: fractions
  from: slice
  releases: ["1.36", "1.37"]
  settings: [shipped, all]
  set:
    spec.devices[0].allowMultipleAllocations: true
    spec.devices[0].capacity:
      listed: {value: "1", requestPolicy: {default: 250m, validValues: [250m, 500m]}}
      offStep: {value: "1", requestPolicy: {default: 250m, validRange: {min: 100m, step: 100m}}}
      tiny: {value: 9E, requestPolicy: {default: 1u, validRange: {min: 1u, max: 9E}}}
