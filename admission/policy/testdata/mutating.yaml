# As validating.yaml, with a mutation as {apply: expression} or {patch: expression}.
# The fields under "show" are compared with the server's.

an apply merges by key and gets defaults:
  send: pod
  show: [spec.containers]
  policies: [{mutations: [{apply: "Object{spec: Object.spec{containers: [Object.spec.containers{name: 'side', image: 'proxy'}]}}"}]}]
a patch gets defaults that the next one sees:
  send: pod
  show: [metadata.labels]
  policies:
  - mutations:
    - patch: "[JSONPatch{op: 'add', path: '/spec/containers/-', value: Object.spec.containers{name: 'side', image: 'proxy'}}]"
    - patch: "[JSONPatch{op: 'add', path: '/metadata/labels/' + jsonpatch.escapeKey('a.b/c'), value: object.spec.containers[1].imagePullPolicy}]"
an atomic list: {send: pod, policies: [{mutations: [{apply: "Object{spec: Object.spec{tolerations: [Object.spec.tolerations{operator: 'Exists'}]}}"}]}]}
an unknown field in an apply: {send: pod, policies: [{mutations: [{apply: "Object{spec: Object.spec{nothing: 1}}"}]}]}
a wrong quantity in an apply: {send: pod, policies: [{mutations: [{apply: "Object{spec: Object.spec{overhead: {'cpu': 'lots'}}}"}]}]}
a null in an apply: {send: pod, show: [metadata.labels], policies: [{mutations: [{apply: "Object{metadata: Object.metadata{labels: {'app': null}}}"}]}]}
a timestamp in an apply: {send: pod, policies: [{mutations: [{apply: "Object{spec: Object.spec{hostname: timestamp('2020-01-01T00:00:00Z')}}"}]}]}
a map with numbers for keys in an apply: {send: pod, policies: [{mutations: [{apply: "Object{metadata: Object.metadata{labels: {1: 'a'}}}"}]}]}
an unknown field in a patch: {send: pod, policies: [{failurePolicy: Ignore, mutations: [{patch: "[JSONPatch{op: 'add', path: '/spec/nothing', value: 1}]"}]}]}
a field of a later release in a patch: {send: pod, policies: [{mutations: [{patch: "[JSONPatch{op: 'add', path: '/spec/hostnameOverride', value: 'a'}]"}]}]}
a wrong type in a patch: {send: pod, policies: [{failurePolicy: Ignore, mutations: [{patch: "[JSONPatch{op: 'add', path: '/spec/hostname', value: 1}]"}]}]}
a missing path: {send: pod, policies: [{mutations: [&missing {patch: "[JSONPatch{op: 'add', path: '/metadata/annotations/a', value: 'b'}]"}]}]}
an ignored failure leaves the other mutations:
  send: pod
  show: [metadata.labels]
  policies: [{failurePolicy: Ignore, mutations: [*missing, &label {apply: "Object{metadata: Object.metadata{labels: {'seen': 'yes'}}}"}]}]
a failed test:
  send: pod
  show: [metadata.labels]
  policies: [{mutations: [{patch: "[JSONPatch{op: 'remove', path: '/metadata/labels'}, JSONPatch{op: 'test', path: '/kind', value: 'Job'}]"}]}]
