# Objects that the server stores, and then refuses as an update of themselves.
objects:
  node: {apiVersion: v1, kind: Node, metadata: {name: worker}}
  claim:
    apiVersion: v1
    kind: PersistentVolumeClaim
    metadata: {name: data}
    spec: {accessModes: [ReadWriteOnce], resources: {requests: {storage: 1Gi}}}
  controller:
    apiVersion: v1
    kind: ReplicationController
    metadata: {name: web, annotations: {non-convertible.kubernetes.io/other: a}}
    spec: {template: {metadata: {labels: {app: web}}, spec: {containers: [{name: web, image: nginx}]}}}
  definition:
    apiVersion: apiextensions.k8s.io/v1
    kind: CustomResourceDefinition
    metadata: {name: relics.selfupdate.example.com}
    spec:
      group: selfupdate.example.com
      scope: Namespaced
      names: {plural: relics, kind: Relic}
      versions: [{name: v1, served: true, storage: true, schema: {openAPIV3Schema: {type: object}}}]
cases:
- {name: repeated address is stored, from: node, settings: [shipped], set: &twice {status.addresses: [{type: Hostname, address: a}, {type: Hostname, address: a}]}}
- {name: repeated address again, from: node, settings: [shipped], old: *twice}
- {name: conversion note is stored, from: controller, settings: [shipped]}
- {name: conversion note again, from: controller, settings: [shipped], old: {}}
- {name: generateName is stored, from: claim, settings: [shipped], subresource: status, set: {metadata.generateName: "{"}}
- {name: generateName again, from: claim, settings: [shipped], old: {metadata.generateName: "{"}}
- {name: swap capacity is stored, from: node, releases: ["1.37"], settings: [shipped], subresource: status, set: {status.nodeInfo.swap.capacity: -1}}
- {name: swap capacity again, from: node, releases: ["1.37"], settings: [shipped], old: {status.nodeInfo.swap.capacity: -1}}
- {name: unknown version is stored, from: definition, releases: ["1.37"], settings: [shipped], subresource: status, old: {status.storedVersions: [v1]}, set: {status.storedVersions: [v0, v1]}}
- {name: unknown version again, from: definition, releases: ["1.37"], settings: [shipped], old: {status.storedVersions: [v0, v1]}}
