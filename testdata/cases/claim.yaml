# PersistentVolumeClaim: its spec, on create.
objects:
  claim:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 2Gi}}}
cases:
- {name: plain, from: claim, set: {status: {phase: Bound}}}
- {name: empty, from: claim, settings: [shipped], set: {spec: {}, metadata.name: Data}}
- {name: claims among resources, from: claim, settings: [shipped], set: {spec.resources.claims: [{name: gpu}]}}
- {name: single pod with another mode, from: claim, settings: [shipped], set: {spec.accessModes: [ReadWriteOncePod, ReadOnlyMany]}}
- {name: single pod twice and an unknown mode, from: claim, settings: [shipped], set: {spec.accessModes: [ReadWriteOncePod, ReadWriteOncePod, Write]}}
- name: bad values
  from: claim
  set:
    spec.resources.requests.storage: 0
    spec.storageClassName: Fast
    spec.volumeAttributesClassName: Gold
    spec.volumeMode: Raw
    spec.selector: {matchExpressions: [{key: tier, operator: In, values: ["-"]}, {key: zone}]}
- {name: empty classes, from: claim, set: {spec.storageClassName: "", spec.volumeAttributesClassName: "", spec.volumeName: Any_Name}}
- {name: fractions, from: claim, settings: [shipped], set: {spec.resources: {requests: {storage: 100m, cpu: -100u}, limits: {storage: 1.1Ki}}}}
- {name: huge, from: claim, settings: [shipped], set: {spec.resources.requests.storage: 7Ei}}
- {name: class annotation, from: claim, settings: [shipped], set: {metadata.annotations: {volume.beta.kubernetes.io/storage-class: fast}}}
- {name: clone, from: claim, set: {spec.dataSource: {kind: PersistentVolumeClaim, name: origin}}}
- {name: snapshot, from: claim, set: {spec.dataSource: {apiGroup: snapshot.storage.k8s.io, kind: VolumeSnapshot, name: nightly}}}
- {name: unknown source, from: claim, set: {spec.dataSource: {apiGroup: example.com, kind: Backup, name: nightly}}}
- {name: populator, from: claim, set: {spec.dataSourceRef: {apiGroup: example.com, kind: Backup, name: nightly, namespace: ""}}}
- {name: bad sources, from: claim, set: {spec.dataSource: {apiGroup: A_, kind: "", name: ""}, spec.dataSourceRef: {apiGroup: "", kind: Secret, name: a}}}
- {name: bad group, from: claim, set: {spec.dataSourceRef: {apiGroup: A_, kind: Backup, name: a}}}
- {name: empty and absent group, from: claim, set: {spec.dataSource: {apiGroup: "", kind: PersistentVolumeClaim, name: a}, spec.dataSourceRef: {kind: PersistentVolumeClaim, name: a}}}
- {name: other namespace, from: claim, set: {spec.dataSourceRef: {kind: PersistentVolumeClaim, name: a, namespace: other}}}
- {name: other namespace and a local source, from: claim, set: {spec.dataSource: {kind: PersistentVolumeClaim, name: a}, spec.dataSourceRef: {kind: PersistentVolumeClaim, name: a, namespace: B}}}
- {name: other namespace without populators, from: claim, releases: ["1.32"], gates: "AnyVolumeDataSource=false,CrossNamespaceVolumeDataSource=true", set: {spec.dataSourceRef: {kind: PersistentVolumeClaim, name: a, namespace: other}}}