an invalid result: {send: deployment, policies: [{mutations: [{apply: "Object{spec: Object.spec{replicas: -1}}"}]}]}
another kind: {send: pod, policies: [{mutations: [{patch: "[JSONPatch{op: 'replace', path: '/kind', value: 'Secret'}]"}]}]}
another namespace: {send: pod, policies: [{mutations: [{patch: "[JSONPatch{op: 'replace', path: '/metadata/namespace', value: 'default'}]"}]}]}
an object with a key twice: {send: pod with a variable twice, show: [metadata.labels], policies: [{mutations: [*label]}]}
an expression that does not compile: {send: pod, policies: [{mutations: [{patch: "1 +"}]}]}
a broken condition: {send: pod, policies: [{matchConditions: [{name: a, expression: "object.nothing == 1"}], mutations: [*label]}]}
a false condition: {send: pod, show: [metadata.labels], policies: [{matchConditions: [{name: a, expression: "false"}], mutations: [*label]}]}
a namespace that is missing: {send: homeless deployment, policies: [{failurePolicy: Ignore, mutations: [*label]}]}
what a mutation sees:
  send: pod
  show: [metadata.annotations]
  policies:
  - mutations:
    - apply: >-
        Object{metadata: Object.metadata{annotations: {'kind': string(object.kind), 'uid': string(has(object.metadata.uid)),
        'time': string(has(object.metadata.creationTimestamp)), 'env': namespaceObject.metadata.labels.env, 'user': request.userInfo.username}}}
variables follow the object: # 1.32 has no answer: from one start to the next it may not find the variable
  send: deployment
  show: [spec.replicas]
  policies: [{variables: [{name: more, expression: "object.spec.replicas + 1"}], mutations: [&more {apply: "Object{spec: Object.spec{replicas: variables.more}}"}, *more]}]

# Parts of the inputs as values
labels in a patch: {send: pod, show: [metadata.annotations], policies: [{mutations: [&copy {patch: "[JSONPatch{op: 'add', path: '/metadata/annotations', value: object.metadata.labels}]"}]}]}
labels in a patch after a condition: {send: pod, show: [metadata.annotations], policies: [{matchConditions: &always [{name: a, expression: "true"}], mutations: [*copy]}]}
labels in an apply after a condition:
  send: pod
  show: [metadata.annotations]
  policies: [{matchConditions: *always, mutations: [{apply: "Object{metadata: Object.metadata{annotations: object.metadata.labels}}"}]}]
a struct in an apply after a condition:
  send: pod
  show: [spec.initContainers]
  policies:
  - matchConditions: *always
    mutations: [{apply: "Object{spec: Object.spec{initContainers: [Object.spec.initContainers{name: 'init', image: 'a', resources: object.spec.containers[0].resources}]}}"}]
a list in an apply after a condition:
  send: pod
  show: [metadata.labels]
  policies: [{matchConditions: *always, mutations: [{apply: "Object{spec: Object.spec{initContainers: object.spec.containers.filter(c, false), containers: [Object.spec.containers{name: 'main', ports: object.spec.containers[0].ports}]}}"}]}]
the user's groups in a patch: {send: widget, show: [spec.tags], policies: [{mutations: [{patch: "[JSONPatch{op: 'add', path: '/spec/tags', value: request.userInfo.groups}]"}]}]}
the namespace's labels in an apply:
  send: pod
  show: [metadata.annotations]
  policies: [{mutations: [{apply: "Object{metadata: Object.metadata{annotations: namespaceObject.metadata.labels}}"}]}]
a param's data in a patch:
  send: pod
  show: [metadata.annotations]
  policies:
  - &withParam
    paramKind: {apiVersion: v1, kind: ConfigMap}
    bindings: [{paramRef: {name: low, parameterNotFoundAction: Deny}}]
    mutations: [{patch: "[JSONPatch{op: 'add', path: '/metadata/annotations', value: params.data}]"}]
a param's kind:
  send: pod
  show: [metadata.annotations]
  policies: [{<<: *withParam, mutations: [{apply: "Object{metadata: Object.metadata{annotations: {'kind': string(has(params.kind)), 'most': string(params.data.most)}}}"}]}]
each param:
  send: deployment
  show: [spec.replicas]
  policies:
  - <<: *withParam
    bindings: [{paramRef: {selector: {matchLabels: {role: limit}}, parameterNotFoundAction: Deny}}]
    mutations: [{apply: "Object{spec: Object.spec{replicas: object.spec.replicas + int(params.data.most)}}"}]
