# Metadata, whose rules all kinds share.
objects:
  web:
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec: {type: ExternalName, externalName: example.com}
cases:
- {name: plain, from: web}
- {name: generated name, from: web, set: {metadata: {generateName: web-}}}
- {name: long prefix, from: web, set: {metadata: {generateName: {$repeat: [62, a]}}}}
- {name: overlong prefix, from: web, set: {metadata: {generateName: {$repeat: [64, a]}}}}
- {name: bad prefix, from: web, set: {metadata.generateName: Web-}}
- {name: bad character before the dash, from: web, set: {metadata.generateName: we_-}}
- {name: no name, from: web, set: {metadata.name: null}}
- {name: bad namespace, from: web, set: {metadata.namespace: Team_A}}
- {name: server fields, from: web, set: {metadata.uid: mine, metadata.selfLink: /x, metadata.generation: 4, metadata.creationTimestamp: "2020-01-01T00:00:00Z", metadata.deletionTimestamp: "2020-01-01T00:00:00Z", metadata.deletionGracePeriodSeconds: 3}}
- {name: negative generation, from: web, set: {metadata.generation: -1}}
- {name: bad labels, from: web, set: {metadata.labels: {a/b/c: x, ok: "-"}}}
- {name: upper-case annotation, from: web, set: {metadata.annotations: {Example.COM/Key: x}}}
- {name: bad annotation, from: web, set: {metadata.annotations: {"a b": x}}}
- {name: large annotations, from: web, set: {metadata.annotations: {a: {$repeat: [262144, x]}}}}
- {name: empty owner, from: web, set: {metadata.ownerReferences: [{}]}}
- {name: owner version, from: web, set: {metadata.ownerReferences: [{apiVersion: a/b/c, kind: K, name: a, uid: u}]}}
- {name: owner without version, from: web, set: {metadata.ownerReferences: [{apiVersion: apps/, kind: K, name: a, uid: u}]}}
- {name: event as owner, from: web, set: {metadata.ownerReferences: [{apiVersion: v1, kind: Event, name: a, uid: u}]}}
- {name: two controllers, from: web, set: {metadata.ownerReferences: {$repeat: [2, [{apiVersion: v1, kind: K, name: a, uid: u$i, controller: true}]]}}}
- {name: repeated owner, from: web, set: {metadata.ownerReferences: {$repeat: [2, [{apiVersion: v1, kind: K, name: a, uid: u, controller: true}]]}}}
- {name: finalizer without domain, from: web, set: {metadata.finalizers: [cleanup]}}
- {name: bad finalizer, from: web, set: {metadata.finalizers: [a/b/c]}}
- {name: opposite finalizers, from: web, set: {metadata.finalizers: [orphan, foregroundDeletion]}}
- {name: finalizer without domain kept, from: web, old: {metadata.finalizers: [cleanup]}}
- {name: finalizer without domain on status, from: web, subresource: status, set: {metadata.finalizers: [cleanup]}}
- {name: late finalizer, from: web, old: {metadata.deletionTimestamp: "2020-01-01T00:00:00Z", metadata.finalizers: [a.io/x]}, set: {"metadata.finalizers[1]": a.io/y}}
- {name: last finalizer removed, from: web, old: {metadata.deletionTimestamp: "2020-01-01T00:00:00Z", metadata.finalizers: [a.io/x]}, set: {metadata.finalizers: null}}
- {name: deletion by update, from: web, old: {}, set: {metadata.deletionTimestamp: "2020-01-01T00:00:00Z", metadata.deletionGracePeriodSeconds: 3}}
- {name: creation time changes, from: web, old: {metadata.creationTimestamp: "2020-01-01T00:00:00Z"}, set: {metadata.creationTimestamp: "2021-01-01T00:00:00Z"}}
- {name: generation changes, from: web, old: {metadata.generation: 3}, set: {metadata.generation: 1}}
- {name: renamed, from: web, old: {}, set: {metadata.name: other}}
- {name: moved, from: web, old: {metadata.namespace: default}, set: {metadata.namespace: other}}
- {name: other uid, from: web, old: {metadata.uid: a}, set: {metadata.uid: b}}
- {name: bad prefix on update, from: web, old: {}, set: {metadata.generateName: a/}}
- {name: bad label on status, from: web, subresource: status, set: {metadata.labels: {"": x}}}
- {name: self link on update, from: web, old: {}, set: {metadata.selfLink: /x}}
