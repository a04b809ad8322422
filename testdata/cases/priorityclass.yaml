objects:
  class: {apiVersion: scheduling.k8s.io/v1, kind: PriorityClass, metadata: {name: urgent}, value: 1000}
cases:
- {name: as it is, from: class}
- {name: highest, from: class, set: {value: 1000000000, globalDefault: true, preemptionPolicy: Never}}
- {name: too high, from: class, set: {value: 1000000001, preemptionPolicy: Always}}
- {name: empty policy, from: class, set: {preemptionPolicy: ""}}
- {name: reserved name, from: class, set: {metadata.name: system-urgent}}
- {name: reserved name with a high value, from: class, set: {metadata.name: system-urgent, value: 2000000000}}
- {name: system class with another value, from: class, set: {metadata.name: system-node-critical, value: 2000000000}}
- {name: system class as the default, from: class, set: {metadata.name: system-cluster-critical, value: 2000000000, globalDefault: true}}
- {name: plain finalizer, from: class, set: {metadata.finalizers: [plain]}}
- {name: plain finalizer arrives, from: class, old: {}, set: {metadata.finalizers: [plain]}}
- {name: all that may change, from: class, old: {metadata.name: system-Urgent, value: 2000000000, preemptionPolicy: Always}, set: {globalDefault: true, description: first}}
- {name: all that may not change, from: class, old: {}, set: {value: 2000000000, preemptionPolicy: Always}}
