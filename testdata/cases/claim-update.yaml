# PersistentVolumeClaim: updates of the claim and of its status.
objects:
  pending:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}
  bound:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 4Gi}}, volumeName: disk}
    status: {phase: Bound, capacity: {storage: 2Gi}}
cases:
- {name: binds and gains a class, from: pending, settings: [shipped], old: {}, set: {spec.volumeName: disk, spec.storageClassName: fast}}
- {name: grows while pending, from: pending, settings: [shipped], old: {}, set: {spec.resources.requests.storage: 3Gi}}
- {name: grows, from: bound, settings: [shipped], old: {}, set: {spec.resources.requests.storage: 8Gi}}
- {name: shrinks, from: bound, old: {}, set: {spec.resources.requests.storage: 3Gi}}
- {name: shrinks to capacity, from: bound, settings: [shipped], old: {}, set: {spec.resources.requests.storage: 2Gi}}
- {name: shrinks during recovery, from: bound, settings: [nobeta], old: {status.allocatedResources: {storage: 4Gi}}, set: {spec.resources.requests.storage: 3Gi}}
- {name: shrinks during a resize, from: bound, settings: [nobeta], old: {status.allocatedResourceStatuses: {storage: NodeResizePending}}, set: {spec.resources.requests.storage: 3Gi}}
- {name: request emptied, from: bound, settings: [shipped], old: {}, set: {spec.resources.requests: {}}}
- {name: request removed, from: bound, settings: [shipped], old: {}, set: {spec.resources.requests: null}}
- {name: request supplied, from: bound, settings: [shipped], old: {spec.resources.requests: null}, set: {spec.resources.requests: {storage: 1Gi}}}
- {name: request stays empty, from: bound, settings: [shipped], old: {spec.resources.requests: {}}}
- {name: request stays without a size, from: bound, settings: [shipped], old: {spec.resources.requests: {cpu: "1"}}}
- {name: request stays missing, from: bound, settings: [shipped], old: {spec.resources.requests: null}}
- {name: volume and mode change, from: bound, settings: [shipped], old: {}, set: {spec.volumeName: other, spec.volumeMode: Block}}
- {name: class changes, from: bound, settings: [shipped], old: {spec.storageClassName: ""}, set: {spec.storageClassName: fast}}
- {name: annotation moves to the field, from: bound, settings: [shipped], old: {metadata.annotations: {volume.beta.kubernetes.io/storage-class: fast}}, set: {metadata.annotations: null, spec.storageClassName: fast}}
- {name: annotation stays beside the field, from: bound, settings: [shipped], old: {metadata.annotations: {volume.beta.kubernetes.io/storage-class: fast}}, set: {spec.storageClassName: fast}}
- {name: annotation changes beside the field, from: bound, settings: [shipped], old: {metadata.annotations: {volume.beta.kubernetes.io/storage-class: fast}}, set: {metadata.annotations: {volume.beta.kubernetes.io/storage-class: slow}, spec.storageClassName: fast}}
- {name: field contradicts the annotation, from: bound, settings: [shipped], old: {metadata.annotations: {volume.beta.kubernetes.io/storage-class: fast}}, set: {metadata.annotations: null, spec.storageClassName: slow}}
- {name: empty annotation added, from: bound, settings: [shipped], old: {}, set: {metadata.annotations: {volume.beta.kubernetes.io/storage-class: ""}}}
- {name: attributes class added, from: bound, old: {}, set: {spec.volumeAttributesClassName: gold}}
- {name: attributes class added while pending, from: pending, old: {}, set: {spec.volumeAttributesClassName: gold}}
- {name: attributes class changes, from: bound, old: {spec.volumeAttributesClassName: gold}, set: {spec.volumeAttributesClassName: silver}}
- {name: bad attributes class kept, from: bound, old: {spec.volumeAttributesClassName: Gold}}
- {name: attributes class removed, from: bound, old: {spec.volumeAttributesClassName: gold}, set: {spec.volumeAttributesClassName: null}}
- {name: attributes class emptied, from: bound, old: {spec.volumeAttributesClassName: gold}, set: {spec.volumeAttributesClassName: ""}}
- {name: applied attributes class removed, from: bound, old: {spec.volumeAttributesClassName: gold, status.currentVolumeAttributesClassName: gold}, set: {spec.volumeAttributesClassName: null}}
- {name: applied attributes class emptied, from: bound, old: {spec.volumeAttributesClassName: gold, status.currentVolumeAttributesClassName: gold}, set: {spec.volumeAttributesClassName: ""}}
- {name: empty attributes class removed, from: bound, old: {spec.volumeAttributesClassName: "", status.currentVolumeAttributesClassName: ""}, set: {spec.volumeAttributesClassName: null}}
- {name: attributes class only in the status, from: bound, old: {status.currentVolumeAttributesClassName: gold}, set: {spec.volumeAttributesClassName: ""}}
- {name: bad selector value kept, from: bound, settings: [shipped], old: {spec.selector: {matchExpressions: [{key: a, operator: In, values: ["-"]}]}}}
- {name: bad source group kept, from: bound, old: {spec.dataSource: {apiGroup: A_, kind: Backup, name: a}}}
- {name: source group goes bad, from: bound, old: {spec.dataSourceRef: {apiGroup: a.io, kind: Backup, name: a}}, set: {spec.dataSourceRef.apiGroup: A_}}
- {name: bad source group added, from: bound, old: {}, set: {spec.dataSourceRef: {apiGroup: A_, kind: Backup, name: a}}}
- {name: unknown source added, from: bound, settings: [shipped], old: {}, set: {spec.dataSource: {apiGroup: a.io, kind: Backup, name: a}}}
- {name: source gains a namespace, from: bound, old: {spec.dataSourceRef: {apiGroup: a.io, kind: Backup, name: a}}, set: {spec.dataSourceRef.namespace: other}}
- {name: local source gains a namespace, from: bound, old: {spec.dataSource: {kind: PersistentVolumeClaim, name: a}}, set: {spec.dataSourceRef: {kind: PersistentVolumeClaim, name: a, namespace: other}}}
- name: full status
  from: bound
  subresource: status
  old: {spec.dataSource: {kind: PersistentVolumeClaim, name: a}}
  set:
    spec.volumeName: other
    status.allocatedResources: {storage: 4Gi, example.com/iops: 1500u}
    status.allocatedResourceStatuses: {storage: ControllerResizeInProgress}
    status.currentVolumeAttributesClassName: Gold
    status.modifyVolumeStatus: {status: Whatever}
    status.conditions: [{type: Resizing, status: Maybe}, {type: Resizing, status: ""}]
