# CSIDriver, CSINode and VolumeAttachment.
objects:
  driver:
    apiVersion: storage.k8s.io/v1
    kind: CSIDriver
    metadata: {name: disk.example.com}
    spec: {}
  node:
    apiVersion: storage.k8s.io/v1
    kind: CSINode
    metadata: {name: node-1}
    spec: {drivers: [{name: disk.example.com, nodeID: n1, topologyKeys: [example.com/zone], allocatable: {count: 8}}]}
  attachment:
    apiVersion: storage.k8s.io/v1
    kind: VolumeAttachment
    metadata: {name: disk-on-node}
    spec: {attacher: Disk.example.com, nodeName: node-1, source: {persistentVolumeName: disk}}
cases:
- {name: driver, from: driver}
- {name: full driver, from: driver, set: {spec: {seLinuxMount: true, tokenRequests: [{audience: ""}, {audience: a, expirationSeconds: 600}], volumeLifecycleModes: [Ephemeral, Ephemeral]}}}
- {name: long driver name, from: driver, settings: &shipped [shipped], set: {metadata.name: {$repeat: [64, a]}}}
- {name: upper-case driver name, from: driver, settings: *shipped, set: {metadata.name: Disk, metadata.finalizers: [cleanup]}}
- {name: bad driver, from: driver, settings: *shipped, set: {spec: {fsGroupPolicy: "", volumeLifecycleModes: [Brief], tokenRequests: [{audience: a, expirationSeconds: 4294967297}, {audience: a, expirationSeconds: 1}]}}}
- {name: short update period, from: driver, set: {spec.nodeAllocatableUpdatePeriodSeconds: 9}}
- {name: tokens in secrets, from: driver, releases: ["1.35", "1.36", "1.37"], set: {spec: {serviceAccountTokenInSecrets: false, tokenRequests: [{audience: a}]}}}
- {name: required on the node, from: driver, releases: ["1.36", "1.37"], set: {spec.preventPodSchedulingIfMissing: true}}
- {name: tokens in secrets without tokens, from: driver, releases: ["1.35", "1.36", "1.37"], set: {spec.serviceAccountTokenInSecrets: false}}
- {name: driver changes, from: driver, old: {metadata.generation: 3}, set: {spec.podInfoOnMount: true, spec.tokenRequests: [{audience: a}]}}
- {name: driver keeps its tokens, from: driver, old: {spec.tokenRequests: [{audience: a}]}, set: {metadata.labels: {a: b}}}
- {name: driver with tokens changes, from: driver, old: {spec.tokenRequests: [{audience: a}]}, set: {spec.podInfoOnMount: true}}
- {name: driver changes too much, from: driver, old: {}, set: {spec.attachRequired: false, spec.volumeLifecycleModes: [Ephemeral]}}
- {name: driver drops gated fields, from: driver, old: {spec.seLinuxMount: true}, set: {spec.seLinuxMount: null}}
- {name: bad driver kept, from: driver, settings: *shipped, old: {spec.fsGroupPolicy: Odd, metadata.finalizers: [cleanup]}}
- {name: node, from: node, settings: *shipped}
- name: bad node
  from: node
  settings: *shipped
  set:
    spec.drivers:
    - {name: a, nodeID: {$repeat: [257, i]}, topologyKeys: ["", a, a]}
    - {name: a, nodeID: "", allocatable: {count: -1}}
    - {name: "", nodeID: {$repeat: [256, i]}, topologyKeys: [A.io/b]}
    - {name: A, nodeID: {$repeat: [193, i]}}
- {name: node drivers come and go, from: node, settings: *shipped, old: {}, set: {"spec.drivers[0].name": other}}
- {name: node id changes, from: node, old: {}, set: {"spec.drivers[0].nodeID": n2}}
- {name: node count changes, from: node, old: {}, set: {"spec.drivers[0].allocatable.count": 4}}
- {name: node count added, from: node, old: {"spec.drivers[0].allocatable": null}, set: {"spec.drivers[0].allocatable": {count: 4}}}
- {name: health on create, from: node, releases: &new ["1.37"], set: {status.storageHealth: [{name: a}]}}
- {name: health, from: node, releases: *new, subresource: status, set: {metadata.labels: {a: b}, status.storageHealth: [{name: other, healthConditions: {$repeat: [2, [{status: StorageDegraded, reason: Slow, accessMode: ReadWriteOnce, volumeMode: Block}]]}}]}}
- name: bad health
  from: node
  releases: *new
  settings: &all [all]
  subresource: status
  set:
    status.storageHealth:
    - {name: "", healthConditions: [{}, {status: Odd, reason: "a b", accessMode: Odd, volumeMode: Odd}]}
    - {name: a_b, healthConditions: [{status: StorageUnreachable, reason: {$repeat: [257, a]}, message: {$repeat: [1025, a]}}]}
    - {name: a_b, healthConditions: {$repeat: [17, [{status: Odd, reason: R$i}]]}}
