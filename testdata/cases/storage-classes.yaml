# StorageClass, VolumeAttributesClass and CSIStorageCapacity.
objects:
  fast:
    apiVersion: storage.k8s.io/v1
    kind: StorageClass
    metadata: {name: fast}
    provisioner: Example.com/Disk
  gold:
    apiVersion: storage.k8s.io/v1
    kind: VolumeAttributesClass
    metadata: {name: gold}
    driverName: disk.example.com
    parameters: {iops: "3000"}
  room:
    apiVersion: storage.k8s.io/v1
    kind: CSIStorageCapacity
    metadata: {name: room}
    storageClassName: fast
cases:
- {name: class, from: fast, settings: &shipped [shipped], set: {reclaimPolicy: ""}}
- {name: bad class, from: fast, set: {provisioner: "", reclaimPolicy: Recycle, volumeBindingMode: "", parameters: {"": x}, metadata.finalizers: [cleanup]}}
- {name: bad provisioner, from: fast, settings: *shipped, set: {provisioner: a/b/c}}
- {name: many parameters, from: fast, settings: *shipped, set: {parameters: {$repeat: [513, {p$i: x}]}}}
- {name: large parameters, from: fast, settings: *shipped, releases: ["1.31", "1.37"], set: {parameters: {a: {$repeat: [262144, x]}}}}
- name: topologies
  from: fast
  settings: *shipped
  set:
    allowedTopologies:
    - matchLabelExpressions: [{key: zone, values: [a, "-"]}, {key: failure-domain.beta.kubernetes.io/region, values: [r]}]
    - matchLabelExpressions: [{key: zone, values: [a]}]
    - {}
- name: bad topologies
  from: fast
  settings: *shipped
  set:
    allowedTopologies:
    - matchLabelExpressions: [{key: zone, values: [a, b]}, {key: rack, values: [r]}]
    - matchLabelExpressions: [{key: rack, values: [r, r]}, {key: zone, values: [b, a]}]
    - matchLabelExpressions: [{key: "a b"}, {key: rack, values: [q]}, {key: rack, values: [r]}]
    - matchLabelExpressions: [{key: "a b"}, {key: rack, values: [r]}]
    - {}
    - {}
- {name: class changes, from: fast, old: {}, set: {provisioner: other, parameters: {a: b}, reclaimPolicy: Retain, volumeBindingMode: WaitForFirstConsumer}}
- {name: class loses its provisioner, from: fast, old: {}, set: {provisioner: ""}}
- {name: class gains empty parameters, from: fast, old: {}, set: {parameters: {}, allowVolumeExpansion: true, mountOptions: [ro]}}
- {name: bad class kept, from: fast, old: {provisioner: ""}}
- {name: attributes, from: gold}
- {name: beta attributes, from: gold, settings: &all [all], set: {apiVersion: storage.k8s.io/v1beta1}}
- {name: alpha attributes, from: gold, settings: *all, set: {apiVersion: storage.k8s.io/v1alpha1}}
- {name: bad attributes, from: gold, settings: *all, set: {apiVersion: storage.k8s.io/v1beta1, driverName: "", parameters: null, metadata.finalizers: [cleanup]}}
- {name: attributes with empty parts, from: gold, settings: *all, set: {driverName: Example.com/Disk, parameters: {"": a}}}
- {name: attributes with an empty value, from: gold, settings: *all, set: {parameters: {a: ""}}}
- {name: attributes change, from: gold, settings: *all, releases: ["1.34", "1.35", "1.36", "1.37"], old: {}, set: {driverName: other, parameters.iops: "1"}}
- {name: capacity, from: room, settings: *shipped, set: {capacity: 100u, maximumVolumeSize: -1, nodeTopology: {matchLabels: {beta.kubernetes.io/arch: arm}, matchExpressions: [{key: beta.kubernetes.io/os, operator: Exists}]}}}
- {name: bad capacity, from: room, settings: *shipped, set: {capacity: -1, storageClassName: "", nodeTopology: {matchExpressions: [{key: a, operator: In, values: ["-"]}]}}}
- {name: capacity moves, from: room, settings: *shipped, old: {}, set: {capacity: 1Gi, storageClassName: slow, nodeTopology: {}}}
- {name: bad topology value kept, from: room, settings: *shipped, old: {nodeTopology: {matchExpressions: [{key: a, operator: In, values: ["-"]}]}}}
- {name: bad capacity kept, from: room, settings: *shipped, old: {capacity: -1, storageClassName: A, metadata.finalizers: [cleanup]}}
- {name: attributes gain empty parameters, from: gold, settings: *all, releases: ["1.37"], old: {parameters: null}, set: {parameters: {}}}
- {name: many attributes, from: gold, settings: *all, releases: ["1.37"], set: {parameters: {$repeat: [513, {p$i: x}]}}}
- {name: capacity gains empty labels, from: room, settings: *shipped, old: {nodeTopology: {}}, set: {nodeTopology.matchLabels: {}}}
- {name: class keeps empty parameters, from: fast, settings: *shipped, old: {parameters: {}}}
- {name: class changes without declarative rules, from: fast, releases: ["1.36", "1.37"], gates: DeclarativeValidationBeta=false, old: {}, set: {provisioner: "", parameters: {a: b}}}
- {name: class loses empty parameters, from: fast, settings: *shipped, old: {parameters: {}}, set: {parameters: null}}
- {name: patch over empty parameters, from: fast, old: {parameters: {}}, patch: merge, set: {metadata.labels.tier: a}, releases: ["1.34"], settings: [shipped]}
