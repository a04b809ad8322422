# Fields that k8s.io/api marks with a feature gate, and whose drop is easy to get wrong: all but
# a Node's are kept whatever the gate.
objects:
  pod:
    apiVersion: v1
    kind: Pod
    metadata: {name: web}
    spec: &pod
      containers: [{name: web, image: "web:1"}]
      volumes:
      - name: scratch
        ephemeral:
          volumeClaimTemplate:
            spec: &claim
              accessModes: [ReadWriteOnce]
              resources: {requests: {storage: 1Gi}}
              volumeAttributesClassName: fast
              dataSourceRef: {apiGroup: example.com, kind: Backup, name: last, namespace: other}
  set:
    apiVersion: apps/v1
    kind: StatefulSet
    metadata: {name: web}
    spec:
      serviceName: web
      selector: {matchLabels: {app: web}}
      template: {metadata: {labels: {app: web}}, spec: *pod}
      volumeClaimTemplates:
      - metadata: {name: data}
        spec: *claim
        status: {currentVolumeAttributesClassName: fast, modifyVolumeStatus: {status: Pending}}
  attachment:
    apiVersion: storage.k8s.io/v1
    kind: VolumeAttachment
    metadata: {name: disk}
    spec:
      attacher: disk.example.com
      nodeName: worker
      source:
        inlineVolumeSpec: {accessModes: [ReadWriteOnce], csi: {driver: disk.example.com, volumeHandle: one}, volumeAttributesClassName: fast}
  node:
    apiVersion: v1
    kind: Node
    metadata: {name: worker}
cases:
- {name: ephemeral claim, from: pod}
- {name: claim templates, from: set}
- {name: health of a claim template, from: set, releases: ["1.37"], set: {"spec.volumeClaimTemplates[0].status.healthStatus": {}}}
- {name: inline volume, from: attachment}
- name: stop signal
  from: pod
  subresource: status
  releases: ["1.33", "1.34", "1.35", "1.36", "1.37"]
  set: {status.containerStatuses: [{name: web, stopSignal: SIGUSR1}]}
- {name: user namespace, from: node, subresource: status, releases: ["1.37"], set: {status.nodeInfo.runningInUserNamespace: true}}
- {name: user namespace in use, from: node, subresource: status, releases: ["1.37"], old: {status.nodeInfo.runningInUserNamespace: false}, set: {status.nodeInfo.runningInUserNamespace: true}}
- {name: user namespace at first, from: node, releases: ["1.37"], set: {status.nodeInfo.runningInUserNamespace: true}}
- {name: user namespace kept, from: node, releases: ["1.37"], old: {status.nodeInfo.runningInUserNamespace: true}, set: {metadata.labels.a: b}}