a missing param: {send: pod, policies: [{<<: *withParam, bindings: [{paramRef: {name: none, parameterNotFoundAction: Deny}}]}]}
an unknown paramKind: {send: pod, policies: [{paramKind: {apiVersion: example.com/v1, kind: Gadget}, mutations: [*label]}]}

# The second round
once: {send: deployment, show: [spec.replicas], policies: [{mutations: [&add {apply: "Object{spec: Object.spec{replicas: object.spec.replicas + 1}}"}]}]}
twice: {send: deployment, show: [spec.replicas], policies: [{reinvocationPolicy: IfNeeded, mutations: [*add]}]}
twice beside once: {send: deployment, show: [spec.replicas], policies: [{reinvocationPolicy: IfNeeded, mutations: [*add]}, {mutations: [*add]}]}
a new label selects no policy:
  send: deployment
  show: [spec.replicas]
  policies: [{mutations: [*label]}, {reinvocationPolicy: IfNeeded, matchConstraints: {objectSelector: {matchLabels: {seen: "yes"}}}, mutations: [*add]}]
a condition is asked again:
  send: deployment
  show: [spec.replicas]
  policies: [{reinvocationPolicy: IfNeeded, matchConditions: [{name: a, expression: "object.spec.replicas == 3"}], mutations: [*add]}]
a condition that breaks in the second round:
  send: pod
  policies: [{matchConditions: [{name: a, expression: "object.metadata.labels.app == 'shop'"}], mutations: [{patch: "[JSONPatch{op: 'remove', path: '/metadata/labels'}]"}]}]

# Other requests
an update: {send: deployment, old: deployment, show: [spec.replicas], policies: [{mutations: [{apply: "Object{spec: Object.spec{replicas: oldObject.spec.replicas * 2}}"}]}]}
a delete: {delete: pod, policies: [{matchConditions: [{name: a, expression: "object.nothing == 1"}], mutations: [*missing]}]}
a status:
  send: running pod
  old: pod
  subresource: status
  show: [status.message, spec.hostname]
  policies: [{mutations: [{apply: "Object{spec: Object.spec{hostname: 'a'}, status: Object.status{message: 'b'}}"}]}]
a scale by apply: {send: scale, old: deployment, subresource: scale, show: [spec.replicas], policies: [{mutations: [*add]}]}
a scale by patch: {send: scale, old: deployment, subresource: scale, show: [spec.replicas], policies: [{mutations: [&seven {patch: "[JSONPatch{op: 'add', path: '/spec/replicas', value: 7}]"}]}]}
a widget's scale: {send: scale, old: widget, subresource: scale, show: [spec.replicas], policies: [{mutations: [*seven]}]}
an eviction by patch: {send: eviction, old: pod, subresource: eviction, policies: [{mutations: [{patch: "[JSONPatch{op: 'add', path: '/deleteOptions', value: {'gracePeriodSeconds': 1}}]"}]}]}
an eviction by apply: {send: eviction, old: pod, subresource: eviction, policies: [{mutations: [*label]}]}
an eviction that cannot be patched: {send: eviction, old: pod, subresource: eviction, policies: [{mutations: [*missing]}]}
a binding: {send: binding, old: pod, subresource: binding, policies: [{mutations: [*label]}]}
a secret: {send: secret, show: [data], policies: [{mutations: [{apply: "Object{stringData: {'more': 'text'}}"}]}]}
a policy's binding is exempt: {send: policy binding, show: [metadata.labels], policies: [{mutations: [*label]}]}
another version of an autoscaler:
  send: autoscaler v1
  rules: [{apiGroups: [autoscaling], apiVersions: [v2], resources: [horizontalpodautoscalers]}]
  show: [spec]
  policies: [{mutations: [{patch: "[JSONPatch{op: 'replace', path: '/spec/metrics/0/resource/target/averageUtilization', value: 30}]"}]}]
