# A stored webhook is live, so the old objects name a service that does not exist, and match no real resource.
objects:
  validating:
    apiVersion: admissionregistration.k8s.io/v1
    kind: ValidatingWebhookConfiguration
    metadata: {name: widgets}
    webhooks:
    - &hook
      name: check.widgets.example.com
      clientConfig: {service: {namespace: nowhere, name: absent}}
      rules: [{operations: [CREATE], apiGroups: [widgets.example.com], apiVersions: [v1], resources: [widgets]}]
      sideEffects: None
      admissionReviewVersions: [v1]
  mutating: {apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, metadata: {name: widgets}, webhooks: [*hook]}
  twins: {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: widgets}, webhooks: [*hook, *hook]}
  mutating twins: {apiVersion: admissionregistration.k8s.io/v1, kind: MutatingWebhookConfiguration, metadata: {name: widgets}, webhooks: [*hook, *hook]}
cases:
- {name: validating defaults, from: validating, set: {metadata.finalizers: [plain]}, settings: [shipped]}
- {name: mutating defaults, from: mutating, set: {metadata.finalizers: [plain]}, settings: [shipped]}
- {name: empty webhook, from: mutating, set: {webhooks: [{}], metadata.name: Widgets}, settings: [shipped]}
- name: bad choices
  from: mutating
  settings: [shipped]
  set:
    webhooks[0].name: example.com
    webhooks[0].failurePolicy: ""
    webhooks[0].matchPolicy: Loose
    webhooks[0].sideEffects: Some
    webhooks[0].reinvocationPolicy: Always
    webhooks[0].timeoutSeconds: 31
    webhooks[0].admissionReviewVersions: [v2, v2, V3]
    webhooks[0].objectSelector: {matchExpressions: [{key: a, operator: In, values: ["-"]}]}
    webhooks[0].namespaceSelector: {matchLabels: {"-": a}}
