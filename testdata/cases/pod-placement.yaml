# Where a Pod runs, and how it is named and resolves names.
objects:
  pod:
    apiVersion: v1
    kind: Pod
    metadata: {name: shop}
    spec:
      containers: [{name: main, image: "shop:2"}]
  template:
    apiVersion: v1
    kind: PodTemplate
    metadata: {name: shop}
    template:
      spec:
        containers: [{name: main, image: "shop:2"}]
cases:
- {name: bad names, from: pod, settings: [shipped], set: {spec.hostname: a.b, spec.subdomain: A, spec.nodeName: A, spec.priorityClassName: A, spec.runtimeClassName: "", spec.serviceAccount: A, spec.schedulerName: "A B", spec.readinessGates: [{conditionType: "a b"}], spec.activeDeadlineSeconds: 0}}
- {name: advice, from: pod, settings: [shipped], set: {metadata.name: a.b, spec.serviceAccount: old, spec.imagePullSecrets: [{name: a}, {name: a}, {}, {}, {name: " B"}], spec.hostAliases: [{ip: "2001:DB8::1"}, {ip: "2001:DB8::1"}], spec.dnsConfig: {nameservers: ["2001:DB8::1"]}}}
- {name: sloppy addresses, from: pod, set: {spec.hostAliases: [{ip: 010.0.0.1}], spec.dnsConfig: {nameservers: ["::ffff:1.2.3.4"]}}}
- {name: sloppy addresses are kept, from: pod, old: {spec.hostAliases: [{ip: 010.0.0.1}], spec.dnsConfig: {nameservers: ["::ffff:1.2.3.4"]}}, set: {metadata.labels: {a: b}}}
- {name: no DNS, from: pod, settings: [shipped], set: {spec.dnsPolicy: None}}
- {name: no name server, from: pod, settings: [shipped], set: {spec.dnsPolicy: None, spec.dnsConfig: {searches: [A]}}}
- {name: bad DNS, from: pod, settings: [shipped], set: {spec.hostAliases: [{ip: x, hostnames: [A]}], spec.dnsConfig: {nameservers: [1.1.1.1, 1.1.1.1, 1.1.1.1, x], searches: {$repeat: [33, [a]]}, options: [{value: a}]}}}
- {name: long searches, from: pod, settings: [shipped], set: {spec.dnsConfig.searches: {$repeat: [10, [{$repeat: [204, a]}]]}}}
- {name: relaxed searches, from: pod, set: {spec.dnsConfig.searches: [., _a.b_c., a., __a, a_, "", ..]}}
- {name: relaxed search is kept, from: pod, old: {spec.dnsConfig.searches: [_a]}, set: {metadata.labels: {a: b}}}
- {name: host name override, from: pod, releases: &since34 ["1.34", "1.35", "1.36", "1.37"], set: {spec.hostnameOverride: {$repeat: [65, a]}, spec.setHostnameAsFQDN: true}}
- {name: empty host name override, from: pod, releases: *since34, set: {spec.hostnameOverride: ""}}
- {name: bad tolerations, from: pod, settings: [shipped], set: {spec.tolerations: [{}, {key: "a b", value: "c d"}, {operator: Exists, value: a, effect: Never}, {key: a, operator: Near, tolerationSeconds: 1}]}}
- {name: comparing tolerations, from: pod, set: {spec.tolerations: [{key: a, operator: Lt, value: "-5"}, {key: a, operator: Gt, value: "05", effect: Never}, {key: a, operator: Gt, value: "9223372036854775808"}, {operator: Gt, value: "-0"}]}}
- {name: comparing toleration is kept, from: pod, old: {spec.tolerations: [{key: a, operator: Lt, value: "5"}]}, set: {"spec.tolerations[1]": {key: b, operator: Gt, value: x}}}
- {name: comparing toleration is added, from: pod, old: {}, set: {spec.tolerations: [{key: b, operator: Gt, value: x}]}}
- {name: gated, from: pod, settings: [shipped], set: {spec.schedulingGates: [{name: a}]}}
- {name: bad gates, from: pod, settings: [shipped], set: {spec.nodeName: node, spec.schedulingGates: [{name: a}, {name: a}, {}]}}
- {name: group, from: pod, releases: ["1.36", "1.37"], set: {spec.schedulingGroup: {podGroupName: A}}}
- {name: group with no name, from: pod, releases: ["1.36", "1.37"], set: {spec.schedulingGroup: {}}}
- {name: group with an empty name, from: pod, releases: ["1.36", "1.37"], set: {spec.schedulingGroup: {podGroupName: ""}}}
- {name: bad group is kept, from: pod, releases: ["1.36", "1.37"], old: {spec.schedulingGroup: {podGroupName: A}}, set: {metadata.labels: {a: b}}}
- {name: responders, from: pod, releases: ["1.37"], set: {spec.evictionResponders: [{name: a.io/b, priority: 1000}]}}
- {name: bad responders, from: pod, releases: ["1.37"], settings: [all], set: {spec.evictionResponders: [{}, {name: a.k8s.io/b, priority: 5}, {name: k8s.io/b, priority: 1000}, {name: a.kubernetes.io/b, priority: 5}, {name: ak8s.io/b, priority: 100001}, {name: a.io/b, priority: -1}, {name: a.io/b, priority: 0}, {name: kubernetes.io/b, priority: 1000}, {name: a.k8s.io, priority: 5}]}}
- {name: too many responders, from: pod, releases: ["1.37"], settings: [all], set: {spec.evictionResponders: {$repeat: [11, [{name: a$i}]]}}}
- {name: responders in a group, from: pod, releases: ["1.37"], settings: [all], set: {spec.schedulingGroup: {podGroupName: a}, spec.evictionResponders: [{name: a.io/b, priority: 1000}]}}
- {name: bad responders are kept, from: pod, releases: ["1.37"], old: {spec.schedulingGroup: {podGroupName: a}, spec.evictionResponders: [{name: b, priority: 1}]}, set: {metadata.labels: {a: b}}}
- {name: responders change, from: pod, releases: ["1.37"], old: {spec.evictionResponders: [{name: b, priority: 1}]}, set: {"spec.evictionResponders[1]": {name: c, priority: 1}}}
- {name: bad responders of a template, from: template, releases: ["1.37"], settings: [all], set: {template.spec.schedulingGroup: {podGroupName: a}, template.spec.evictionResponders: [{name: b, priority: 1}]}}
- {name: responders of a template change, from: template, releases: ["1.37"], old: {template.spec.evictionResponders: [{name: b, priority: 1}]}, set: {"template.spec.evictionResponders[1]": {name: c, priority: 1}}}
- name: retired node labels
  from: pod
  settings: [shipped]
  set:
    spec.nodeSelector: {beta.kubernetes.io/os: a, beta.kubernetes.io/arch: a, beta.kubernetes.io/instance-type: a, node-role.kubernetes.io/master: "", failure-domain.beta.kubernetes.io/region: a, failure-domain.beta.kubernetes.io/zone: a}
    spec.topologySpreadConstraints: [{maxSkew: 1, topologyKey: failure-domain.beta.kubernetes.io/zone, whenUnsatisfiable: DoNotSchedule}]
    spec.tolerations: [{key: node-role.kubernetes.io/master}]
    spec.affinity:
      nodeAffinity:
        requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: beta.kubernetes.io/os, operator: Exists}]}]}
        preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {matchExpressions: [{key: beta.kubernetes.io/os, operator: In, values: [a, "b c"]}]}}]
      podAntiAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: failure-domain.beta.kubernetes.io/zone}]}
