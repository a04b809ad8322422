# A pod's volumes: each source, and the choice among them.
objects:
  pod:
    apiVersion: v1
    kind: Pod
    metadata: {name: app}
    spec: {containers: [{name: app, image: "app:1"}]}
  template:
    apiVersion: v1
    kind: PodTemplate
    metadata: {name: app}
    template: {spec: {containers: [{name: app, image: "app:1"}]}}
cases:
- name: every source
  from: pod
  set:
    spec.volumes:
    - {name: emptydir, emptyDir: {}}
    - {name: hostpath, hostPath: {path: /a}}
    - {name: gitrepo, gitRepo: {repository: r}}
    - {name: gcepersistentdisk, gcePersistentDisk: {pdName: d}}
    - {name: awselasticblockstore, awsElasticBlockStore: {volumeID: v}}
    - {name: secret, secret: {secretName: s}}
    - {name: nfs, nfs: {server: s, path: /a}}
    - {name: iscsi, iscsi: {targetPortal: p, iqn: "iqn.2001-04.com.example:a", lun: 0}}
    - {name: glusterfs, glusterfs: {endpoints: e, path: p}}
    - {name: flocker, flocker: {datasetName: d}}
    - {name: persistentvolumeclaim, persistentVolumeClaim: {claimName: c}}
    - {name: rbd, rbd: {monitors: [m], image: i}}
    - {name: cinder, cinder: {volumeID: v}}
    - {name: cephfs, cephfs: {monitors: [m]}}
    - {name: quobyte, quobyte: {registry: "a:1,b:2", volume: v}}
    - {name: downwardapi, downwardAPI: {}}
    - {name: fc, fc: {wwids: [w]}}
    - {name: flexvolume, flexVolume: {driver: d}}
    - {name: configmap, configMap: {name: c}}
    - {name: azurefile, azureFile: {secretName: s, shareName: s}}
    - {name: vspherevolume, vsphereVolume: {volumePath: p}}
    - {name: photonpersistentdisk, photonPersistentDisk: {pdID: d}}
    - {name: portworxvolume, portworxVolume: {volumeID: v}}
    - {name: azuredisk, azureDisk: {diskName: d, diskURI: "https://d"}}
    - {name: storageos, storageos: {volumeName: v}}
    - {name: projected, projected: {}}
    - {name: scaleio, scaleIO: {gateway: g, system: s, volumeName: v}}
    - {name: csi, csi: {driver: Disk.example.com}}
    - {name: ephemeral, ephemeral: {volumeClaimTemplate: {spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 100m}}}}}}
    - {name: image, image: {reference: "tools:1"}}
- name: every source empty
  from: pod
  settings: [all]
  set:
    spec.volumes:
    - {name: emptydir, emptyDir: {}}
    - {name: hostpath, hostPath: {}}
    - {name: gitrepo, gitRepo: {}}
    - {name: gcepersistentdisk, gcePersistentDisk: {}}
    - {name: awselasticblockstore, awsElasticBlockStore: {}}
    - {name: secret, secret: {}}
    - {name: nfs, nfs: {}}
    - {name: iscsi, iscsi: {}}
    - {name: glusterfs, glusterfs: {}}
    - {name: flocker, flocker: {}}
    - {name: persistentvolumeclaim, persistentVolumeClaim: {}}
    - {name: rbd, rbd: {}}
    - {name: cinder, cinder: {}}
    - {name: cephfs, cephfs: {}}
    - {name: quobyte, quobyte: {}}
    - {name: downwardapi, downwardAPI: {}}
    - {name: fc, fc: {}}
    - {name: flexvolume, flexVolume: {}}
    - {name: configmap, configMap: {}}
    - {name: azurefile, azureFile: {}}
    - {name: vspherevolume, vsphereVolume: {}}
    - {name: photonpersistentdisk, photonPersistentDisk: {}}
    - {name: portworxvolume, portworxVolume: {}}
    - {name: azuredisk, azureDisk: {}}
    - {name: storageos, storageos: {}}
    - {name: projected, projected: {}}
    - {name: scaleio, scaleIO: {}}
    - {name: csi, csi: {}}
    - {name: ephemeral, ephemeral: {}}
    - {name: image, image: {}}
