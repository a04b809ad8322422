# A stored policy is live, so the old objects match no real resource.
objects:
  validating:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingAdmissionPolicy
    metadata: {name: widgets}
    spec:
      matchConstraints: &widgets
        resourceRules: [{<<: &rule {apiGroups: [widgets.example.com], apiVersions: [v1], resources: [widgets]}, operations: [CREATE]}]
      validations: [{expression: "object.spec.size < 9"}]
  mutating:
    apiVersion: admissionregistration.k8s.io/v1alpha1
    kind: MutatingAdmissionPolicy
    metadata: {name: widgets}
    spec:
      matchConstraints: *widgets
      reinvocationPolicy: Never
      mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: "Object{spec: Object.spec{size: 1}}"}}]
cases:
- {name: defaults, from: validating, set: {metadata.finalizers: [plain], status.observedGeneration: 4}}
- {name: alpha, from: validating, set: {apiVersion: admissionregistration.k8s.io/v1alpha1}, settings: [all]}
- {name: beta, from: validating, set: {apiVersion: admissionregistration.k8s.io/v1beta1}, settings: [all]}
- {name: empty, from: validating, set: {spec: {}, metadata.name: Widgets}, settings: [shipped]}
- {name: reserved name, from: validating, set: {metadata.name: a.static.k8s.io}, releases: ["1.36", "1.37"]}
- {name: reserved name kept, from: validating, old: {metadata.name: a.static.k8s.io}, releases: ["1.36", "1.37"]}
- name: bad matching
  from: validating
  settings: [shipped]
  set:
    spec.failurePolicy: ""
    spec.matchConstraints:
      matchPolicy: ""
      objectSelector: {matchExpressions: [{key: a, operator: In, values: ["-"]}]}
      excludeResourceRules: [{<<: *rule, resourceNames: [a, a, b/c, "", ".."]}]
- {name: resources that no policy sees, from: validating, set: {"spec.matchConstraints.resourceRules[0]": {operations: [CREATE], apiVersions: [v1], apiGroups: [authentication.k8s.io], resources: [tokenreviews]}}, releases: ["1.37"]}
- {name: parameters, from: validating, set: {spec.paramKind: {apiVersion: a.b/v1, kind: MyKind}, "spec.validations[0].expression": "params.x == 1"}, settings: [shipped]}
- {name: empty parameter kind, from: validating, set: {spec.paramKind: {}}, settings: [shipped]}
- {name: parameter group, from: validating, set: {spec.paramKind: {apiVersion: A/v1, kind: a.b}}, settings: [shipped]}
- {name: parameter slashes, from: validating, set: {spec.paramKind: {apiVersion: a/b/c, kind: A}}, settings: [shipped]}
- {name: parameter version missing, from: validating, set: {spec.paramKind: {apiVersion: a/, kind: A}}, settings: [shipped]}
- {name: parameter slash alone, from: validating, set: {spec.paramKind: {apiVersion: /, kind: A}}, settings: [shipped]}
- {name: parameter group missing, from: validating, set: {spec.paramKind: {apiVersion: /v1, kind: A}}, settings: [shipped]}
- name: bad validations
  from: validating
  settings: [shipped]
  set:
    spec.validations:
    - {expression: " "}
    - {expression: "params.x == 1"}
    - {expression: "true", message: " "}
    - {expression: "true", message: "a\nb"}
    - {expression: "true", message: "a\n"}
    - {expression: "true", message: "a\rb"}
    - {expression: "true ||\nfalse"}
    - {expression: "true", messageExpression: " "}
    - {expression: "true", messageExpression: "authorizer.path('/').check('get').reason()"}
    - {expression: "authorizer.path('/').check('get').allowed()", reason: Unauthorized}
    - {expression: "true", reason: ""}
    - {expression: "true", reason: RequestEntityTooLarge, messageExpression: "object.x"}
    - {expression: "Object{} == Object{}"}
    - {expression: "variables.x"}
    - {expression: "has(variables) || variables != null"}
    - {expression: "variables != null"}
    - {expression: "\u00a0true"}
    - {expression: "true", messageExpression: "\u00a0'a'"}
- name: variables
  from: validating
  settings: [shipped]
  set:
    spec.variables: [{name: size, expression: "1"}, {name: twice, expression: "[variables.size * 2]"}, {name: _any, expression: "authorizer"}]
    spec.validations: [{expression: "variables.twice[0] > 1", messageExpression: "string(variables.size)"}]
    spec.auditAnnotations: [{key: size, valueExpression: "string(variables.size)"}, {key: none, valueExpression: "null"}]