- {name: status fields kept one by one, from: bound, subresource: status, settings: [nobeta], old: {status.allocatedResources: {storage: 4Gi}, status.currentVolumeAttributesClassName: gold}, set: {status.allocatedResourceStatuses: {storage: NodeResizePending}, status.modifyVolumeStatus: {status: Pending}}}
- {name: other status fields kept one by one, from: bound, subresource: status, settings: [nobeta], old: {status.allocatedResourceStatuses: {storage: NodeResizePending}, status.modifyVolumeStatus: {status: Pending}}, set: {status.allocatedResources: {storage: 4Gi}, status.currentVolumeAttributesClassName: gold}}
- {name: status of a claim with an attributes class, from: bound, subresource: status, settings: [nobeta], old: {spec.volumeAttributesClassName: gold}, set: {status.currentVolumeAttributesClassName: gold, status.modifyVolumeStatus: {status: Pending}}}
- name: bad status
  from: bound
  subresource: status
  old: {spec.accessModes: null}
  set:
    status.capacity: {storage: -1}
    status.allocatedResources: {storage: -1, cpu: -1, "a b": 1}
    status.allocatedResourceStatuses: {kubernetes.io/x: Done}
- {name: health, from: bound, subresource: status, releases: ["1.37"], set: {status.healthStatus: {healthConditions: [{status: Degraded, reason: Slow}, {status: Degraded, reason: Hot}]}}}
- {name: bad health, from: bound, subresource: status, releases: ["1.37"], settings: [all], set: {status.healthStatus: {healthConditions: [{}, {status: Odd, reason: "a b"}, {status: Degraded, reason: {$repeat: [257, a]}, message: {$repeat: [1025, a]}}]}}}
- {name: repeated health, from: bound, subresource: status, releases: ["1.37"], settings: [all], set: {status.healthStatus: {healthConditions: {$repeat: [2, [{status: Degraded, reason: Slow}]]}}}}
- {name: too much health, from: bound, subresource: status, releases: ["1.37"], settings: [all], set: {status.healthStatus: {healthConditions: {$repeat: [17, [{status: Odd, reason: R$i}]]}}}}
- {name: bad health kept, from: bound, subresource: status, releases: ["1.37"], old: {status.healthStatus: {healthConditions: [{status: Odd}]}}}
- {name: too much health kept, from: bound, subresource: status, releases: ["1.37"], old: {status.healthStatus: {healthConditions: {$repeat: [17, [{status: Degraded, reason: R$i}]]}}}}
- {name: repeated health kept, from: bound, subresource: status, releases: ["1.37"], settings: [all], old: {status.healthStatus: {healthConditions: {$repeat: [2, [{status: Degraded, reason: Slow}]]}}}, set: {status.phase: Lost}}
- {name: repeated health in a changed list, from: bound, subresource: status, releases: ["1.37"], settings: [all], old: {status.healthStatus: {healthConditions: {$repeat: [2, [{status: Degraded, reason: Slow}]]}}}, set: {"status.healthStatus.healthConditions[2]": {status: Degraded, reason: Hot}}}
- {name: too much health in a changed list, from: bound, subresource: status, releases: ["1.37"], settings: [all], old: {status.healthStatus: {healthConditions: {$repeat: [17, [{status: Degraded, reason: R$i}]]}}}, set: {"status.healthStatus.healthConditions[2].reason": Hot}}
- {name: bad health in a changed list, from: bound, subresource: status, releases: ["1.37"], settings: [all], old: {status.healthStatus: {healthConditions: {$repeat: [1, [{status: Odd, reason: Slow}]]}}}, set: {"status.healthStatus.healthConditions[1]": {status: Degraded, reason: Hot}}}
- {name: bad health with another message, from: bound, subresource: status, releases: ["1.37"], settings: [all], old: {status.healthStatus: {healthConditions: {$repeat: [1, [{status: Odd, reason: Slow}]]}}}, set: {"status.healthStatus.healthConditions[0].message": slower}}
- {name: bad health on update, from: bound, releases: ["1.37"], old: {status.healthStatus: {healthConditions: [{status: Odd}]}}}
- {name: bad health reason kept, from: bound, subresource: status, releases: ["1.37"], settings: [all], old: {status.healthStatus: {healthConditions: [{status: Degraded, reason: "a b"}]}}}
- {name: bad selector value beside a bad operator, from: bound, settings: [shipped], old: {spec.selector: {matchExpressions: [{key: a, operator: Is, values: [b]}]}}, set: {"spec.selector.matchExpressions[0]": {key: a, operator: In, values: ["-"]}}}
- {name: fraction kept, from: bound, settings: [shipped], old: {spec.resources.requests.storage: 1500m}}