- {name: bad health kept, from: node, releases: *new, old: {status.storageHealth: [{name: a_b}]}}
- {name: status of a bad node, from: node, releases: *new, subresource: status, old: {"spec.drivers[0].nodeID": "", metadata.finalizers: [cleanup], status.storageHealth: [{name: a_b}]}}
- {name: attachment, from: attachment, settings: *shipped, set: {status.attached: true}}
- {name: empty attachment, from: attachment, set: {spec: {attacher: "", nodeName: "", source: {}}}}
- {name: bad attachment, from: attachment, set: {spec: {attacher: a_b, nodeName: A, source: {persistentVolumeName: ""}}}}
- {name: long attacher, from: attachment, set: {spec.attacher: {$repeat: [64, a]}, spec.source.persistentVolumeName: A}}
- {name: attacher that is ASCII only in lower case, from: attachment, set: {spec.attacher: "\u0130"}}
- {name: attacher with a Kelvin sign, from: attachment, set: {spec.attacher: "\u212A"}}
- {name: attacher with a long s, from: attachment, set: {spec.attacher: "\u017F"}}
- {name: odd attacher kept, from: attachment, old: {spec.attacher: "\u0130"}}
- {name: bad attachment kept, from: attachment, old: {spec.attacher: a_b, spec.source.persistentVolumeName: A, metadata.finalizers: [cleanup]}}
- {name: attachment changes, from: attachment, old: {}, set: {spec.attacher: a_b}}
- {name: two sources, from: attachment, settings: *shipped, set: {spec.source.inlineVolumeSpec: {}}}
- {name: inline volume, from: attachment, set: {spec.source: {inlineVolumeSpec: {accessModes: [ReadWriteOnce], csi: {driver: d, volumeHandle: h}, volumeAttributesClassName: gold}}}}
- {name: bad inline volume, from: attachment, set: {spec.source: {inlineVolumeSpec: {claimRef: {}, capacity: {storage: 0}, persistentVolumeReclaimPolicy: Delete, nodeAffinity: {}, storageClassName: A, volumeMode: Block, local: {path: /a}, volumeAttributesClassName: Gold}}}}
- {name: attached, from: attachment, subresource: status, set: {metadata.labels: {a: b}, status: {attached: true, attachmentMetadata: {"": ""}}}}
- {name: long errors, from: attachment, settings: *shipped, subresource: status, set: {status: {attached: false, attachError: {message: {$repeat: [1025, a]}}, detachError: {message: {$repeat: [1024, a]}}, attachmentMetadata: {a: {$repeat: [262144, a]}}}}}
- {name: error code, from: attachment, subresource: status, set: {status: {attached: false, detachError: {errorCode: -1}}}}
- {name: error code kept, from: attachment, subresource: status, releases: ["1.33", "1.34", "1.35"], old: {status: {attached: false, attachError: {errorCode: 1}}}, set: {status.detachError: {errorCode: 2}}}
- {name: bad status kept, from: attachment, settings: *shipped, old: {status: {attached: false, attachError: {message: {$repeat: [1025, a]}}}}}
- {name: status of a bad attachment, from: attachment, settings: *shipped, subresource: status, old: {spec.nodeName: A, spec.attacher: a_b, metadata.finalizers: [cleanup]}}
- {name: node gains empty keys, from: node, settings: *shipped, old: {"spec.drivers[0].topologyKeys": null}, set: {"spec.drivers[0].topologyKeys": []}}
- {name: node with a driver twice kept, from: node, settings: *shipped, old: {"spec.drivers[1]": {name: disk.example.com, nodeID: n2}}}
- {name: driver gains gated fields, from: driver, releases: ["1.36", "1.37"], old: {spec.preventPodSchedulingIfMissing: true}, set: {spec.preventPodSchedulingIfMissing: false}}
