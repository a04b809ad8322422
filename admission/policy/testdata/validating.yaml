# A policy is its spec. It has one binding that denies, and matches everything, unless it says otherwise.
# Each expression under "asks" is a policy of its own that warns. A text in «» is compared with the server's.

a pod as expressions see it:
  send: pod
  asks:
  - object.apiVersion == 'v1' && object.kind == 'Pod' && oldObject == null
  - has(object.metadata.uid) && has(object.metadata.creationTimestamp) && object.status.phase == 'Pending'
  - object.spec.containers[0].resources.limits.memory == '1Gi' && object.spec.containers[0].ports[0].containerPort == 80
  - object.spec.containers[0].args.join('-') == 'a-b'
  - object.spec.containers[0].args + ['c'] == ['a', 'b', 'c']
  - has(object.spec.hostNetwork)
  - object.spec.securityContext == {} && size(object.spec.securityContext) == 0
  - object.spec.?nodeName.orValue('none') == 'none'
  - object.spec.nodeName == ''
  - object.spec.containers[0].ports[0].all(key, key in ['containerPort', 'protocol'])
  - type(object.spec) == map && type(object.spec.containers) == list
  - "'%s'.format([object.spec.containers[0].args]).contains('a')"
  - optional.ofNonZeroValue(object.spec.securityContext).hasValue()
  - object.spec.containers[0].args[dyn(1u)] == 'b'
  - object.spec.containers[0].resources == dyn('text')
  - "'app' in object.metadata.labels && !(1 in object.metadata.labels)"
a template's metadata:
  send: deployment
  asks:
  - has(object.spec.template.metadata.creationTimestamp)
  - size(object.spec.template.metadata) == 1
  - object.spec.strategy.rollingUpdate.maxSurge == '25%'
  - has(object.status) && object.status == {}
a secret: {send: secret, asks: ["object.data.key == 'dGV4dA=='", "has(object.stringData)"]}
the request:
  send: pod
  asks:
  - request.operation == 'CREATE' && request.name == 'web' && request.namespace == 'team'
  - request.kind.kind == 'Pod' && request.resource.resource == 'pods' && request.requestKind == request.kind
  - request.userInfo.username == 'dev' && 'builders' in request.userInfo.groups
  - request.subResource == ''
  - has(request.userInfo.extra)
  - request.options.kind == 'CreateOptions' && has(request.dryRun)
the namespace:
  send: pod
  asks:
  - namespaceObject.metadata.labels.env == 'prod' && namespaceObject.metadata.labels['kubernetes.io/metadata.name'] == 'team'
  - namespaceObject.status.phase == 'Active'
  - has(namespaceObject.metadata.annotations)
  - has(dyn(namespaceObject).kind)
a Namespace is in none: {send: namespace, asks: ["namespaceObject == null", "has(request.namespace)"]}
a role is in none: {send: role, asks: ["namespaceObject == null", "has(request.namespace)", "object.rules == null"]}
a namespace that is missing: {send: homeless deployment, policies: [{failurePolicy: Ignore, validations: [{expression: "true"}]}]}
an update:
  send: deployment
  old: unlabelled deployment
  asks: ["object.spec == oldObject.spec", "object.metadata == oldObject.metadata", "request.options.kind == 'UpdateOptions' && oldObject.kind == 'Deployment'"]
a delete:
  delete: pod
  asks: ["object == null && oldObject.metadata.name == 'web'", "request.operation == 'DELETE' && request.options.kind == 'DeleteOptions'", "request.name == 'web'"]
a status:
  send: running pod
  old: pod
  subresource: status
  asks: ["object.status.phase == 'Running' && request.subResource == 'status' && request.requestSubResource == 'status'"]
a scale:
  send: scale
  old: deployment
  subresource: scale
  asks:
  - object.kind == 'Scale' && object.spec.replicas == 5 && oldObject.spec.replicas == 3
  - request.kind.group == 'autoscaling' && request.resource.group == 'apps'
  - has(object.metadata.labels)
  - object.status.selector == 'app=shop'
a widget's scale:
  send: scale
  old: widget
  subresource: scale
  rules: [{apiGroups: [example.com], apiVersions: [v2], resources: [widgets/scale]}]
  asks: ["object.kind == 'Scale' && oldObject.spec.replicas == 2", "request.resource.version == 'v2'", "false"]
