objects:
  revision: {apiVersion: apps/v1, kind: ControllerRevision, metadata: {name: db-1}, revision: 1, data: {spec: {a: 1}}}
cases:
- {name: as it is, from: revision}
- {name: no data, from: revision, set: {data: null, revision: -1}}
- {name: empty data, from: revision, set: {data: {}}}
- {name: data is a list, from: revision, set: {data: [1]}}
- {name: data is a text, from: revision, set: {data: text}}
- {name: plain finalizer, from: revision, set: {metadata.finalizers: [plain]}}
- {name: revision changes, from: revision, old: {}, set: {revision: 2}}
- {name: revision goes negative, from: revision, old: {}, set: {revision: -2}}
- {name: data changes, from: revision, old: {}, set: {data.spec.a: 2}}
- {name: data goes, from: revision, old: {}, set: {data: null}}
- {name: odd data stays, from: revision, old: {data: [1]}, set: {revision: 2}}
- {name: odd name stays, from: revision, old: {metadata.name: A_b}, set: {revision: 2}}
- {name: plain finalizer arrives, from: revision, old: {}, set: {metadata.finalizers: [plain]}}
