# PersistentVolume: all but its source.
objects:
  disk:
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: disk}
    spec: {accessModes: [ReadWriteOnce], capacity: {storage: 2Gi}, csi: {driver: disk.example.com, volumeHandle: h}}
  zonal:
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: disk}
    spec:
      accessModes: [ReadWriteOnce]
      capacity: {storage: 2Gi}
      local: {path: /mnt/disk}
      nodeAffinity:
        required:
          nodeSelectorTerms:
          - matchExpressions: [{key: failure-domain.beta.kubernetes.io/zone, operator: In, values: [a]}, {key: beta.kubernetes.io/os, operator: Exists}]
cases:
- {name: plain, from: disk, set: {status: {phase: Bound, lastPhaseTransitionTime: "2020-01-01T00:00:00Z"}, spec.volumeAttributesClassName: gold}}
- {name: bad values, from: disk, set: {spec.accessModes: [ReadWriteOncePod, ReadWriteMany], spec.capacity: {storage: 0, cpu: -1}, spec.persistentVolumeReclaimPolicy: Keep, spec.storageClassName: Fast, spec.volumeMode: Raw, spec.nodeAffinity: {}, spec.volumeAttributesClassName: ""}}
- {name: nothing, from: disk, set: {spec: {volumeAttributesClassName: Gold}}}
- {name: warnings, from: disk, settings: [shipped], set: {spec.capacity.storage: 100u, spec.persistentVolumeReclaimPolicy: Recycle, metadata.annotations: {volume.beta.kubernetes.io/storage-class: a}}}
- {name: recycled root, from: disk, settings: [shipped], set: {spec.csi: null, spec.hostPath: {path: //.}, spec.persistentVolumeReclaimPolicy: Recycle}}
- {name: mount options on a host path, from: disk, settings: [shipped], set: {spec.csi: null, spec.hostPath: {path: /a}, spec.mountOptions: [ro], metadata.annotations: {volume.beta.kubernetes.io/mount-options: ro}}}
- {name: old node labels, from: zonal, settings: [shipped]}
- {name: bad label value, from: zonal, settings: [shipped], set: {"spec.nodeAffinity.required.nodeSelectorTerms[0].matchExpressions[0].values": ["-"]}}
- {name: bad label value kept, from: zonal, settings: [shipped], old: {"spec.nodeAffinity.required.nodeSelectorTerms[0].matchExpressions[0].values": ["-"]}}
- {name: label renamed, from: zonal, settings: [shipped], old: {}, set: {"spec.nodeAffinity.required.nodeSelectorTerms[0].matchExpressions[0].key": topology.kubernetes.io/zone, "spec.nodeAffinity.required.nodeSelectorTerms[0].matchExpressions[1].key": kubernetes.io/os}}
- {name: label replaced, from: zonal, old: {}, set: {"spec.nodeAffinity.required.nodeSelectorTerms[0].matchExpressions[0].key": topology.kubernetes.io/region}}
- {name: affinity removed, from: zonal, old: {}, set: {spec.nodeAffinity: null}}
- {name: affinity added, from: disk, settings: [shipped], old: {}, set: {spec.nodeAffinity: {required: {nodeSelectorTerms: [{}]}}}}
- {name: source and mode change, from: disk, settings: [shipped], old: {}, set: {spec.csi.volumeHandle: other, spec.volumeMode: Block}}
- {name: expansion secret added, from: disk, settings: [shipped], old: {}, set: {spec.csi.controllerExpandSecretRef: {name: a, namespace: a}}}
- {name: expansion secret changes, from: disk, settings: [shipped], old: {spec.csi.controllerExpandSecretRef: {name: a, namespace: a}}, set: {spec.csi.controllerExpandSecretRef.name: b}}
- {name: node expansion secret added, from: disk, settings: [shipped], old: {}, set: {spec.csi.nodeExpandSecretRef: {name: a, namespace: a}}}
- {name: attributes class changes, from: disk, old: {spec.volumeAttributesClassName: gold}, set: {spec.volumeAttributesClassName: silver}}
- {name: bad attributes class kept, from: disk, old: {spec.volumeAttributesClassName: Gold}}
- {name: attributes class removed, from: disk, old: {spec.volumeAttributesClassName: gold}, set: {spec.volumeAttributesClassName: null}}
- {name: phase changes, from: disk, settings: [shipped], subresource: status, old: {status: {phase: Available, lastPhaseTransitionTime: "2020-01-01T00:00:00Z"}}, set: {status.phase: Odd}}
- {name: phase changes at a given time, from: disk, settings: [shipped], subresource: status, old: {status: {phase: Available}}, set: {status: {phase: Bound, lastPhaseTransitionTime: "2021-01-01T00:00:00Z"}}}
- {name: phase stays, from: disk, settings: [shipped], subresource: status, old: {status: {phase: Available, lastPhaseTransitionTime: "2020-01-01T00:00:00Z"}}, set: {status.lastPhaseTransitionTime: null}}
- {name: label emptied, from: zonal, settings: [shipped], old: {"spec.nodeAffinity.required.nodeSelectorTerms[0].matchExpressions[0].key": rack}, set: {"spec.nodeAffinity.required.nodeSelectorTerms[0].matchExpressions[0].key": ""}}
- {name: more labels renamed, from: zonal, settings: [shipped], old: {"spec.nodeAffinity.required.nodeSelectorTerms[0].matchExpressions": [{key: beta.kubernetes.io/arch, operator: Exists}, {key: beta.kubernetes.io/instance-type, operator: Exists}, {key: failure-domain.beta.kubernetes.io/region, operator: Exists}]}, set: {"spec.nodeAffinity.required.nodeSelectorTerms[0].matchExpressions": [{key: kubernetes.io/arch, operator: Exists}, {key: node.kubernetes.io/instance-type, operator: Exists}, {key: topology.kubernetes.io/region, operator: Exists}]}}
- {name: fractional capacity on update, from: disk, settings: [shipped], old: {}, set: {spec.capacity.storage: 1500m, spec.claimRef: {name: A_}}}
- {name: finalizer on status, from: disk, settings: [shipped], subresource: status, set: {metadata.finalizers: [cleanup]}}
- {name: status of a bad volume, from: disk, settings: [shipped], subresource: status, old: {spec.accessModes: null}}