an eviction:
  send: eviction
  old: pod
  subresource: eviction
  asks: ["object.kind == 'Eviction' && oldObject == null && request.operation == 'CREATE' && request.kind.group == 'policy'", "false"]
a binding:
  send: binding
  old: pod
  subresource: binding
  asks: ["object.kind == 'Binding' && object.target.name == 'one' && oldObject == null", "false"]
a widget: {send: widget, asks: ["object.spec.colour == 'red' && object.spec.parts[0].count == 1 && object.metadata.generation == 1", "has(object.status)"]}
the library of quantities and addresses: {send: pod, policies: [{validations: [{expression: "quantity('1Gi').isGreaterThan(quantity('1M')) && ip('10.0.0.1').family() == 4"}]}]}
the library of formats: {send: pod, policies: [{validations: [{expression: "!format.dns1123Label().validate('a').hasValue()"}]}]}
the library of loops with two variables: {send: pod, policies: [{validations: [{expression: "[1].all(i, v, v > i)"}]}]}
the library of semantic versions: {send: pod, policies: [{validations: [{expression: "isSemver('1.0.0')"}]}]}
the library of sort: {send: pod, policies: [{validations: [{expression: "[2, 1].sort() == [1, 2]"}]}]}
the library of first: {send: pod, policies: [{validations: [{expression: "[1].first().hasValue()"}]}]}
the library of includes: {send: pod, policies: [{validations: [{expression: "[1].includes(1)"}]}]}
the library of selectors: {send: pod, policies: [{validations: [{expression: "authorizer.group('').resource('pods').labelSelector('a=b').check('list').allowed()"}]}]}
the authorizer:
  send: pod
  asks:
  - authorizer.requestResource.check('create').allowed() && authorizer.path('/x').check('get').allowed()
  - "['a', 'b', 'c'].all(verb, authorizer.requestResource.check(verb).allowed())"

# Matching
another version of an autoscaler:
  send: autoscaler v1
  rules: [{apiGroups: [autoscaling], apiVersions: [v2], resources: [horizontalpodautoscalers]}]
  asks:
  - object.apiVersion == 'autoscaling/v2' && object.spec.metrics[0].resource.target.averageUtilization == 60
  - request.kind.version == 'v2' && request.resource.version == 'v2' && request.requestKind.version == 'v1'
  - "false"
an older version of an autoscaler:
  send: autoscaler v2
  rules: [{apiGroups: [autoscaling], apiVersions: [v1], resources: [horizontalpodautoscalers]}]
  asks: ["object.spec.targetCPUUtilizationPercentage == 80", "has(object.metadata.annotations)"]
an autoscaler as it was sent: {send: autoscaler v1, asks: ["object.spec.targetCPUUtilizationPercentage == 60 && object.apiVersion == 'autoscaling/v1'", "has(object.metadata.annotations)"]}
another group of an event:
  send: event
  rules: [{apiGroups: [events.k8s.io], apiVersions: [v1], resources: [events]}]
  asks: ["object.note == 'hello'", "false"]
another version of a widget:
  send: widget
  rules: [{apiGroups: [example.com], apiVersions: [v2], resources: [widgets]}]
  asks: ["object.apiVersion == 'example.com/v2'", "false"]
an exact match:
  send: widget
  rules: [{apiGroups: [example.com], apiVersions: [v2], resources: [widgets]}]
  policies: [{matchConstraints: {matchPolicy: Exact}, validations: &never [{expression: "false", message: «never»}]}]
a star is no subresource: {send: scale, old: deployment, subresource: scale, rules: [{resources: ["*"]}], policies: [{validations: *never}]}
another operation: {send: pod, rules: [{operations: [UPDATE, DELETE]}], policies: [{validations: *never}]}
a Namespace has cluster scope: {send: namespace, rules: [{scope: Namespaced}], policies: [{validations: *never}]}
an excluded resource:
  send: pod
  policies: [{matchConstraints: {excludeResourceRules: [{operations: ["*"], apiGroups: [""], apiVersions: [v1], resources: [pods]}]}, validations: *never}]
selectors:
  send: pod
  policies:
  - {validations: *never, bindings: [{validationActions: [Warn], matchResources: {namespaceSelector: {matchLabels: {env: prod}}}}]}
  - {validations: *never, bindings: [{matchResources: {namespaceSelector: {matchLabels: {env: test}}}}]}
  - {validations: *never, bindings: [{validationActions: [Warn], matchResources: {objectSelector: {matchLabels: {app: shop}}}}]}
  - {validations: *never, matchConstraints: {objectSelector: {matchLabels: {app: other}}}}