- name: bad node affinity
  from: pod
  settings: [shipped]
  set:
    spec.affinity.nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms:
        - matchExpressions: [{key: a, operator: In}, {key: a, operator: Exists, values: [a]}, {key: a, operator: Gt}, {key: "a b", operator: Near, values: ["a b"]}, {key: a, operator: Lt, values: ["-1"]}]
          matchFields: [{key: metadata.name, operator: In, values: [a, B]}, {key: spec.x, operator: Exists}]
      preferredDuringSchedulingIgnoredDuringExecution: [{weight: 0, preference: {}}]
- {name: bad node value is kept, from: pod, settings: [shipped], old: {spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: In, values: ["a b"]}]}]}}, set: {metadata.labels: {a: b}}}
- name: label keys are merged
  from: pod
  set:
    metadata.labels: {a: "1", b: "2"}
    spec.affinity.podAffinity.preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, podAffinityTerm: {topologyKey: z, labelSelector: {}, matchLabelKeys: [a, c], mismatchLabelKeys: [b]}}]
    spec.topologySpreadConstraints: [{maxSkew: 1, topologyKey: z, whenUnsatisfiable: DoNotSchedule, labelSelector: {}, matchLabelKeys: [a, c], nodeTaintsPolicy: Honor, nodeAffinityPolicy: Ignore}]
