objects:
  version: {apiVersion: internal.apiserver.k8s.io/v1alpha1, kind: StorageVersion, metadata: {name: example.com.widgets}, spec: {}}
cases:
- {name: plain, from: version, settings: [all], set: {status.commonEncodingVersion: x}}
- {name: name of one label, from: version, settings: [all], set: {metadata.name: widgets, metadata.finalizers: [x]}}
- {name: resource with a digit first, from: version, settings: [all], set: {metadata.name: a.1b}}
- {name: bad name kept, from: version, settings: [all], old: {metadata.name: A, status.commonEncodingVersion: x}, set: {metadata.finalizers: [x]}}
- {name: status, from: version, settings: [all], subresource: status, set: {metadata.labels: {a: b}, status: {commonEncodingVersion: a/v1, storageVersions: [{apiServerID: a, encodingVersion: a/v1, decodableVersions: [a/v1, v2], servedVersions: [v2]}], conditions: [{type: A, status: "True", reason: B, message: c}]}}}
- {name: bad servers, from: version, settings: [all], subresource: status, set: {status.storageVersions: [{}, {apiServerID: a, encodingVersion: v1, decodableVersions: [a/b/c, /v1, A/v1, a/, "1"], servedVersions: [v2, V]}, {apiServerID: a, encodingVersion: v1, decodableVersions: [v1]}]}}
- {name: common version missing, from: version, settings: [all], subresource: status, set: {status.storageVersions: [{apiServerID: a, encodingVersion: v1, decodableVersions: [v1]}]}}
- {name: common version of none, from: version, settings: [all], subresource: status, set: {status.commonEncodingVersion: v1}}
- {name: other common version, from: version, settings: [all], subresource: status, set: {status: {commonEncodingVersion: v2, storageVersions: [{apiServerID: a, encodingVersion: v1, decodableVersions: [v1]}]}}}
- {name: bad conditions, from: version, settings: [all], subresource: status, set: {status.conditions: [{}, {type: A, status: "-", reason: "-", observedGeneration: -1}, {type: A, status: X, reason: B, message: c}]}}