a Namespace is selected by its own labels: {send: namespace, policies: [{validations: *never, matchConstraints: {namespaceSelector: {matchLabels: {env: test}}}}]}
a label that is being removed: {send: unlabelled deployment, old: deployment, policies: [{validations: *never, matchConstraints: {objectSelector: {matchLabels: {app: shop}}}}]}
a selector on a missing namespace: {send: homeless deployment, policies: [{validations: *never, matchConstraints: {namespaceSelector: {matchLabels: {env: test}}}}]}
a policy's binding is exempt: {send: policy binding, policies: [{validations: *never}]}
a webhook configuration is not exempt: {send: webhooks, policies: [{validations: *never}]}
no binding: {send: pod, policies: [{validations: *never, bindings: []}]}
a denied delete: {delete: pod, policies: [{validations: *never}]}
a denied eviction: {send: eviction, old: pod, subresource: eviction, policies: [{validations: *never}]}
a denied binding: {send: binding, old: pod, subresource: binding, policies: [{validations: *never}]}
a denied scale: {send: scale, old: deployment, subresource: scale, policies: [{validations: *never}]}

# Conditions, messages and failures
a false condition hides an error: {send: pod, policies: [{matchConditions: [{name: a, expression: &broken "object.nothing == 1"}, {name: b, expression: "false"}], validations: *never}]}
a broken condition: {send: pod, policies: [{matchConditions: [{name: a, expression: *broken}], validations: *never}]}
a broken condition that warns: {send: pod, policies: [{matchConditions: [{name: a, expression: *broken}], validations: *never, bindings: [{validationActions: [Warn]}]}]}
a broken condition that is ignored: {send: pod, policies: [{failurePolicy: Ignore, matchConditions: [{name: a, expression: *broken}], validations: *never}]}
a condition has no namespace: {send: pod, policies: [{matchConditions: [{name: a, expression: "namespaceObject == null"}], validations: *never}]}
an ignored error leaves the other validations: {send: pod, policies: [{failurePolicy: Ignore, validations: [{expression: *broken}, {expression: "false", message: «second»}]}]}
an expression that does not compile: {send: pod, policies: [{validations: [{expression: "1 +"}]}]}
forbidden: {send: pod, policies: [{validations: [{expression: "false", reason: Forbidden}, {expression: "false"}]}]}
unauthorized: {send: pod, policies: [{validations: [{expression: "false", reason: Unauthorized}]}]}
too large: {send: pod, policies: [{validations: [{expression: "false", reason: RequestEntityTooLarge}]}]}
an error has no reason of its own: {send: pod, policies: [{validations: [{expression: *broken, reason: Forbidden}]}]}
messages:
  send: pod
  policies:
  - bindings: [{validationActions: [Warn]}]
    validations:
    - {expression: "false", message: «plain»}
    - {expression: "false", message: «unused», messageExpression: "' «' + object.spec.containers[0].image + '» '"}
    - {expression: "false", message: «after an error», messageExpression: "string(object.nothing)"}
    - {expression: "false", message: «after two lines», messageExpression: "'«a»\\nb'"}
    - {expression: "false", message: «after a blank», messageExpression: "' '"}
    - {expression: "false", message: «last»}
a warning of two lines is lost: {send: pod, asks: ["object.nothing ==\n1", "1 +", "false"]}
a warning beside a denial: {send: pod, policies: [{validations: *never}, {validations: *never, bindings: [{validationActions: [Warn, Audit]}]}]}
variables:
  send: deployment
  policies:
  - variables:
    - {name: unused, expression: object.nothing}
    - {name: images, expression: "object.spec.template.spec.containers.map(c, c.image)"}
    - {name: first, expression: "variables.images[0]"}
    validations: [{expression: "variables.first != 'nginx:1'", messageExpression: "'«' + string(variables.first) + '»'"}]
a broken annotation denies: {send: pod, policies: [{auditAnnotations: [{key: a, valueExpression: "string(object.nothing)"}], bindings: [{validationActions: [Audit]}]}]}
a broken annotation that is ignored: {send: pod, policies: [{failurePolicy: Ignore, auditAnnotations: [{key: a, valueExpression: "string(object.nothing)"}]}]}
an expression over its cost:
  send: pod
  policies:
  - variables: [{name: text, expression: "'aaaaaaaaaa'.replace('a', 'aaaaaaaaaa').replace('a', 'aaaaaaaaaa').replace('a', 'aaaaaaaaaa')"}]
    validations: [{expression: "!dyn(variables.text).contains(dyn(variables.text) + 'b')"}]
