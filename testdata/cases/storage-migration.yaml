# StorageVersionMigration.
objects:
  migration:
    apiVersion: storagemigration.k8s.io/v1beta1
    kind: StorageVersionMigration
    metadata: {name: widgets}
    spec: {resource: {group: example.com, resource: widgets}}
cases:
- {name: plain, from: migration, releases: &served ["1.35", "1.36", "1.37"], settings: &all [all], set: {status.resourceVersion: "1"}}
- {name: stable, from: migration, releases: ["1.37"], set: {apiVersion: storagemigration.k8s.io/v1, spec.resource.group: ""}}
- {name: bad resource, from: migration, releases: *served, settings: *all, set: {spec.resource: {group: A, resource: 1a}}}
- {name: no resource, from: migration, releases: *served, settings: *all, set: {spec.resource: {group: "", resource: ""}, metadata.name: A}}
- {name: resource changes, from: migration, releases: *served, settings: *all, old: {}, set: {spec.resource.resource: gadgets}}
- {name: bad resource kept, from: migration, releases: *served, settings: *all, old: {spec.resource.resource: A}}
- {name: running, from: migration, releases: *served, settings: *all, subresource: status, set: {metadata.labels: {a: b}, status: {resourceVersion: "12", conditions: [{type: Running, status: "True", reason: R, message: m, lastTransitionTime: "2020-01-01T00:00:00Z"}]}}}
- {name: bad version, from: migration, releases: *served, settings: *all, subresource: status, set: {status.resourceVersion: abc}}
- {name: negative version, from: migration, releases: *served, settings: *all, subresource: status, set: {status.resourceVersion: "-1"}}
- {name: zero version, from: migration, releases: *served, settings: *all, subresource: status, set: {status.resourceVersion: "0"}}
- {name: padded version, from: migration, releases: *served, settings: *all, subresource: status, set: {status.resourceVersion: "012"}}
- {name: huge version, from: migration, releases: *served, settings: *all, subresource: status, set: {status.resourceVersion: {$repeat: [30, "9"]}}}
- {name: version changes, from: migration, releases: *served, settings: *all, subresource: status, old: {status.resourceVersion: "1"}, set: {status.resourceVersion: "2"}}
- {name: version removed, from: migration, releases: *served, settings: *all, subresource: status, old: {status.resourceVersion: "1"}, set: {status.resourceVersion: null}}
- {name: bad conditions, from: migration, releases: *served, settings: *all, subresource: status, set: {status.conditions: [{}, {type: Other, status: "True", reason: R, message: m, lastTransitionTime: "2020-01-01T00:00:00Z"}, {type: Other, status: "True", reason: R, message: m, lastTransitionTime: "2020-01-01T00:00:00Z"}]}}
- {name: bad conditions kept, from: migration, releases: *served, settings: *all, subresource: status, old: {status.conditions: [{}], spec.resource.resource: A, metadata.finalizers: [cleanup]}}
- {name: both outcomes, from: migration, releases: *served, settings: *all, subresource: status, set: {status.conditions: [{type: Succeeded, status: "True", reason: R, message: m, lastTransitionTime: "2020-01-01T00:00:00Z"}, {type: Failed, status: "True", reason: R, message: m, lastTransitionTime: "2020-01-01T00:00:00Z"}]}}
- {name: running after success, from: migration, releases: *served, settings: *all, subresource: status, set: {status.conditions: [{type: Succeeded, status: "True", reason: R, message: m, lastTransitionTime: "2020-01-01T00:00:00Z"}, {type: Running, status: "True", reason: R, message: m, lastTransitionTime: "2020-01-01T00:00:00Z"}]}}
- {name: running after failure, from: migration, releases: *served, settings: *all, subresource: status, set: {status.conditions: [{type: Failed, status: "True", reason: R, message: m, lastTransitionTime: "2020-01-01T00:00:00Z"}, {type: Running, status: "True", reason: R, message: m, lastTransitionTime: "2020-01-01T00:00:00Z"}]}}
- {name: succeeds, from: migration, releases: *served, settings: *all, subresource: status, old: {status.conditions: [{type: Running, status: "True", reason: R, message: m, lastTransitionTime: "2020-01-01T00:00:00Z"}]}, set: {status.conditions: [{type: Succeeded, status: "True", reason: R, message: m, lastTransitionTime: "2020-01-01T00:00:00Z"}, {type: Running, status: "False", reason: R, message: m, lastTransitionTime: "2020-01-01T00:00:00Z"}]}}
- {name: success undone, from: migration, releases: *served, settings: *all, subresource: status, old: {status.conditions: [{type: Succeeded, status: "True", reason: R, message: m, lastTransitionTime: "2020-01-01T00:00:00Z"}]}, set: {status.conditions: null}}
- {name: failure undone, from: migration, releases: *served, settings: *all, subresource: status, old: {status.conditions: [{type: Failed, status: "True", reason: R, message: m, lastTransitionTime: "2020-01-01T00:00:00Z"}]}, set: {"status.conditions[0].status": "False"}}
