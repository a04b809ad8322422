# PersistentVolume: each source, and the choice among them.
objects:
  bare:
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: disk}
    spec: {accessModes: [ReadWriteOnce], capacity: {storage: 2Gi}}
  annotated:
    apiVersion: v1
    kind: PersistentVolume
    metadata: {name: disk, annotations: {volume.beta.kubernetes.io/mount-options: ro}}
    spec: {accessModes: [ReadWriteOnce], capacity: {storage: 2Gi}}
cases:
- {name: no source, from: bare, settings: [shipped]}
- {name: hostPath, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.hostPath: {path: /a}}}
- {name: gcePersistentDisk, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.gcePersistentDisk: {pdName: d}}}
- {name: awsElasticBlockStore, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.awsElasticBlockStore: {volumeID: v}}}
- {name: glusterfs, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.glusterfs: {endpoints: e, path: p}}}
- {name: flocker, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.flocker: {datasetName: d}}}
- {name: nfs, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.nfs: {server: s, path: /a}}}
- {name: rbd, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.rbd: {monitors: [m], image: i}}}
- {name: quobyte, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.quobyte: {registry: "a:1,b:2", volume: v}}}
- {name: cephfs, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.cephfs: {monitors: [m]}}}
- {name: iscsi, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.iscsi: {targetPortal: p, iqn: "iqn.2001-04.com.example:a", lun: 0}}}
- {name: cinder, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.cinder: {volumeID: v}}}
- {name: fc, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.fc: {wwids: [w]}}}
- {name: flexVolume, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.flexVolume: {driver: d}}}
- {name: azureFile, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.azureFile: {secretName: s, shareName: s}}}
- {name: vsphereVolume, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.vsphereVolume: {volumePath: p}}}
- {name: photonPersistentDisk, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.photonPersistentDisk: {pdID: d}}}
- {name: portworxVolume, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.portworxVolume: {volumeID: v}}}
- {name: azureDisk, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.azureDisk: {diskName: d, diskURI: "https://d"}}}
- {name: scaleIO, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.scaleIO: {gateway: g, system: s, volumeName: v}}}
- {name: local, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.local: {path: /a}}}
- {name: storageos, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.storageos: {volumeName: v}}}
- {name: csi, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.csi: {driver: disk.example.com, volumeHandle: h}}}
- {name: hostPath before gcePersistentDisk, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.hostPath: {}, spec.gcePersistentDisk: {}}}
- {name: gcePersistentDisk before awsElasticBlockStore, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.gcePersistentDisk: {}, spec.awsElasticBlockStore: {}}}
- {name: awsElasticBlockStore before glusterfs, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.awsElasticBlockStore: {}, spec.glusterfs: {}}}
- {name: glusterfs before flocker, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.glusterfs: {}, spec.flocker: {}}}
- {name: flocker before nfs, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.flocker: {}, spec.nfs: {}}}
- {name: nfs before rbd, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.nfs: {}, spec.rbd: {}}}
- {name: rbd before quobyte, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.rbd: {}, spec.quobyte: {}}}
- {name: quobyte before cephfs, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.quobyte: {}, spec.cephfs: {}}}
- {name: cephfs before iscsi, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.cephfs: {}, spec.iscsi: {}}}
- {name: iscsi before cinder, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.iscsi: {}, spec.cinder: {}}}
- {name: cinder before fc, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.cinder: {}, spec.fc: {}}}
- {name: fc before flexVolume, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.fc: {}, spec.flexVolume: {}}}
- {name: flexVolume before azureFile, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.flexVolume: {}, spec.azureFile: {}}}
- {name: azureFile before vsphereVolume, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.azureFile: {}, spec.vsphereVolume: {}}}
- {name: vsphereVolume before photonPersistentDisk, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.vsphereVolume: {}, spec.photonPersistentDisk: {}}}
- {name: photonPersistentDisk before portworxVolume, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.photonPersistentDisk: {}, spec.portworxVolume: {}}}
- {name: portworxVolume before azureDisk, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.portworxVolume: {}, spec.azureDisk: {}}}
- {name: azureDisk before scaleIO, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.azureDisk: {}, spec.scaleIO: {}}}
- {name: scaleIO before local, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.scaleIO: {}, spec.local: {}}}
- {name: local before storageos, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.local: {}, spec.storageos: {}}}
- {name: storageos before csi, from: bare, releases: ["1.31", "1.37"], settings: [shipped], set: {spec.storageos: {}, spec.csi: {}}}
- {name: glusterfs namespace, from: bare, settings: [shipped], set: {spec.glusterfs: {endpoints: e, path: p, endpointsNamespace: ""}}}
- {name: azureFile namespace, from: bare, settings: [shipped], set: {spec.azureFile: {secretName: s, shareName: s, secretNamespace: ""}}}
- {name: cinder secret, from: bare, settings: [shipped], set: {spec.cinder: {volumeID: v, secretRef: {}}}}
- {name: storageos secret, from: bare, settings: [shipped], set: {spec.storageos: {volumeName: v, secretRef: {}}}}
- {name: iscsi secret, from: bare, settings: [shipped], set: {spec.iscsi: {targetPortal: p, iqn: x, lun: 0, secretRef: {}}}}
- {name: iscsi interface, from: bare, settings: [shipped], set: {spec.iscsi: {targetPortal: {$repeat: [60, p]}, iqn: "iqn.2001-04.a:b", lun: 0, chapAuthSession: true, initiatorName: "iqn.2001-04.a:b"}}}
- {name: flexVolume options, from: bare, settings: [shipped], set: {spec.flexVolume: {driver: d, options: {k8s.io/a: b}, secretRef: {}}}}
- {name: local path, from: bare, settings: [shipped], set: {spec.local: {path: a/..}}}
- {name: csi secrets, from: bare, settings: [shipped], set: {spec.csi: {driver: "", volumeHandle: "", controllerPublishSecretRef: {name: A, namespace: a.b}, controllerExpandSecretRef: {name: a.b}, nodePublishSecretRef: {name: a.b, namespace: a}, nodeExpandSecretRef: {namespace: a}, nodeStageSecretRef: {}}}}
- {name: hostPath with mount options, from: annotated, releases: ["1.37"], settings: [shipped], set: {spec.hostPath: {path: /a}}}
- {name: gcePersistentDisk with mount options, from: annotated, releases: ["1.37"], settings: [shipped], set: {spec.gcePersistentDisk: {pdName: d}}}
- {name: awsElasticBlockStore with mount options, from: annotated, releases: ["1.37"], settings: [shipped], set: {spec.awsElasticBlockStore: {volumeID: v}}}
- {name: glusterfs with mount options, from: annotated, releases: ["1.37"], settings: [shipped], set: {spec.glusterfs: {endpoints: e, path: p}}}
- {name: flocker with mount options, from: annotated, releases: ["1.37"], settings: [shipped], set: {spec.flocker: {datasetName: d}}}
- {name: nfs with mount options, from: annotated, releases: ["1.37"], settings: [shipped], set: {spec.nfs: {server: s, path: /a}}}
- {name: rbd with mount options, from: annotated, releases: ["1.37"], settings: [shipped], set: {spec.rbd: {monitors: [m], image: i}}}
- {name: quobyte with mount options, from: annotated, releases: ["1.37"], settings: [shipped], set: {spec.quobyte: {registry: "a:1,b:2", volume: v}}}
- {name: cephfs with mount options, from: annotated, releases: ["1.37"], settings: [shipped], set: {spec.cephfs: {monitors: [m]}}}
- {name: iscsi with mount options, from: annotated, releases: ["1.37"], settings: [shipped], set: {spec.iscsi: {targetPortal: p, iqn: "iqn.2001-04.com.example:a", lun: 0}}}
- {name: cinder with mount options, from: annotated, releases: ["1.37"], settings: [shipped], set: {spec.cinder: {volumeID: v}}}
- {name: fc with mount options, from: annotated, releases: ["1.37"], settings: [shipped], set: {spec.fc: {wwids: [w]}}}
- {name: flexVolume with mount options, from: annotated, releases: ["1.37"], settings: [shipped], set: {spec.flexVolume: {driver: d}}}
- {name: azureFile with mount options, from: annotated, releases: ["1.37"], settings: [shipped], set: {spec.azureFile: {secretName: s, shareName: s}}}
- {name: vsphereVolume with mount options, from: annotated, releases: ["1.37"], settings: [shipped], set: {spec.vsphereVolume: {volumePath: p}}}
- {name: photonPersistentDisk with mount options, from: annotated, releases: ["1.37"], settings: [shipped], set: {spec.photonPersistentDisk: {pdID: d}}}
- {name: portworxVolume with mount options, from: annotated, releases: ["1.37"], settings: [shipped], set: {spec.portworxVolume: {volumeID: v}}}
- {name: azureDisk with mount options, from: annotated, releases: ["1.37"], settings: [shipped], set: {spec.azureDisk: {diskName: d, diskURI: "https://d"}}}
- {name: scaleIO with mount options, from: annotated, releases: ["1.37"], settings: [shipped], set: {spec.scaleIO: {gateway: g, system: s, volumeName: v}}}
- {name: local with mount options, from: annotated, releases: ["1.37"], settings: [shipped], set: {spec.local: {path: /a}}}
- {name: storageos with mount options, from: annotated, releases: ["1.37"], settings: [shipped], set: {spec.storageos: {volumeName: v}}}
- {name: csi with mount options, from: annotated, releases: ["1.37"], settings: [shipped], set: {spec.csi: {driver: disk.example.com, volumeHandle: h}}}
- {name: mount options kept, from: annotated, settings: [shipped], old: {spec.hostPath: {path: /a}}}
- {name: mount options added, from: annotated, settings: [shipped], old: {metadata.annotations: null, spec.nfs: {server: s, path: /a}}, set: {metadata.annotations: {volume.beta.kubernetes.io/mount-options: ro}}}
- {name: flexVolume after hostPath, from: bare, settings: [shipped], set: {spec.hostPath: {path: /a}, spec.flexVolume: {driver: d}}}
