# Admission policies. Each item of validating and mutating is a policy's spec, with its name and its binding's spec.
# templates.go explains the notation.

writes: {$one: [[CREATE, UPDATE], [CREATE, UPDATE], [CREATE], ["*"]]}
onPods: {apiGroups: [""], apiVersions: [v1], resources: [pods], operations: $writes}
onNewPods: {$use: onPods, operations: [CREATE]}
onWorkloads: {apiGroups: [apps], apiVersions: ["*"], resources: [deployments, statefulsets, replicasets], operations: $writes}
onMuch: {apiGroups: ["", apps, batch, networking.k8s.io], apiVersions: ["*"], resources: [{$one: ["*", "*", "*/*"]}], operations: $writes, scope~40: {$one: [Namespaced, Cluster]}}
narrowed:
  namespaceSelector~35: {$one: [{matchLabels: {env: prod}}, {matchExpressions: [{key: env, operator: NotIn, values: [prod]}]}, {matchExpressions: [{key: env, operator: Exists}]}]}
  objectSelector~25: {$one: [{matchExpressions: [{key: exempt, operator: DoesNotExist}]}, {matchLabels: {tier: front}}, {matchLabels: {team: red}}]}
  excludeResourceRules~12: [{apiGroups: ["*"], apiVersions: ["*"], resources: [{$one: [pods, deployments, services]}], operations: [{$one: [UPDATE, "*"]}]}]
  matchPolicy~15: {$one: [Exact, Equivalent]}
