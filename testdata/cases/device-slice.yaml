objects:
  slice:
    apiVersion: resource.k8s.io/v1
    kind: ResourceSlice
    metadata: {name: worker-2-fpga}
    spec:
      driver: fpga.example.org
      pool: {name: worker-2, generation: 3, resourceSliceCount: 1}
      nodeName: worker-2
      devices:
      - name: card-0
        attributes: {model: {string: k7}, slots: {int: 4}, example.org/bitstream: {version: 2.0.1-rc.1+b5}}
        capacity: {memory: {value: 16Gi}}
cases:
- {name: as it is, from: slice}
- {name: driver in upper case, from: slice, releases: &v1 ["1.34", "1.35", "1.36", "1.37"], settings: [shipped], set: {spec.driver: FPGA.example.org}}
- {name: empty, from: slice, releases: *v1, settings: [shipped], set: {spec: {pool: {generation: -1}}}}
- {name: moves, from: slice, releases: *v1, settings: [shipped], old: {}, set: {spec.driver: other.example.org, spec.pool.name: other, spec.nodeName: other}}
- name: several ways to nodes
  from: slice
  releases: *v1
  settings: [all]
  set: {spec.allNodes: false, spec.nodeSelector: {nodeSelectorTerms: [{}, {}]}, "spec.devices[0].allNodes": true}
- name: nodes by device
  from: slice
  releases: *v1
  settings: [shipped, all]
  set:
    spec.nodeName: null
    spec.perDeviceNodeSelection: true
    spec.devices: [{name: a, nodeName: worker-2}, {name: b}, {name: c, nodeName: Worker, allNodes: true}, {name: c, nodeName: "", nodeSelector: {}}]
- name: bad attributes
  from: slice
  releases: *v1
  settings: [shipped, all]
  set: &badAttributes
    spec.devices[0].attributes:
      none: {}
      two: {int: 1, bool: true}
      long: {string: {$repeat: [65, x]}}
      short: {version: "1.2"}
      zero: {version: 1.2.3-01}
      with-dash: {int: 1}
      /nameless: {int: 1}
      a.very.long.domain.that.goes.on.for.more.than.sixty-three.bytes.example.org/and_a_name_of_more_than_32_bytes_too: {int: 1}
    spec.devices[0].capacity.with-dash: {value: "1"}
    spec.devices[1]: {name: Card, attributes: {$repeat: [33, {a$i: {bool: true}}]}}
- {name: bad attributes stay, from: slice, releases: *v1, settings: [all], old: *badAttributes, set: {spec.pool.generation: 4}}
- {name: list attributes, from: slice, releases: &lists ["1.36", "1.37"], set: {"spec.devices[0].attributes.modes": {strings: [fast, cool]}}}
- name: bad list attributes
  from: slice
  releases: *lists
  settings: [all]
  set:
    spec.devices[0].attributes:
      empty: {bools: []}
      mixed: {int: 1, ints: []}
      many: {ints: {$repeat: [49, [1]]}}
      texts: {strings: [{$repeat: [65, x]}]}
      versions: {versions: [v1.0.0]}
- {name: too many devices, from: slice, releases: *v1, settings: [shipped], set: {spec.devices: {$repeat: [129, [{name: card-$i}]]}}}
- name: too many tainted devices
  from: slice
  releases: *v1
  settings: [all]
  set: {spec.devices: {$repeat: [65, [{name: card-$i, taints: [{key: worn, effect: NoSchedule}]}]]}}
- name: too many devices, one of them bad
  from: slice
  releases: ["1.37"]
  settings: [shipped]
  set: {spec.devices: {$repeat: [129, [{name: card-$i}]]}, "spec.devices[0].attributes": {none: {}}}

- {name: tainted, from: slice, releases: *v1, set: &tainted {"spec.devices[0].taints": [{key: worn, effect: NoSchedule}]}}
- {name: tainted on update, from: slice, releases: *v1, settings: [shipped], old: {}, set: *tainted}
- name: bad taints
  from: slice
  releases: *v1
  settings: [all]
  set: &badTaints
    spec.devices[0].taints:
    - {key: "?", value: "?", timeAdded: &time "2025-03-01T10:00:00Z"}
    - {key: worn, effect: None, timeAdded: *time}
    - {key: worn, effect: Melt, timeAdded: *time}
- {name: bad taints stay, from: slice, releases: *v1, settings: [shipped, all], old: *badTaints, set: {spec.pool.generation: 4}}
- {name: bad taints stay beside a new device, from: slice, releases: *v1, settings: [shipped, all], old: *badTaints, set: {"spec.devices[1]": {name: card-1}}}
- name: binding
  from: slice
  releases: *v1
  set: {"spec.devices[0].bindsToNode": true, "spec.devices[0].bindingConditions": [Attached], "spec.devices[0].bindingFailureConditions": [Failed]}
- {name: skipped operations, from: slice, releases: &newest ["1.37"], set: {spec.skipNodeOperations: [NodePrepareResources, "*"]}}
- {name: bad skipped operations, from: slice, releases: *newest, settings: [all], set: {spec.skipNodeOperations: [NodePrepareResources, NodePrepareResources, NodeReboot]}}
- name: node resources
  from: slice
  releases: *newest
  set:
    spec.devices[0].nodeAllocatableResources:
      memory: {mapping: {capacityKey: memory, capacityMultiplier: "1"}}
      hugepages-2Mi: {mapping: {deviceMultiplier: 2Mi}, overhead: {perPod: "0"}}
- name: bad node resources
  from: slice
  releases: *newest
  settings: [all]
  set:
    spec.devices[0].nodeAllocatableResources:
      pods: {}
      cpu: {mapping: {capacityKey: cores, deviceMultiplier: "0"}, overhead: {}}
      memory: {mapping: {capacityMultiplier: "-1"}, overhead: {perPod: "-1", perContainer: "-1"}}
      hugepages-1Gi: {mapping: {capacityKey: "", capacityMultiplier: "1"}}