- {name: repeated name, from: twins, settings: [shipped]}
- {name: repeated empty name, from: mutating twins, set: {"webhooks[0].name": "", "webhooks[1].name": ""}, settings: [shipped]}
- {name: name with a final dot, from: validating, set: {"webhooks[0].name": a.example.com.}, settings: [shipped]}
- {name: url, from: validating, set: {"webhooks[0].clientConfig": {url: "https://127.0.0.1:1/check", caBundle: YWJj}}, settings: [shipped]}
- {name: bad url, from: validating, set: {"webhooks[0].clientConfig": {url: "http://me:pw@/x?y=1#z"}}, settings: [shipped]}
- {name: no url at all, from: validating, set: {"webhooks[0].clientConfig": {url: "https://%zz"}}, settings: [shipped]}
- {name: url and service, from: validating, set: {"webhooks[0].clientConfig.url": "x", "webhooks[0].clientConfig.service.name": ""}, settings: [shipped]}
- {name: bad service, from: validating, set: {"webhooks[0].clientConfig.service": {port: 0, path: "a//B"}}, settings: [shipped]}
- {name: service path, from: twins, set: {"webhooks[1].name": b.example.com, "webhooks[0].clientConfig.service.path": /a.b/c/, "webhooks[1].clientConfig.service.path": //}, settings: [shipped]}
- name: bad rules
  from: validating
  settings: [shipped]
  set:
    webhooks[0].rules:
    - {}
    - {operations: ["*", PATCH], apiGroups: ["*", ""], apiVersions: ["*", ""], resources: [""], scope: ""}
    - {operations: [CREATE, CREATE], apiGroups: [A, A], apiVersions: [V, V], resources: [a, a, A/b/c]}
- name: overlapping resources
  from: validating
  settings: [shipped]
  set:
    webhooks[0].rules:
    - {<<: &rule {operations: [CREATE], apiGroups: [widgets.example.com], apiVersions: [v1]}, resources: ["*/*", a]}
    - {<<: *rule, resources: ["*", a]}
    - {<<: *rule, resources: [a, "*"]}
    - {<<: *rule, resources: ["*", a, "*"]}
    - {<<: *rule, resources: ["*", a, a/b]}
    - {<<: *rule, resources: ["*", a/b, "*/c"]}
    - {<<: *rule, resources: [a/*, a/b, a]}
    - {<<: *rule, resources: [a/b, a/*]}
    - {<<: *rule, resources: ["*/b", a/b]}
    - {<<: *rule, resources: [a/b, "*/b"]}
    - {<<: *rule, resources: [a/*, a/*]}
    - {<<: *rule, resources: ["*/*", a/b]}
    - {<<: *rule, resources: ["*", "*"]}
    - {<<: *rule, resources: [a, "*", ""]}
    - {<<: *rule, resources: [a/*, a/b/c, /, a/]}
- name: resources that no webhook sees
  from: validating
  set:
    webhooks[0].rules:
    - {operations: [CREATE], apiGroups: [authentication.k8s.io], apiVersions: [v1], resources: [tokenreviews, selfsubjectreviews]}
    - {operations: [UPDATE], apiGroups: [authorization.k8s.io], apiVersions: ["*"], resources: [subjectaccessreviews, localsubjectaccessreviews, selfsubjectaccessreviews, selfsubjectrulesreviews]}
    - {operations: [CREATE], apiGroups: ["*"], apiVersions: [v1], resources: [tokenreviews]}
    - {operations: [CREATE], apiGroups: [authorization.k8s.io], apiVersions: [v1], resources: ["*"]}
    - {operations: [CREATE], apiGroups: [authentication.k8s.io], apiVersions: [v9], resources: [tokenreviews]}
    - {operations: [CREATE], apiGroups: [authentication.k8s.io], apiVersions: [v1], resources: [tokenreviews/*]}
    - {operations: [CREATE], apiGroups: [authentication.k8s.io], apiVersions: [v1beta1], resources: [tokenreviews]}
    - {operations: [CREATE], apiGroups: [admissionregistration.k8s.io], apiVersions: [v1], resources: [validatingadmissionpolicies]}
- name: update to a resource that no webhook sees
  from: mutating
  releases: ["1.36", "1.37"]
  old: {}
  set: {"webhooks[0].rules[1]": {operations: [CREATE], apiGroups: [apps, authentication.k8s.io], apiVersions: [v1], resources: [tokenreviews]}}
- {name: reserved name, from: validating, set: {metadata.name: a.static.k8s.io}, releases: ["1.35", "1.36", "1.37"]}
- {name: reserved name kept, from: mutating, old: {metadata.name: a.static.k8s.io}, releases: ["1.35", "1.36", "1.37"]}
- name: bad conditions
  from: validating
  settings: [shipped]
  set:
    webhooks[0].matchConditions:
    - {}
    - {name: "-", expression: " "}
    - {name: a, expression: "object.x"}
    - {name: a, expression: "params.x == 1"}
    - {name: b, expression: "variables.x == 1"}
    - {name: c, expression: "authorizer.path('/').check('get').allowed() && namespaceObject.metadata.name == request.name"}
    - {expression: "true"}
- {name: too many conditions, from: mutating, set: {"webhooks[0].matchConditions": {$repeat: [65, [{name: c$i, expression: "true"}]]}}, releases: ["1.31", "1.37"], settings: [shipped]}
- name: functions by release
  from: validating
  set:
    webhooks[0].matchConditions: &functions
    - {name: ip, expression: "isIP('::1')"}
    - {name: format, expression: "format.dns1123Label().validate('a').hasValue()"}
    - {name: selector, expression: "authorizer.group('').resource('pods').labelSelector('a').check('get').allowed()"}
    - {name: pairs, expression: "[1].all(i, v, i < v)"}
    - {name: semver, expression: "isSemver('1.0.0')"}
    - {name: sort, expression: "[2, 1].sort()[0] == 1"}
    - {name: includes, expression: "[1].includes(1)"}
    - {name: first, expression: "[1].first().hasValue()"}
    - {name: unwrap, expression: "optional.unwrap([optional.of(1)]).size() == 1"}
    - {name: sign, expression: "quantity('1').sign() == 1"}
    - {name: signOf, expression: "sign(quantity('1')) == 1"}
- {name: stored functions, from: validating, old: {"webhooks[0].matchConditions": *functions}, set: {"webhooks[0].matchConditions[0].name": renamed}}
- {name: bad conditions kept, from: validating, old: {"webhooks[0].matchConditions": &broken [{name: "-", expression: "1 +"}]}, set: {"webhooks[0].timeoutSeconds": 5}, settings: [shipped]}
- {name: bad conditions kept by a renamed webhook, from: mutating, old: {"webhooks[0].matchConditions": *broken}, set: {"webhooks[0].name": b.example.com}, settings: [shipped]}
- {name: bad conditions kept beside new ones, from: twins, old: {"webhooks[0].matchConditions": *broken}, set: {"webhooks[1].matchConditions": [{name: a, expression: "true"}]}, settings: [shipped]}
- {name: bad conditions kept by more webhooks, from: mutating, old: {"webhooks[0].matchConditions": *broken}, set: {"webhooks[1]": *hook}, settings: [shipped]}
- {name: metadata changes, from: validating, old: {metadata.generation: 3}, set: {metadata.labels: {a: b}}, settings: [shipped]}
- {name: bad name kept, from: validating, old: {metadata.name: Widgets}, settings: [shipped]}
- name: old faults spread
  from: twins
  settings: [shipped]
  old: &faults
    webhooks[0].sideEffects: Some
    webhooks[0].admissionReviewVersions: [v2]
    webhooks[0].objectSelector: {matchExpressions: [{key: a, operator: In, values: ["-"]}]}
  set: &spread
    webhooks[1].sideEffects: Unknown
    webhooks[1].admissionReviewVersions: [v3]
    webhooks[1].namespaceSelector: {matchExpressions: [{key: b, operator: In, values: ["+"]}]}
- {name: old faults spread when mutating, from: mutating twins, old: *faults, set: *spread, settings: [shipped]}
- {name: new faults, from: validating, old: {}, set: *faults, settings: [shipped]}
- {name: old gaps excuse, from: validating, old: {"webhooks[0].sideEffects": null, "webhooks[0].admissionReviewVersions": null}, set: *faults, settings: [shipped]}
- {name: unknown side effects kept, from: validating, old: {"webhooks[0].sideEffects": Many}, settings: [shipped]}
- {name: bad selector key excuses a value, from: validating, old: {"webhooks[0].namespaceSelector": {matchLabels: {"-": a}}}, set: {"webhooks[0].namespaceSelector": {matchExpressions: [{key: b, operator: In, values: ["+"]}]}}, settings: [shipped]}
- name: syntax by release
  from: validating
  settings: [shipped]
  set:
    webhooks[0].matchConditions:
    - {name: quoted, expression: "object.`a-b` == 1"}
    - {name: keyword, expression: "object.namespace == object.if"}
    - {name: requestKeyword, expression: "request.namespace == request.__namespace__"}
    - {name: last, expression: "[1].last().hasValue() && [optional.of(1)].unwrapOpt() == [1]"}
    - {name: optional, expression: "object.?a.optFlatMap(x, optional.of(x)).orValue(1) == 1"}
    - {name: mixed, expression: "[1, 'a'].size() == 2"}
    - {name: regex, expression: "'a'.matches('(')"}
    - {name: find, expression: "'a'.find('(') == ''"}
    - {name: format, expression: "'%d %z'.format([1, 2]) == ''"}
    - {name: reverse, expression: "'a'.reverse() == 'a'"}
    - {name: flatten, expression: "[[1]].flatten().distinct().slice(0, 1) == lists.range(1)"}
    - {name: transform, expression: "{'a': 1}.transformMapEntry(k, v, {v: k}).size() == 1"}
    - {name: normalize, expression: "semver('v1', true).major() == 1"}
    - {name: conversion, expression: "int('a') == 1"}
    - {name: duration, expression: "duration('a') > duration('1s')"}
    - {name: nullable, expression: "namespaceObject == null || request.userInfo == null || request.name == null"}
    - {name: uid, expression: "request.uid == namespaceObject.metadata.uid"}
    - {name: math, expression: "math.greatest(1, 2) == cel.bind(a, 1, a)"}
    - {name: masked, expression: "cidr('::/0').masked().containsIP(ip('::1')) && ip.isCanonical('::1')"}
- {name: service without a name, from: validating, set: {"webhooks[0].clientConfig.service.name": ""}, settings: [shipped]}
- {name: mutating service without a name, from: mutating, set: {"webhooks[0].clientConfig.service.name": ""}, settings: [shipped]}
- {name: empty list added, from: validating, old: {}, set: {"webhooks[0].matchConditions": []}, settings: [shipped]}
- {name: mutating empty list added, from: mutating, old: {}, set: {"webhooks[0].matchConditions": []}, settings: [shipped]}
- {name: empty labels added, from: validating, old: {}, set: {"webhooks[0].objectSelector": {matchLabels: {}}}, settings: [shipped]}
- {name: empty list kept, from: validating, old: {"webhooks[0].matchConditions": []}, settings: [shipped]}
- {name: bad conditions kept beside an empty list, from: twins, old: {"webhooks[0].matchConditions": *broken}, set: {"webhooks[1].matchConditions": []}, settings: [shipped]}
- {name: chained optional macros, from: validating, releases: ["1.31", "1.32"], settings: [shipped], set: {"webhooks[0].matchConditions": [{name: a, expression: "object.?a.optMap(x, x + 1).optFlatMap(x, optional.of(x)).orValue(1) == 1"}]}}
