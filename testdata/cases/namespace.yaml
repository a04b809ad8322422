# Namespace and ServiceAccount.
objects:
  team:
    apiVersion: v1
    kind: Namespace
    metadata: {name: team}
  account:
    apiVersion: v1
    kind: ServiceAccount
    metadata: {name: builder}
cases:
- {name: plain, from: team, settings: &shipped [shipped], set: {status: {phase: Terminating}, metadata.labels: {kubernetes.io/metadata.name: other}}}
- {name: bad name, from: team, settings: *shipped, set: {metadata.name: a.b}}
- {name: own finalizer, from: team, settings: *shipped, set: {spec.finalizers: [example.com/cleanup]}}
- {name: standard finalizer first, from: team, settings: *shipped, set: {spec.finalizers: [kubernetes, orphan]}}
- {name: bad finalizers, from: team, settings: *shipped, set: {spec.finalizers: [cleanup, a/b/c]}}
- {name: update keeps the finalizers, from: team, settings: *shipped, old: {spec.finalizers: [kubernetes]}, set: {spec.finalizers: [a.io/b], status.phase: Terminating}}
- {name: bad finalizers kept, from: team, settings: *shipped, old: {spec.finalizers: [cleanup], metadata.finalizers: [cleanup]}}
- {name: terminating too soon, from: team, settings: *shipped, subresource: status, set: {status.phase: Terminating, metadata.finalizers: [cleanup]}}
- {name: active too late, from: team, settings: *shipped, subresource: status, old: {metadata.deletionTimestamp: "2020-01-01T00:00:00Z", spec.finalizers: [kubernetes]}}
- {name: terminating, from: team, settings: *shipped, subresource: status, old: {metadata.deletionTimestamp: "2020-01-01T00:00:00Z", spec.finalizers: [kubernetes]}, set: {status: {phase: Terminating, conditions: [{type: "", status: Odd}]}}}
- {name: finalize, from: team, settings: *shipped, subresource: finalize, old: {spec.finalizers: [kubernetes]}, set: {spec.finalizers: [a.io/b], status.phase: Terminating}}
- {name: finalize badly, from: team, settings: *shipped, subresource: finalize, set: {spec.finalizers: [cleanup, a/b/c]}}
- {name: account, from: account, settings: *shipped, set: {secrets: [{name: A_, namespace: other, kind: Secret}, {}], imagePullSecrets: [{name: A_}, {}]}}
- {name: account updated, from: account, settings: *shipped, old: {}, set: {secrets: [{name: a, uid: u}]}}
- {name: bad account name, from: account, settings: *shipped, set: {metadata.name: A}}
- {name: mountable secrets, from: account, settings: *shipped, set: {metadata.annotations: {kubernetes.io/enforce-mountable-secrets: "false"}}}
- {name: mountable secrets added, from: account, settings: *shipped, old: {}, set: {metadata.annotations: {kubernetes.io/enforce-mountable-secrets: "true"}}}
- {name: mountable secrets changed, from: account, settings: *shipped, old: {metadata.annotations: {kubernetes.io/enforce-mountable-secrets: "false"}}, set: {metadata.annotations: {kubernetes.io/enforce-mountable-secrets: "true"}}}