- name: each source before the next
  from: pod
  settings: [all]
  set:
    spec.volumes:
    - {name: emptydir, emptyDir: {}, hostPath: {}}
    - {name: hostpath, hostPath: {}, gitRepo: {}}
    - {name: gitrepo, gitRepo: {}, gcePersistentDisk: {}}
    - {name: gcepersistentdisk, gcePersistentDisk: {}, awsElasticBlockStore: {}}
    - {name: awselasticblockstore, awsElasticBlockStore: {}, secret: {}}
    - {name: secret, secret: {}, nfs: {}}
    - {name: nfs, nfs: {}, iscsi: {}}
    - {name: iscsi, iscsi: {}, glusterfs: {}}
    - {name: glusterfs, glusterfs: {}, flocker: {}}
    - {name: flocker, flocker: {}, persistentVolumeClaim: {}}
    - {name: persistentvolumeclaim, persistentVolumeClaim: {}, rbd: {}}
    - {name: rbd, rbd: {}, cinder: {}}
    - {name: cinder, cinder: {}, cephfs: {}}
    - {name: cephfs, cephfs: {}, quobyte: {}}
    - {name: quobyte, quobyte: {}, downwardAPI: {}}
    - {name: downwardapi, downwardAPI: {}, fc: {}}
    - {name: fc, fc: {}, flexVolume: {}}
    - {name: flexvolume, flexVolume: {}, configMap: {}}
    - {name: configmap, configMap: {}, azureFile: {}}
    - {name: azurefile, azureFile: {}, vsphereVolume: {}}
    - {name: vspherevolume, vsphereVolume: {}, photonPersistentDisk: {}}
    - {name: photonpersistentdisk, photonPersistentDisk: {}, portworxVolume: {}}
    - {name: portworxvolume, portworxVolume: {}, azureDisk: {}}
    - {name: azuredisk, azureDisk: {}, storageos: {}}
    - {name: storageos, storageos: {}, projected: {}}
    - {name: projected, projected: {}, scaleIO: {}}
    - {name: scaleio, scaleIO: {}, csi: {}}
    - {name: csi, csi: {}, ephemeral: {}}
    - {name: ephemeral, ephemeral: {}, image: {}}
- name: bad values
  from: pod
  settings: [all]
  set:
    spec.volumes:
    - {name: a, emptyDir: {sizeLimit: -1, medium: Tape}}
    - {name: b, hostPath: {path: /a/../b, type: Pipe}}
    - {name: c, hostPath: {path: "", type: Pipe}}
    - {name: d, gitRepo: {repository: r, directory: /a/..}}
    - {name: e, gcePersistentDisk: {pdName: d, partition: 256}}
    - {name: f, awsElasticBlockStore: {volumeID: v, partition: -1}}
    - {name: g, nfs: {server: s, path: a}}
    - {name: h, flocker: {datasetName: a/b, datasetUUID: u}}
    - {name: i, cinder: {volumeID: v, secretRef: {}}}
    - {name: j, quobyte: {registry: "a:1,b", volume: v}}
    - {name: k, quobyte: {registry: b, volume: v, tenant: {$repeat: [65, t]}}}
    - {name: l, fc: {targetWWNs: [t], wwids: [w]}}
    - {name: m, fc: {targetWWNs: [t], lun: 256}}
    - {name: o, flexVolume: {driver: d, options: {K8s.io/a: x, a.kubernetes.io: x, notk8s.io/a: x, a/k8s.io: x}}}
    - {name: p, azureDisk: {diskName: d, diskURI: "https://d", kind: Managed, cachingMode: Some}}
    - {name: q, azureDisk: {diskName: d, diskURI: /subscriptions/a, kind: Own}}
    - {name: r, storageos: {volumeName: V, volumeNamespace: a.b, secretRef: {}}}
    - {name: s, csi: {driver: {$repeat: [64, a]}, nodePublishSecretRef: {name: A}}}
    - {name: t, csi: {driver: a_b, nodePublishSecretRef: {}}}
    - {name: u, image: {reference: " a", pullPolicy: Sometimes}}
- name: iSCSI
  from: pod
  settings: [shipped]
  set:
    spec.volumes:
    - {name: a, iscsi: {targetPortal: p, iqn: "iqn.2001-04.com.example", lun: 256, chapAuthSession: true}}
    - {name: b, iscsi: {targetPortal: p, iqn: eui.0123456789abcdeZ, lun: 0, initiatorName: eui.0123, chapAuthDiscovery: true, secretRef: {}}}
    - {name: c, iscsi: {targetPortal: p, iqn: naa-0123456789abcdef0123456789abcdef, lun: 0, initiatorName: ""}}
    - {name: d, iscsi: {targetPortal: {$repeat: [63, p]}, iqn: "iqn, iqn.2001-04.a:b", lun: 0, initiatorName: "iqn.2001-04.a:b c"}}
    - {name: e, iscsi: {targetPortal: {$repeat: [62, p]}, iqn: "iqn.2001-4.a:b", lun: 0, initiatorName: "iqn.2001-04.a:b:c"}}
    - {name: f, iscsi: {targetPortal: p, iqn: "iqn.2001-04.:b", lun: 0, initiatorName: "iqn.2001-04.a_iqn.2001-04.a:b"}}
    - {name: g, nfs: {server: s, path: /a}, iscsi: {targetPortal: {$repeat: [63, p]}, iqn: x, lun: 0, initiatorName: x}}