a policy over its budget:
  send: pod
  policies:
  - variables: [{name: text, expression: "'aaaaaaaaa'.replace('a', 'aaaaaaaaaa').replace('a', 'aaaaaaaaaa').replace('a', 'aaaaaaaaaa')"}]
    validations: [&costly {expression: "variables.text.contains(variables.text)"}, *costly, *costly, *costly, *costly, *costly, *costly, *costly, *costly, *costly, *costly, *costly, *costly]
a policy within its budget:
  send: pod
  policies:
  - variables: [{name: text, expression: "'aaaaaaaaa'.replace('a', 'aaaaaaaaaa').replace('a', 'aaaaaaaaaa').replace('a', 'aaaaaaaaaa')"}]
    validations: [*costly, *costly, *costly, *costly, *costly, *costly, *costly, *costly, *costly, *costly, *costly, *costly]

# Params
a param by name:
  send: deployment
  policies:
  - &limited
    paramKind: {apiVersion: v1, kind: ConfigMap}
    validations: [{expression: "object.spec.replicas <= int(params.data.most)", messageExpression: "'«' + string(params.kind) + ' ' + string(params.metadata.name) + '»'"}]
    bindings: [{paramRef: {name: low, parameterNotFoundAction: Deny}}]
a param of another namespace: {send: deployment, policies: [{<<: *limited, bindings: [{paramRef: {name: shared, namespace: default, parameterNotFoundAction: Deny}}]}]}
params by label: {send: deployment, policies: [{<<: *limited, bindings: [{paramRef: {selector: {matchLabels: {role: limit}}, parameterNotFoundAction: Deny}}]}]}
a missing param that is allowed: {send: deployment, policies: [{<<: *limited, bindings: [{paramRef: {name: shared, parameterNotFoundAction: Allow}}]}]}
a missing param denies a binding that warns:
  send: deployment
  policies: [{<<: *limited, bindings: [{validationActions: [Warn], paramRef: {selector: {matchLabels: {role: none}}, parameterNotFoundAction: Deny}}]}]
a missing param that is ignored: {send: deployment, policies: [{<<: *limited, failurePolicy: Ignore, bindings: [{paramRef: {name: none, parameterNotFoundAction: Deny}}]}]}
no paramRef: {send: pod, policies: [{paramKind: {apiVersion: v1, kind: ConfigMap}, validations: [{expression: "params != null", message: «null»}]}]}
no paramKind: {send: pod, policies: [{validations: *never, bindings: [{paramRef: {name: none, parameterNotFoundAction: Allow}}]}]}
a namespaced param for a role: {send: role, policies: [{<<: *limited, bindings: [{paramRef: {name: low, parameterNotFoundAction: Allow}}]}]}
a param in no namespace:
  send: pod
  policies:
  - &namespaced
    paramKind: {apiVersion: v1, kind: Namespace}
    validations: [{expression: "params.metadata.labels.env != 'prod'", message: «prod»}]
    bindings: [{paramRef: {name: team, parameterNotFoundAction: Deny}}]
a namespace for a param in none: {send: pod, policies: [{<<: *namespaced, bindings: [{paramRef: {name: team, namespace: team, parameterNotFoundAction: Allow}}]}]}
a custom param:
  send: pod
  policies:
  - paramKind: {apiVersion: example.com/v2, kind: Widget}
    validations: [{expression: "false", messageExpression: "'«' + string(params.apiVersion) + ' ' + string(params.spec.colour) + '»'"}]
    bindings: [{paramRef: {name: model, parameterNotFoundAction: Deny}}]
an unknown paramKind: {send: pod, policies: [{paramKind: {apiVersion: example.com/v1, kind: Gadget}, validations: [{expression: "true"}]}]}
an unknown paramKind that is ignored: {send: pod, policies: [{failurePolicy: Ignore, paramKind: {apiVersion: example.com/v1, kind: Gadget}, validations: *never}]}
a paramKind that is not served: {send: pod, policies: [{paramKind: {apiVersion: apps/v1beta1, kind: Deployment}, validations: [{expression: "true"}]}]}