# Every policy leaves the server's own writes alone, whose refusals would be counted with those of the requests.
ownWrites:
- {apiGroups: ["*"], apiVersions: ["*"], operations: ["*"], resources: [events, ipaddresses, servicecidrs/*]}
- apiGroups: ["*"]
  apiVersions: ["*"]
  operations: [CREATE, UPDATE]
  resources: ["*"]
  resourceNames: [kubernetes, default, kube-system, kube-public, kube-node-lease, extension-apiserver-authentication, kube-apiserver-legacy-service-account-token-tracking]
condition:
  name: applies
  expression:
    $one:
    - "!('system:masters' in request.userInfo.groups)"
    - "!request.userInfo.username.startsWith('system:')"
    - request.operation != 'UPDATE'
    - object.metadata.labels.tier == 'front'
    - authorizer.group('').resource('pods').check('create').allowed()
    - request.dryRun == true || request.dryRun == false
policy: {failurePolicy~40: {$one: [Fail, Ignore]}, matchConditions~25: [$condition]}
actions: {$one: [[Deny], [Deny], [Deny], [Deny, Audit], [Warn], [Warn], [Warn, Audit], [Audit]]}
binding: {matchResources~50: $narrowed}
configMaps: {apiVersion: v1, kind: ConfigMap}
notFound: {$one: [Allow, Allow, Deny]}
oneParam: {name: rules, namespace~30: <ns>, parameterNotFoundAction: $notFound}
anyParams: {$one: [$oneParam, {selector: {matchLabels: {role: params}}, namespace~30: <ns>, parameterNotFoundAction: $notFound}]}
reason: {$one: [Forbidden, Forbidden, Unauthorized, RequestEntityTooLarge, Invalid]}

validating:
- name: team-label
  matchConstraints: {$use: narrowed, resourceRules: [$onMuch]}
  validations: [{expression: {$one: ["object.metadata.labels['team'] != ''", "object == null || object.metadata.?labels.team.orValue('none') != ''"]}, message~50: name a team}]
- name: replicas
  paramKind: $configMaps
  binding: {$use: binding, paramRef~95: $anyParams}
  matchConstraints: {resourceRules: [{$use: onWorkloads, resources: [deployments, statefulsets, deployments/scale, replicasets/scale]}]}
  validations: [{expression: "object.spec.?replicas.orValue(0) <= int(params.data.maxReplicas)", messageExpression~60: "'at most ' + params.data.maxReplicas"}]
- name: registry
  paramKind: $configMaps
  binding: {$use: binding, paramRef: $anyParams}
  matchConstraints: {resourceRules: [{$use: onPods, resources: [pods, pods/ephemeralcontainers]}]}
  variables:
  - {name: all, expression: "object.spec.containers + object.spec.?initContainers.orValue([]) + object.spec.?ephemeralContainers.orValue([])"}
  - {name: foreign, expression: "variables.all.filter(c, !c.image.startsWith(params.data.registry))"}
  validations: [{expression: size(variables.foreign) == 0, messageExpression: "variables.foreign.map(c, c.name).join(', ')"}]
- name: tags
  matchConstraints: {$use: narrowed, resourceRules: [$onWorkloads]}
  validations:
  - {expression: "object.spec.template.spec.containers.all(c, !c.image.endsWith(':latest'))"}
  - {$odds: 50, expression: "object.spec.template.spec.containers.all(c, c.image.matches('^[a-z.]+/[a-z]+:[0-9a-z]+$'))"}
  auditAnnotations~40: [{key: replicas, valueExpression: {$one: ["string(object.spec.replicas)", "string(object.metadata.labels.tier)"]}}]
- name: memory
  matchConstraints: {resourceRules: [{$use: onPods, resources: [pods, pods/resize]}]}
  variables: [{name: unused, expression: object.spec.absent}]
  validations: [{expression: "object.spec.containers.all(c, quantity(c.resources.?limits.memory.orValue('0')).isLessThan(quantity('2Gi')))"}]
- name: sees-mutations
  matchConstraints: {resourceRules: [$onNewPods]}
  validations:
  - expression:
      $one:
      - object.spec.priority < 1000
      - object.spec.serviceAccountName != 'app'
      - size(object.spec.tolerations) <= 2
      - has(object.spec.volumes)
      - "has(object.metadata.uid) && object.status.qosClass != 'BestEffort'"
      - "object.spec.containers.all(c, c.imagePullPolicy != 'Never')"
- name: fixed-team
  matchConstraints: {resourceRules: [{$use: onMuch, operations: [UPDATE]}]}
  validations: [{expression: "object.metadata.?labels.team == oldObject.metadata.?labels.team"}]
- name: keep
  matchConstraints: {$use: narrowed, resourceRules: [{$use: onMuch, operations: [DELETE]}]}
  validations: [{expression: {$one: ["oldObject.metadata.?labels.team.orValue('') != 'red'", "object == null && request.name != '' && 'ci' in request.userInfo.groups"]}}]
- name: production
  matchConstraints: {resourceRules: [$onMuch]}
  validations: [{expression: {$one: ["namespaceObject.metadata.?labels.env.orValue('') != 'prod' || request.userInfo.username != 'dana'", "namespaceObject == null || namespaceObject.metadata.name == request.namespace"]}}]
- name: balancers
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [services], operations: $writes}]}
  validations:
  - {expression: "object.spec.type != 'LoadBalancer'", messageExpression~30: "string(object.spec.absent)"}
  - {expression: "object.spec.?externalIPs.orValue([]).all(a, cidr('192.0.2.0/31').containsIP(a))"}
- name: subresources
  matchConstraints: {resourceRules: [{apiGroups: ["", apps], apiVersions: ["*"], resources: [{$one: ["*/status", "*/scale", "pods/*"]}], operations: [UPDATE]}]}
  validations: [{expression: {$one: ["request.userInfo.username.startsWith('system:')", "request.kind.kind != 'Scale'", "request.?subResource.orValue('') in ['', 'status']"]}}]
- name: classes
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [persistentvolumeclaims], operations: $writes}]}
  validations: [{expression: "object.spec.storageClassName in ['fast', '']"}]
- name: devices
  matchConstraints: {matchPolicy~50: Exact, resourceRules: [{apiGroups: [resource.k8s.io], apiVersions: [{$one: [v1, v1beta1]}], resources: [resourceclaims], operations: [CREATE]}]}
  validations: [{expression: "object.spec.devices.requests.all(r, has(r.exactly))"}]
- name: broken
  matchConstraints: {resourceRules: [{$use: onMuch, resources: [configmaps, secrets, ingresses, jobs]}]}
  validations: [{expression: {$one: ["1 +", "'text'", "1 / 0 == 1", "params.data.x == 'y'"]}}]

# The server runs these in any order, so no two write the same field, and only one reads what another writes.
mutating:
- name: sidecar
  matchConstraints: {resourceRules: [$onNewPods]}
  matchConditions: [{name: none-yet, expression: "!object.spec.?initContainers.orValue([]).exists(c, c.name == 'mesh')"}]
  mutations:
  - patchType: ApplyConfiguration
    applyConfiguration: {expression: "Object{spec: Object.spec{initContainers: [Object.spec.initContainers{name: 'mesh', image: 'registry.example/mesh:1', restartPolicy: 'Always'}]}}"}
- name: owner-label
  matchConstraints: {$use: narrowed, resourceRules: [{$use: onMuch, resources: ["*"], operations: [CREATE, UPDATE]}]}
  variables: [{name: owner, expression: "request.userInfo.username.split(':')[0]"}]
  mutations: [{patchType: ApplyConfiguration, applyConfiguration: {expression: "Object{metadata: Object.metadata{labels: {'owner': string(variables.owner)}}}"}}]
- name: copy-owner
  reinvocationPolicy: IfNeeded
  matchConstraints: {resourceRules: [{$use: onWorkloads, operations: [CREATE]}]}
  mutations:
  - patchType: ApplyConfiguration
    applyConfiguration: {expression: "Object{metadata: Object.metadata{annotations: {'owner': string(object.metadata.?labels.owner.orValue('nobody'))}}}"}
- name: toleration
  matchConstraints: {resourceRules: [$onNewPods]}
  reinvocationPolicy: Never
  mutations:
  - patchType: JSONPatch
    jsonPatch: {expression: "[JSONPatch{op: 'add', path: '/spec/tolerations/-', value: Object.spec.tolerations{key: 'spot', operator: 'Exists'}}]"}
- name: cap-replicas
  paramKind: $configMaps
  binding: {$use: binding, paramRef: $oneParam}
  matchConstraints: {resourceRules: [{$use: onWorkloads, operations: [CREATE, UPDATE]}]}
  mutations:
  - patchType: JSONPatch
    jsonPatch: {expression: "object.spec.replicas > int(params.data.maxReplicas) ? [JSONPatch{op: 'replace', path: '/spec/replicas', value: int(params.data.maxReplicas)}] : []"}
- name: pull-policy
  matchConstraints: {resourceRules: [$onNewPods]}
  mutations:
  - patchType: ApplyConfiguration
    applyConfiguration: {expression: "Object{spec: Object.spec{containers: object.spec.containers.map(c, Object.spec.containers{name: c.name, imagePullPolicy: 'IfNotPresent'})}}"}
  - $odds: 50
    patchType: JSONPatch
    jsonPatch: {expression: "[JSONPatch{op: 'test', path: '/spec/serviceAccountName', value: 'app'}, JSONPatch{op: 'add', path: '/spec/enableServiceLinks', value: false}]"}
- name: pod-field
  matchConstraints: {resourceRules: [$onNewPods]}
  mutations:
  - patchType: JSONPatch
    jsonPatch:
      expression:
        $one:
        - "[JSONPatch{op: 'add', path: '/spec/priorityClassName', value: 'high'}]"
        - "[JSONPatch{op: 'add', path: '/spec/runtimeClassName', value: 'sandbox'}]"
        - "[JSONPatch{op: 'remove', path: '/spec/dnsPolicy'}]"
        - "[JSONPatch{op: 'remove', path: '/spec/containers/0/resources/limits'}]"
        - "[JSONPatch{op: 'add', path: '/spec/nodeSelector/' + jsonpatch.escapeKey('example.com/pool'), value: 'spot'}]"
        - "[JSONPatch{op: 'copy', from: '/metadata/namespace', path: '/spec/subdomain'}]"
        - "[JSONPatch{op: 'add', path: '/spec/hostname', value: 'Not Valid'}]"
- name: claim-class
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [persistentvolumeclaims], operations: [CREATE]}]}
  mutations:
  - patchType: ApplyConfiguration
    applyConfiguration: {expression: {$one: ["Object{spec: Object.spec{storageClassName: namespaceObject.metadata.labels.env == 'prod' ? 'fast' : 'slow'}}", "Object{spec: Object.spec{accessModes: ['ReadWriteMany']}}"]}}
- name: broken
  matchConstraints: {resourceRules: [{apiGroups: [""], apiVersions: [v1], resources: [configmaps, secrets, services], operations: [CREATE, UPDATE]}]}
  mutations:
  - $one:
    - {patchType: JSONPatch, jsonPatch: {expression: {$one: ["[JSONPatch{op: 'add', path: '/unknown', value: 1}]", "[JSONPatch{op: 'add', path: '/metadata/finalizers', value: 1}]", "1 +"]}}}
    - {patchType: ApplyConfiguration, applyConfiguration: {expression: "Object{data: {'added': 'eWVz'}}"}}