- name: names
  from: pod
  settings: [shipped]
  set:
    spec.volumes: [{name: a}, {name: a}, {name: ""}, {name: B}, {name: B}, {name: c, nfs: {server: s, path: p}}, {name: c}, {name: d, nfs: {server: s, path: p}}]
    "spec.containers[0].volumeMounts": [{name: a, mountPath: /a}, {name: B, mountPath: /b}, {name: c, mountPath: /c}, {name: d, mountPath: /d}]
- name: many volumes
  from: pod
  releases: ["1.37"]
  settings: [shipped]
  set:
    spec.volumes: {$repeat: [40, [{name: v$i}]]}
    "spec.volumes[40]": {name: v39}
    "spec.containers[0].volumeMounts": [{name: v1, mountPath: /a}, {name: v38, mountPath: /b}, {name: v77, mountPath: /c}]
- name: image volume and its mounts
  from: pod
  set:
    spec.volumes: [{name: a, image: {reference: tools}}, {name: b}, {name: c, image: {reference: "Bad Reference"}}]
    "spec.containers[0].volumeMounts": [{name: a, mountPath: /a}, {name: b, mountPath: /b}]
    spec.initContainers: [{name: init, image: "init:1", volumeMounts: [{name: a, mountPath: /a}]}]
- {name: image volume without a reference in a template, from: template, set: {template.spec.volumes: [{name: a, image: {}}]}}
- {name: image volume kept, from: template, old: {template.spec.volumes: [{name: a, image: {reference: a, pullPolicy: Never}}]}, set: {"template.spec.volumes[1]": {name: b, image: {reference: b}}}}
- {name: directory mode, from: pod, releases: ["1.37"], set: {spec.volumes: [{name: a, emptyDir: {mode: 1023, sizeLimit: 100u}}]}}
- {name: bad directory mode, from: pod, releases: ["1.37"], set: {spec.volumes: [{name: a, emptyDir: {mode: 1024}}]}}
- name: ephemeral claims
  from: pod
  settings: [shipped]
  set:
    metadata.name: {$repeat: [250, a]}
    spec.volumes:
    - {name: ab, ephemeral: {volumeClaimTemplate: {spec: &claim {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}}}}
    - {name: abc, ephemeral: {volumeClaimTemplate: {spec: *claim}}}
    - {name: "", ephemeral: {volumeClaimTemplate: {spec: *claim, metadata: {finalizers: [], ownerReferences: [], labels: {a: "-"}}}}}
    - {name: d, ephemeral: {volumeClaimTemplate: {spec: *claim, metadata: {name: a, generateName: a, namespace: a, selfLink: a, uid: a, resourceVersion: "1", generation: 1, managedFields: [{}]}}}}
- name: own ephemeral claim
  from: pod
  settings: [shipped]
  set:
    spec.volumes:
    - {name: a, persistentVolumeClaim: {claimName: app-b}}
    - {name: b, ephemeral: {volumeClaimTemplate: {spec: *claim}}}
    - {name: c, persistentVolumeClaim: {claimName: app-a}}
- name: ephemeral claim in a template
  from: template
  settings: [shipped]
  set:
    template.metadata: {name: app}
    template.spec.volumes:
    - {name: a, persistentVolumeClaim: {claimName: app-b}}
    - {name: b, ephemeral: {volumeClaimTemplate: {spec: *claim}}}
- name: bad ephemeral claim kept
  from: template
  old:
    template.spec.volumes:
    - name: a
      ephemeral:
        volumeClaimTemplate:
          spec:
            accessModes: [ReadWriteOnce]
            resources: {requests: {storage: 1Gi}}
            selector: {matchExpressions: [{key: a, operator: In, values: ["-"]}]}
            dataSource: {apiGroup: A_, kind: Backup, name: a}
            volumeAttributesClassName: Gold
- {name: empty image reference kept, from: pod, settings: [all], old: {spec.volumes: [{name: a, image: {}}], "spec.containers[0].volumeMounts": [{name: a, mountPath: /a}]}}
- {name: image reference emptied, from: template, settings: [all], old: {template.spec.volumes: [{name: a, image: {reference: a}}], "template.spec.containers[0].volumeMounts": [{name: a, mountPath: /a}]}, set: {"template.spec.volumes[0].image.reference": ""}}
- {name: retired source kept, from: template, settings: [shipped], old: {template.spec.volumes: [{name: a, rbd: {monitors: [m], image: i}}]}, set: {metadata.labels: {a: b}}}
