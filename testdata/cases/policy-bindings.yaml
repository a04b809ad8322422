# The old objects bind a policy that does not exist.
objects:
  validating:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicyBinding
    metadata: {name: widgets}
    spec: {policyName: absent, validationActions: [Deny]}
  mutating:
    apiVersion: admissionregistration.k8s.io/v1alpha1
    kind: MutatingAdmissionPolicyBinding
    metadata: {name: widgets}
    spec: {policyName: absent}
cases:
- name: defaults
  from: validating
  set: &full
    metadata.finalizers: [plain]
    spec.paramRef: {name: limits, namespace: Any Thing, parameterNotFoundAction: Allow}
    spec.matchResources: {excludeResourceRules: [{<<: &rule {apiGroups: [widgets.example.com], apiVersions: [v1], resources: [widgets]}, operations: [CREATE]}]}
- {name: alpha parameters, from: validating, set: {apiVersion: admissionregistration.k8s.io/v1alpha1, spec.paramRef: {name: a}}, settings: [all]}
- {name: beta parameters, from: validating, set: {apiVersion: admissionregistration.k8s.io/v1beta1, spec.paramRef: {name: a}}, settings: [all]}
- {name: empty, from: validating, set: {spec: {paramRef: {}}, metadata.name: Widgets}}
- {name: empty kept, from: validating, old: {spec: {}}}
- {name: bad actions, from: validating, set: {spec.validationActions: [Deny, Warn, Warn, "", Log, Log], spec.policyName: A}, settings: [shipped]}
- {name: bad parameters, from: validating, set: {spec.paramRef: {name: "..", selector: {matchExpressions: [{key: a, operator: In, values: ["-"]}]}, parameterNotFoundAction: ""}}, settings: [shipped]}
- {name: bad missing parameter action, from: validating, set: {spec.paramRef: {selector: {}, parameterNotFoundAction: Warn}}, settings: [shipped]}
- {name: bad matching, from: validating, set: {spec.matchResources: {matchPolicy: Loose, resourceRules: [{}]}}, settings: [shipped]}
- {name: reserved name, from: validating, set: {metadata.name: a.static.k8s.io}, releases: ["1.36", "1.37"]}
- {name: reserved policy, from: validating, set: {spec.policyName: a.static.k8s.io}, releases: ["1.36", "1.37"]}
- {name: update, from: validating, old: {}, set: {spec.policyName: other}, settings: [shipped]}

- {name: mutating defaults, from: mutating, set: *full, settings: [all]}
- {name: mutating alpha parameters, from: mutating, set: {spec.paramRef: {name: a}}, settings: [all]}
- {name: mutating beta parameters, from: mutating, set: {apiVersion: admissionregistration.k8s.io/v1beta1, spec.paramRef: {name: a}}, settings: [all]}
- {name: mutating stable parameters, from: mutating, set: {apiVersion: admissionregistration.k8s.io/v1, spec.paramRef: {name: a}}, releases: ["1.36", "1.37"]}
- {name: mutating empty, from: mutating, set: {spec: {}, metadata.name: Widgets}, settings: [all]}
- name: mutating bad matching
  from: mutating
  settings: [all]
  set:
    spec.policyName: A
    spec.matchResources: {matchPolicy: Loose, resourceRules: [{<<: *rule, operations: [DELETE]}], excludeResourceRules: [{<<: *rule, operations: [DELETE]}]}
- {name: mutating reserved name, from: mutating, set: {metadata.name: a.static.k8s.io}, releases: ["1.36", "1.37"], settings: [all]}
- {name: mutating update, from: mutating, old: {}, set: {spec.policyName: other}, settings: [all]}
- {name: empty list added, from: validating, old: {spec.matchResources: {}}, set: {spec.matchResources.resourceRules: []}, settings: [shipped]}