- name: bad variables
  from: validating
  settings: [shipped]
  set:
    spec.variables:
    - {}
    - {name: " ", expression: " "}
    - {name: early, expression: "variables.late"}
    - {name: late, expression: "1"}
    - {name: late, expression: "'a'"}
    - {name: namespace, expression: "1"}
    - {name: a-b, expression: "1"}
    - {name: blank}
    - {name: "true", expression: "params"}
    - {name: spaced, expression: "\u00a01"}
    - {name: "a ", expression: "1"}
    spec.validations: [{expression: "variables.late == 'a'"}, {expression: "variables.early == 1"}, {expression: "variables.blank == 1"}, {expression: "variables.late == 1"}, {expression: "variables.__namespace__ == 1"}]
    spec.matchConditions: [{name: a, expression: "variables.late == 'a'"}, {name: b, expression: "params.a == 1"}]
- {name: conditions with parameters, from: validating, set: {spec.paramKind: {apiVersion: v1, kind: ConfigMap}, spec.matchConditions: [{name: a, expression: "params.a == 1"}]}, settings: [shipped]}
- name: bad audit annotations
  from: validating
  settings: [shipped]
  set:
    spec.validations: null
    spec.auditAnnotations:
    - {}
    - {key: a/b, valueExpression: " "}
    - {key: a, valueExpression: "params.x"}
    - {key: a, valueExpression: "authorizer.path('/').check('get').reason()"}
    - {key: b, valueExpression: {$repeat: [5121, "1"]}}
    - {key: c, valueExpression: "true ? 'a' : null"}
    - {valueExpression: "'a'"}
- {name: many audit annotations, from: validating, set: {spec.auditAnnotations: {$repeat: [21, [{key: k$i, valueExpression: "'a'"}]]}}, settings: [shipped]}
- {name: audit annotations of a nameless policy, from: validating, set: {metadata.name: null, spec.auditAnnotations: [{key: a, valueExpression: "'a'"}]}, settings: [shipped]}
- name: stored functions
  from: validating
  settings: [shipped]
  old:
    spec.variables: [{name: a, expression: &new "[1].includes(1)"}]
    spec.validations: [{expression: &newer "[2].includes(1)", messageExpression: &text "string([3].includes(1))"}]
    spec.auditAnnotations: [{key: a, valueExpression: &note "string([4].includes(1))"}]
    spec.matchConditions: [{name: a, expression: &when "[5].includes(1)"}]
  set:
    spec.validations[1]: {expression: *new, messageExpression: *note}
    spec.validations[2]: {expression: " [2].includes(1)", messageExpression: " string([3].includes(1))"}
    spec.variables[1]: {name: b, expression: *newer}
    spec.auditAnnotations[1]: {key: b, valueExpression: *text}
    spec.auditAnnotations[2]: {key: c, valueExpression: " string([4].includes(1))"}
    spec.matchConditions[1]: {name: b, expression: *newer}
    spec.matchConditions[2]: {name: c, expression: " [5].includes(1)"}
- name: stored older functions
  from: validating
  settings: [shipped]
  old:
    spec.variables: [{name: a, expression: &pairs "[1].all(i, v, i < v)"}, {name: b, expression: &format "format.named('a').hasValue()"}, {name: c, expression: &semver "isSemver('1.0.0')"}]
    spec.validations: [{expression: *pairs}, {expression: *format}, {expression: *semver}, {expression: "[2, 1].sort()[0] == 1"}]
- {name: bad expression kept, from: validating, old: {"spec.validations[0].expression": "1 +"}, settings: [shipped]}
- {name: bad conditions kept, from: validating, old: {spec.matchConditions: &broken [{name: "-", expression: "1 +"}]}, set: {spec.failurePolicy: Ignore}, settings: [shipped]}
- {name: bad conditions with new parameters, from: validating, old: {spec.matchConditions: *broken}, set: {spec.paramKind: {apiVersion: v1, kind: ConfigMap}}, settings: [shipped]}
- {name: bad selector kept, from: validating, old: {spec.matchConstraints.objectSelector: {matchExpressions: [{key: a, operator: In, values: ["-"]}]}}, settings: [shipped]}
- name: status
  from: validating
  subresource: status
  settings: [shipped]
  old: {spec.validations: null}
  set:
    metadata.labels: {a: b}
    metadata.finalizers: [plain]
    spec.failurePolicy: Ignore
    status: {observedGeneration: -1, typeChecking: {expressionWarnings: [{fieldRef: "spec.validations[0].expression", warning: odd}]}}
- name: bad status
  from: validating
  subresource: status
  set:
    status.conditions: [{}, {type: A, status: "True", reason: B, lastTransitionTime: "2024-01-01T00:00:00Z"}, {type: A, status: Maybe}]
    status.typeChecking.expressionWarnings: [{}, {fieldRef: " ", warning: " "}, {fieldRef: "spec[", warning: a}, {fieldRef: "a b", warning: a}, {fieldRef: "{.a}", warning: a}, {fieldRef: ".a[?(@.b==1)]", warning: a}]
- {name: bad status kept, from: validating, subresource: status, old: {status.conditions: [{type: A}, {type: A}]}, settings: [shipped]}
- {name: bad status beside an update, from: validating, old: {status.conditions: [{type: A}, {type: A}]}, set: {spec.failurePolicy: Ignore}, settings: [shipped]}