- name: label keys clash
  from: pod
  set:
    metadata.labels: {a: "1", b: "2"}
    spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution:
    - {topologyKey: z, labelSelector: {matchLabels: {a: "1", c: "1"}}, matchLabelKeys: [c, a], mismatchLabelKeys: [c, "d e"]}
    - {topologyKey: z, matchLabelKeys: ["d e"], mismatchLabelKeys: ["d e"], namespaces: [A]}
    - {labelSelector: {}, matchLabelKeys: [b, b], namespaceSelector: {matchExpressions: [{key: a, operator: In, values: ["a b"]}]}}
    spec.topologySpreadConstraints:
    - {maxSkew: 1, topologyKey: z, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {a: "1"}, matchExpressions: [{key: c, operator: Exists}]}, matchLabelKeys: [c, a]}
    - {maxSkew: 1, topologyKey: w, whenUnsatisfiable: DoNotSchedule, matchLabelKeys: ["d e"]}
- {name: label key in the selector of a template, from: template, set: {template.spec.topologySpreadConstraints: [{maxSkew: 1, topologyKey: z, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {a: "1"}}, matchLabelKeys: [a]}]}}
- {name: merged label key is kept, from: pod, old: {spec.topologySpreadConstraints: [{maxSkew: 1, topologyKey: z, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchExpressions: [{key: a, operator: Exists}]}, matchLabelKeys: [a]}]}, set: {metadata.labels: {a: b}}}
- {name: clashing label key is kept, from: pod, old: {spec.topologySpreadConstraints: [{maxSkew: 1, topologyKey: z, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {a: "1"}, matchExpressions: [{key: a, operator: Exists}]}, matchLabelKeys: [a]}]}, set: {metadata.labels: {a: b}}}
- {name: bad label key is kept, from: pod, old: {spec.topologySpreadConstraints: [{maxSkew: 1, topologyKey: z, whenUnsatisfiable: DoNotSchedule, labelSelector: {}, matchLabelKeys: ["a b"]}]}, set: {metadata.labels: {a: b}}}
- {name: label key with no selector is kept, from: pod, old: {spec.topologySpreadConstraints: [{maxSkew: 1, topologyKey: z, whenUnsatisfiable: DoNotSchedule, matchLabelKeys: [a]}]}, set: {metadata.labels: {a: b}}}
- {name: merged label key is kept with no merging, from: pod, releases: ["1.37"], gates: MatchLabelKeysInPodTopologySpreadSelectorMerge=false, old: {spec.topologySpreadConstraints: [{maxSkew: 1, topologyKey: z, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchExpressions: [{key: a, operator: Exists}]}, matchLabelKeys: [a]}]}, set: {metadata.labels: {a: b}}}
- {name: clashing label key is kept with no merging, from: pod, releases: ["1.37"], gates: MatchLabelKeysInPodTopologySpreadSelectorMerge=false, old: {spec.topologySpreadConstraints: [{maxSkew: 1, topologyKey: z, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {a: "1"}, matchExpressions: [{key: a, operator: Exists}]}, matchLabelKeys: [a]}]}, set: {metadata.labels: {a: b}}}
- {name: bad label key is kept with no merging, from: pod, releases: ["1.37"], gates: MatchLabelKeysInPodTopologySpreadSelectorMerge=false, old: {spec.topologySpreadConstraints: [{maxSkew: 1, topologyKey: z, whenUnsatisfiable: DoNotSchedule, labelSelector: {}, matchLabelKeys: ["a b"]}]}, set: {metadata.labels: {a: b}}}
- {name: bad affinity value is kept, from: pod, settings: [shipped], old: {spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, labelSelector: {matchExpressions: [{key: a, operator: In, values: ["a b"]}]}}]}, set: {metadata.labels: {a: b}}}
- {name: bad namespace value is kept, from: pod, settings: [shipped], old: {spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, namespaceSelector: {matchExpressions: [{key: a, operator: In, values: ["a b"]}]}}]}, set: {metadata.labels: {a: b}}}
- {name: bad preferred value is kept, from: pod, settings: [shipped], old: {spec.affinity.podAntiAffinity.preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, podAffinityTerm: {topologyKey: z, labelSelector: {matchExpressions: [{key: a, operator: In, values: ["a b"]}]}}}]}, set: {metadata.labels: {a: b}}}
- {name: bad spread value is kept, from: pod, settings: [shipped], old: {spec.topologySpreadConstraints: [{maxSkew: 1, topologyKey: z, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchExpressions: [{key: a, operator: In, values: ["a b"]}]}}]}, set: {metadata.labels: {a: b}}}
- {name: bad spreading, from: pod, set: {spec.topologySpreadConstraints: [{topologyKey: "a b", whenUnsatisfiable: ScheduleAnyway, minDomains: 1}, {maxSkew: 1, topologyKey: "a b", whenUnsatisfiable: ScheduleAnyway, minDomains: 0}, {maxSkew: 1, nodeTaintsPolicy: "", nodeAffinityPolicy: x}]}}
- {name: template, from: template, settings: [shipped], set: {template.spec.hostNetwork: true, "template.spec.containers[0]": {name: a, image: " ", ports: [{containerPort: 1}], resources: {limits: {cpu: "1"}}}}}
- {name: bad template, from: template, settings: [shipped], set: {template.metadata: {name: A, labels: {"a b": c}, annotations: {"a b": c, kubernetes.io/config.mirror: x}}, template.spec.ephemeralContainers: [{name: e, image: " x"}], template.spec.hostNetwork: true, "template.spec.containers[0].ports": [{containerPort: 1, hostPort: 2}], template.spec.nodeName: "", template.spec.schedulingGates: [{name: a}]}}
- {name: template changes, from: template, settings: [shipped], old: {template.spec.imagePullSecrets: [{}]}, set: {template.metadata.labels: {a: b}}}
- {name: template stays, from: template, settings: [shipped], old: {template.spec.imagePullSecrets: [{}]}, set: {metadata.labels: {a: b}}}
- {name: relaxed variable stays and another comes, from: template, releases: ["1.31", "1.32", "1.33"], old: {"template.spec.containers[0].env": [{name: "1"}]}, set: {"template.spec.containers[0].env[1]": {name: "2"}}}
- {name: relaxed variable is replaced, from: template, releases: ["1.31", "1.32", "1.33"], old: {"template.spec.containers[0].env": [{name: "1"}]}, set: {"template.spec.containers[0].env[0]": {name: "2"}}}
- {name: bad value follows a bad affinity selector, from: template, settings: [shipped], old: {template.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, labelSelector: {matchLabels: {"a b": c}}}]}, set: {"template.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].labelSelector": {matchExpressions: [{key: a, operator: In, values: ["a b"]}]}}}
- {name: bad spread selector is kept, from: pod, settings: [shipped], old: {spec.topologySpreadConstraints: [{maxSkew: 1, topologyKey: z, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {"a b": c}, matchExpressions: [{key: a, operator: Near}]}}]}, set: {metadata.labels: {a: b}}}
- {name: bad value follows a bad spread selector, from: template, settings: [shipped], old: {template.spec.topologySpreadConstraints: [{maxSkew: 1, topologyKey: z, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {"a b": c}}}]}, set: {"template.spec.topologySpreadConstraints[0].labelSelector": {matchExpressions: [{key: a, operator: In, values: ["a b"]}]}}}
- {name: bad node value follows a bad preference, from: template, settings: [shipped], old: {template.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {matchExpressions: [{key: a, operator: In, values: ["a b"]}]}}]}, set: {template.spec.affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution: {nodeSelectorTerms: [{matchExpressions: [{key: a, operator: In, values: ["a b"]}]}]}}}
- {name: relaxed search follows a bad one, from: template, old: {template.spec.dnsConfig.searches: [A]}, set: {template.spec.dnsConfig.searches: [_a]}}
- {name: spreading policy comes, from: template, releases: ["1.31", "1.32"], old: {template.spec.topologySpreadConstraints: [{maxSkew: 1, topologyKey: z, whenUnsatisfiable: DoNotSchedule, labelSelector: {}, nodeTaintsPolicy: Honor}]}, set: {"template.spec.topologySpreadConstraints[0].nodeAffinityPolicy": Honor}}
- {name: label keys in affinity are kept, from: template, releases: ["1.31", "1.32"], old: {template.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution: [{topologyKey: z, labelSelector: {}, mismatchLabelKeys: [a]}]}, set: {"template.spec.affinity.podAffinity.requiredDuringSchedulingIgnoredDuringExecution[0].matchLabelKeys": [b]}}
- {name: bad host name override is kept, from: pod, releases: *since34, old: {spec.hostnameOverride: A}, set: {metadata.labels: {a: b}}}
- {name: comparing toleration in an annotation, from: pod, releases: *since34, set: {metadata.annotations: {scheduler.alpha.kubernetes.io/tolerations: '[{"key": "a", "operator": "Lt", "value": "1"}]'}}}
- {name: advice on an update, from: pod, settings: [shipped], old: {metadata.name: a.b, spec.imagePullSecrets: [{}]}, set: {"spec.containers[0].image": other}}
- {name: generated name, from: pod, settings: [shipped], set: {metadata: {generateName: a.b-}}}
- {name: a hundred warnings, from: pod, releases: ["1.37"], settings: [shipped], set: {spec.hostAliases: {$repeat: [101, [{ip: 10.0.0.1}]]}}}