another version of an autoscaler, ignored:
  send: autoscaler v1
  rules: [{apiGroups: [autoscaling], apiVersions: [v2], resources: [horizontalpodautoscalers]}]
  show: [metadata.labels]
  policies: [{failurePolicy: Ignore, mutations: [*label]}]
another group of an event: {send: event, rules: [{apiGroups: [events.k8s.io], apiVersions: [v1], resources: [events]}], policies: [{mutations: [*label]}]}
an autoscaler as it was sent: {send: autoscaler v1, show: [spec], policies: [{mutations: [{apply: "Object{spec: Object.spec{targetCPUUtilizationPercentage: 30}}"}]}]}
a widget by apply: {send: widget, show: [spec], policies: [{mutations: [&part {apply: "Object{spec: Object.spec{parts: [Object.spec.parts{name: 'b'}]}}"}]}]}
another version of a widget:
  send: widget
  rules: [{apiGroups: [example.com], apiVersions: [v2], resources: [widgets]}]
  show: [apiVersion, spec]
  policies: [{mutations: [*part]}]
an unknown field of a widget: {send: widget, show: [spec], policies: [{mutations: [{patch: "[JSONPatch{op: 'add', path: '/spec/nothing', value: 1}, JSONPatch{op: 'remove', path: '/spec/colour'}]"}]}]}
a wrong type in a widget: {send: widget, policies: [{mutations: [{patch: "[JSONPatch{op: 'add', path: '/spec/size', value: 'big'}]"}]}]}
a free field of a widget: {send: widget, show: [spec.free], policies: [{mutations: [{apply: "Object{spec: Object.spec{free: Object.spec.free{a: 1, b: 1.5, c: 2u}}}"}]}]}
a timestamp in a free field: {send: widget, show: [spec.free], policies: [{mutations: [{apply: "Object{spec: Object.spec{free: {'a': timestamp('2020-01-01T00:00:00Z')}}}"}]}]}
a null in a widget: {send: widget, show: [spec], policies: [{mutations: [{patch: "[JSONPatch{op: 'add', path: '/spec/colour', value: null}]"}]}]}
wrong metadata in a widget: {send: widget, show: [metadata.labels, metadata.annotations], policies: [{mutations: [{patch: "[JSONPatch{op: 'add', path: '/metadata/labels', value: {'a': dyn(1), 'b': dyn('c')}}, JSONPatch{op: 'add', path: '/metadata/annotations', value: {'a': 'b'}}]"}]}]}
a patch with no value: {send: pod, show: [metadata.labels], policies: [{mutations: [{patch: "[JSONPatch{op: 'add', path: '/metadata/labels'}]"}]}]}
a test with no value: {send: pod, policies: [{mutations: [{patch: "[JSONPatch{op: 'test', path: '/spec/containers/0/args'}]"}]}]}
an unknown operation: {send: pod, policies: [{mutations: [{patch: "[JSONPatch{op: 'merge', path: '/kind'}]"}]}]}
an empty patch: {send: pod, policies: [{mutations: [{patch: "[JSONPatch{}].filter(p, false)"}]}]}
many copies:
  send: pod
  show: [metadata.labels]
  policies: [{mutations: [{patch: "['a', 'b', 'c', 'd', 'e'].map(k, JSONPatch{op: 'copy', from: '/metadata/labels/app', path: '/metadata/labels/' + k})"}]}]
a failed test after many copies:
  send: pod
  show: [metadata.labels]
  policies: [{mutations: [{patch: "['a', 'b', 'c'].map(k, JSONPatch{op: 'copy', from: '/metadata/labels/app', path: '/metadata/labels/' + k}) + [JSONPatch{op: 'test', path: '/kind', value: 'Job'}]"}]}]
copies that double the object: # slow, so only 1.37 has an answer
  send: widget
  policies: [{mutations: [{patch: "'abcdefghijklmnopqrstuvwxyz0123456789'.split('').map(k, JSONPatch{op: 'copy', from: '/spec', path: '/spec/' + k})"}]}]