- {name: mutating alpha, from: mutating, set: {metadata.finalizers: [plain]}, settings: [all]}
- {name: mutating beta, from: mutating, set: {apiVersion: admissionregistration.k8s.io/v1beta1}, settings: [all]}
- {name: mutating stable, from: mutating, set: {apiVersion: admissionregistration.k8s.io/v1}, releases: ["1.35", "1.36", "1.37"]}
- {name: mutating empty, from: mutating, set: {spec: {}, metadata.name: Widgets}, settings: [all]}
- {name: mutating reserved name, from: mutating, set: {metadata.name: a.static.k8s.io}, releases: ["1.36", "1.37"], settings: [all]}
- name: mutating bad matching
  from: mutating
  settings: [all]
  set:
    spec.failurePolicy: Maybe
    spec.reinvocationPolicy: Always
    spec.paramKind: {}
    spec.matchConstraints:
      resourceRules: [{<<: *rule, operations: [DELETE, PATCH, CONNECT]}, {<<: *rule, operations: ["*"]}]
      excludeResourceRules: [{<<: *rule, operations: [DELETE]}]
- {name: mutating no rules, from: mutating, set: {spec.matchConstraints: {}}, settings: [all]}
- name: bad mutations
  from: mutating
  settings: [all]
  set:
    spec.variables: [{name: a, expression: "1"}, {name: b, expression: "Object{}"}, {name: c, expression: "jsonpatch.escapeKey('a')"}]
    spec.matchConditions: [{name: a, expression: "variables.a == 1"}, {name: b, expression: "Object{} == Object{}"}]
    spec.mutations:
    - {}
    - {patchType: Merge, jsonPatch: {}}
    - {patchType: JSONPatch, applyConfiguration: {}}
    - {patchType: ApplyConfiguration, jsonPatch: {}}
    - {patchType: JSONPatch, jsonPatch: {expression: " "}}
    - {patchType: JSONPatch, jsonPatch: {expression: "[JSONPatch{op: 'add', path: jsonpatch.escapeKey('a'), value: variables.a}]"}}
    - {patchType: JSONPatch, jsonPatch: {expression: "[]"}}
    - {patchType: JSONPatch, jsonPatch: {expression: "JSONPatch{op: 'add'}"}}
    - {patchType: ApplyConfiguration, applyConfiguration: {expression: "Object{a: params.a}"}}
    - {patchType: ApplyConfiguration, applyConfiguration: {expression: "Object{a: authorizer.path('/').check('get').allowed()}"}}
    - {patchType: ApplyConfiguration, applyConfiguration: {expression: "Object.spec{}"}}
    - {patchType: ApplyConfiguration, applyConfiguration: {expression: "Object{a: variables.z}"}, jsonPatch: {expression: "1"}}
    - {patchType: ApplyConfiguration, applyConfiguration: {expression: "variables == null ? Object{} : Object{}"}}
- {name: mutation without variables, from: mutating, set: {"spec.mutations[0].applyConfiguration.expression": "Object{a: variables}"}, settings: [all]}
- name: mutating stored functions
  from: mutating
  settings: [all]
  old:
    spec.variables: [{name: a, expression: *new}]
    spec.matchConditions: [{name: a, expression: *when}]
    spec.mutations:
    - {patchType: ApplyConfiguration, applyConfiguration: {expression: "Object{a: [1].includes(1)}"}}
    - {patchType: JSONPatch, jsonPatch: {expression: "[JSONPatch{value: [1].includes(1)}]"}}
  set: {"spec.matchConditions[0].name": b}
- {name: mutating update, from: mutating, old: {spec.matchConditions: *broken}, set: {spec.reinvocationPolicy: IfNeeded}, settings: [all]}
- {name: mutating bad conditions with new parameters, from: mutating, old: {spec.matchConditions: *broken}, set: {spec.paramKind: {apiVersion: v1, kind: ConfigMap}}, settings: [all]}
- name: reserved words
  from: validating
  releases: ["1.31", "1.37"]
  settings: [shipped]
  set: {spec.variables: [{name: void, expression: "1"}, {name: while, expression: "1"}, {name: var, expression: "1"}, {name: a__b, expression: "1"}, {name: __, expression: "1"}, {name: int, expression: "1"}, {name: in, expression: "1"}]}
- {name: status of a reserved name, from: validating, subresource: status, old: {metadata.name: a.static.k8s.io}, releases: ["1.37"]}
- {name: status of a bad name, from: validating, subresource: status, old: {metadata.name: Widgets}, releases: ["1.31", "1.37"], settings: [shipped]}
- {name: empty list added, from: validating, old: {}, set: {spec.variables: []}, settings: [shipped]}
- {name: mutating empty list added, from: mutating, old: {}, set: {spec.variables: []}, settings: [all]}
