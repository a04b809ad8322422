objects:
  db:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: db}
    spec:
      selector: {matchLabels: {app: db}}
      template:
        metadata: {labels: {app: db}}
        spec: {containers: [{name: db, image: "db:1", volumeMounts: [{name: data, mountPath: /data}]}]}
      volumeClaimTemplates:
      - metadata: {name: data}
        spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
cases:
- {name: as it is, from: db}
- {name: no spec, from: db, set: {spec: null}}
- {name: no claim for the mount, from: db, set: {spec.volumeClaimTemplates: null}}
- {name: bad container, from: db, set: {"spec.template.spec.containers[0].name": A, "spec.template.spec.containers[0].image": "", spec.template.metadata.annotations: {"a b": c}}}
- {name: bad pod annotation, from: db, set: {spec.template.metadata.annotations: {controller.kubernetes.io/pod-deletion-cost: x}}}
- {name: host name is overruled, from: db, set: {spec.template.spec.hostname: A_b, spec.template.spec.subdomain: A_b}}
- {name: claim hides a volume, from: db, set: {spec.template.spec.volumes: [{name: data}, {name: B, emptyDir: {}}, {name: data, emptyDir: {}, secret: {}}]}}
- {name: claim with an odd name, from: db, set: {"spec.volumeClaimTemplates[0].metadata.name": A_b}}
- {name: claim without a name, from: db, set: {"spec.volumeClaimTemplates[0].metadata": {labels: {"a b": c}}}}
- {name: claim twice, from: db, set: {"spec.volumeClaimTemplates[1]": {metadata: {name: data}, spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}}
- {name: claim as a device, from: db, set: {"spec.template.spec.containers[0].volumeMounts": null, "spec.template.spec.containers[0].volumeDevices": [{name: data, devicePath: /dev/a}]}}
- {name: claim with a kind and status, from: db, set: {"spec.volumeClaimTemplates[0].kind": Other, "spec.volumeClaimTemplates[0].apiVersion": v9, "spec.volumeClaimTemplates[0].status": {phase: Bound}}}
- {name: claim with gated fields, from: db, set: {"spec.volumeClaimTemplates[0].spec.volumeAttributesClassName": fast, "spec.volumeClaimTemplates[0].spec.dataSourceRef": {kind: PersistentVolumeClaim, name: a, namespace: b}}}
- {name: claim with a bad class of attributes, from: db, set: {"spec.volumeClaimTemplates[0].spec.volumeAttributesClassName": A_b}}
- {name: claim with a bad group and selector, from: db, set: {"spec.volumeClaimTemplates[0].spec.dataSource": {apiGroup: A_b, kind: A, name: a}, "spec.volumeClaimTemplates[0].spec.selector": {matchExpressions: [{key: a, operator: In, values: ["b c"]}]}}}
- {name: claim of part of a byte, from: db, set: {"spec.volumeClaimTemplates[0].spec.resources": {requests: {storage: 1500m}, limits: {storage: 2500m}}}}
- {name: claim of part of a byte stays, from: db, old: {"spec.volumeClaimTemplates[0].spec.resources.requests.storage": 1500m}, set: {spec.replicas: 2}}
- {name: claim of part of a byte is left alone, from: db, old: {"spec.volumeClaimTemplates[0].spec.resources.requests.storage": 1500m}, set: {metadata.labels: {a: b}}}
- {name: empty claim, from: db, set: {"spec.volumeClaimTemplates[0].spec": {}}}
- {name: empty claim stays, from: db, old: {"spec.volumeClaimTemplates[0].spec": {}}, set: {spec.replicas: 2}}
- {name: claim is emptied, from: db, old: {}, set: {"spec.volumeClaimTemplates[0].spec": {}}}
- {name: bad numbers, from: db, set: {spec.replicas: -1, spec.minReadySeconds: -1, spec.ordinals.start: -1}}
- {name: negative history, from: db, set: {spec.revisionHistoryLimit: -1}}
- {name: negative history stays, from: db, old: {spec.revisionHistoryLimit: -1}, set: {metadata.labels: {a: b}}}
- {name: history changes, from: db, old: {}, set: {spec.revisionHistoryLimit: -2}}
- {name: unknown policies, from: db, set: {spec.podManagementPolicy: Random, spec.persistentVolumeClaimRetentionPolicy: {whenDeleted: Keep, whenScaled: Keep}, spec.updateStrategy.type: Other}}
- {name: part of a retention policy, from: db, set: {spec.persistentVolumeClaimRetentionPolicy: {whenDeleted: Delete}}}
- {name: rolling by name, from: db, set: {spec.updateStrategy.type: RollingUpdate}}
- {name: rolling with a bound, from: db, set: {spec.updateStrategy.rollingUpdate.maxUnavailable: 50%}}
- {name: rolling with bad bounds, from: db, set: {spec.updateStrategy.rollingUpdate: {partition: -1, maxUnavailable: 0%}}}
- {name: rolling too far, from: db, set: {spec.updateStrategy.rollingUpdate.maxUnavailable: 101%}}
- {name: rolling bound stays, from: db, old: {spec.updateStrategy.rollingUpdate.maxUnavailable: 2}, set: {spec.updateStrategy.rollingUpdate.maxUnavailable: 3}}
- {name: on delete and rolling, from: db, set: {spec.updateStrategy: {type: OnDelete, rollingUpdate: {partition: -1}}}}
- {name: recreate, from: db, set: {spec.updateStrategy.type: Recreate}}
- {name: recreate and rolling, from: db, set: {spec.updateStrategy: {type: Recreate, rollingUpdate: {partition: 1}}}}
- {name: recreate stays, from: db, old: {spec.updateStrategy.type: Recreate}, set: {spec.replicas: 2}}
- {name: recreate arrives, from: db, old: {}, set: {spec.updateStrategy.type: Recreate}}
- {name: odd service, from: db, set: {spec.serviceName: a.b}}
- {name: odd service stays, from: db, old: {spec.serviceName: a.b}, set: {spec.replicas: 2}}
- {name: odd service arrives, from: db, old: {}, set: {spec.serviceName: a.b, spec.podManagementPolicy: Parallel}}
- {name: odd name, from: db, set: {metadata.name: a.b}}
- {name: odd name stays, from: db, old: {metadata.name: a.b}, set: {spec.replicas: 2}}
- {name: bad selector, from: db, set: {spec.selector.matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}], spec.template.spec.restartPolicy: Never, spec.template.metadata.labels.b: "c d"}}
- {name: bad selector stays, from: db, old: {spec.selector.matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}, set: {spec.replicas: 2}}
- {name: selector goes, from: db, old: {}, set: {spec.selector: null}}
- {name: template breaks, from: db, old: {}, set: {"spec.template.spec.containers[0].name": A}}
- {name: broken template breaks further, from: db, old: {"spec.template.spec.containers[0].name": A}, set: {spec.template.spec.dnsPolicy: Other}}
- {name: broken template gets bad labels, from: db, old: {"spec.template.spec.containers[0].name": A}, set: {spec.template.metadata.labels: {"a b": c}, spec.template.spec.restartPolicy: Never, spec.replicas: -1}}
- {name: template breaks where the rest was broken, from: db, old: {spec.minReadySeconds: -1}, set: {spec.minReadySeconds: 1, "spec.template.spec.containers[0].name": A}}
- {name: template breaks where the service was odd, from: db, old: {spec.serviceName: a.b}, set: {"spec.template.spec.containers[0].name": A}}
- {name: template breaks where the claim was empty, from: db, old: {"spec.volumeClaimTemplates[0].spec": {}}, set: {"spec.template.spec.containers[0].name": A}}
- {name: template breaks where the name was odd, from: db, old: {metadata.name: a.b}, set: {"spec.template.spec.containers[0].name": A}}
- {name: all that may change, from: db, old: {}, set: {spec.replicas: 2, spec.ordinals.start: 1, spec.minReadySeconds: 1, spec.updateStrategy.type: OnDelete, spec.persistentVolumeClaimRetentionPolicy.whenScaled: Delete, spec.template.metadata.labels.b: c}}
- {name: plain finalizer arrives, from: db, old: {}, set: {metadata.finalizers: [plain]}}
- {name: status, from: db, subresource: status, old: {}, set: {status.replicas: 2, metadata.labels: {a: b}}}
- {name: status is negative, from: db, subresource: status, old: {status.collisionCount: 1}, set: {status: {observedGeneration: -1, replicas: -3, readyReplicas: -2, currentReplicas: -1, updatedReplicas: -1, availableReplicas: -1, collisionCount: -1}}}
- {name: status with a plain finalizer, from: db, settings: [shipped], subresource: status, old: {}, set: {metadata.finalizers: [plain]}}
- {name: recreate stays and rolls, from: db, releases: ["1.37"], old: {spec.updateStrategy.type: Recreate}, set: {spec.updateStrategy.rollingUpdate: {}}}
- {name: debugging container, from: db, settings: [shipped], set: {spec.template.spec.ephemeralContainers: [{name: a, image: a}]}}
- {name: warning about the template, from: db, settings: [shipped], old: {}, set: {spec.template.spec.nodeSelector: {beta.kubernetes.io/os: linux}}}
- {name: bound is dropped on update, from: db, old: {}, set: {spec.updateStrategy.rollingUpdate.maxUnavailable: 3}}
