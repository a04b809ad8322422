objects:
  job:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: sum}
    spec:
      template:
        spec: &pod {restartPolicy: Never, containers: [{name: sum, image: "sum:1"}]}
  indexed:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: sum}
    spec:
      completionMode: Indexed
      completions: 10
      manualSelector: true
      selector: {matchLabels: {app: sum}}
      template: {metadata: {labels: {app: sum}}, spec: *pod}
  stored:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: sum, uid: u1}
    spec:
      selector: {matchLabels: {batch.kubernetes.io/controller-uid: u1}}
      template:
        metadata: {labels: {batch.kubernetes.io/controller-uid: u1, controller-uid: u1, batch.kubernetes.io/job-name: sum, job-name: sum}}
        spec: *pod
cases:
- {name: as it is, from: job}
- {name: no spec, from: job, set: {spec: null}}
- {name: labels of the template, from: job, set: {spec.template.metadata.labels: {a: b}}}
- {name: parallel, from: job, set: {spec.parallelism: 3, metadata.name: a.b, spec.selector: {}}}
- {name: name too long for a label, from: job, set: {metadata.name: {$repeat: [64, a]}}}
- {name: generated labels are taken, from: job, set: {spec.template.metadata.labels: {job-name: a, controller-uid: b, batch.kubernetes.io/job-name: c, batch.kubernetes.io/controller-uid: d}}}
- {name: selector on the name, from: job, set: {spec.selector.matchLabels: {job-name: sum}}}
- {name: selector on another label, from: job, set: {spec.selector.matchLabels: {a: b}, spec.template.metadata.labels: {a: b}}}
- {name: selector that excludes, from: job, set: {spec.selector.matchExpressions: [{key: a, operator: DoesNotExist}]}}
- {name: selector with a bad value, from: job, set: {spec.selector.matchExpressions: [{key: a, operator: In, values: ["b c"]}]}}
- {name: manual selector is missing, from: job, set: {spec.manualSelector: true}}
- {name: manual selector is empty, from: job, set: {spec.manualSelector: true, spec.selector: {}}}
- {name: negative numbers, from: job, set: {spec.parallelism: -1, spec.completions: -1, spec.activeDeadlineSeconds: -1, spec.backoffLimit: -1, spec.ttlSecondsAfterFinished: -1, spec.backoffLimitPerIndex: -1, spec.maxFailedIndexes: -1}}
- {name: zero deadline, from: job, set: {spec.activeDeadlineSeconds: 0}}
- {name: always restarts, from: job, set: {spec.template.spec.restartPolicy: null, spec.podFailurePolicy: {rules: []}}}
- {name: restarts on failure, from: job, set: {spec.template.spec.restartPolicy: OnFailure, spec.podFailurePolicy: {rules: []}}}
- {name: unknown mode, from: job, set: {spec.completionMode: Other, spec.maxFailedIndexes: 1, spec.successPolicy: {rules: []}}}
- {name: empty mode and replacement, from: job, set: {spec.completionMode: "", spec.podReplacementPolicy: ""}}
- {name: manager, from: job, set: {spec.managedBy: "example.com/a/b~c:%20"}}
- {name: manager without a path, from: job, set: {spec.managedBy: example.com/}}
- {name: manager with bad parts, from: job, set: {spec.managedBy: "A/b c"}}
- {name: manager is empty, from: job, set: {spec.managedBy: ""}}
- {name: manager is long, from: job, set: {spec.managedBy: {$repeat: [32, a/]}}}
- {name: indexed, from: indexed, set: {spec.backoffLimitPerIndex: 1, spec.maxFailedIndexes: 10}}
- {name: indexed by default once, from: indexed, set: {spec.completions: null}}
- {name: indexed without completions, from: indexed, set: {spec.completions: null, spec.parallelism: 2}}
- {name: indexed without completions but with limits, from: indexed, set: {spec.completions: null, spec.parallelism: 2, spec.backoffLimitPerIndex: 1, spec.maxFailedIndexes: 1}}
- {name: indexed without completions but with a success policy, from: indexed, set: {spec.completions: null, spec.parallelism: 2, spec.successPolicy.rules: [{succeededIndexes: "1", succeededCount: 1}]}}
- {name: indexed with a long name, from: indexed, set: {metadata.name: {$repeat: [61, a]}, spec.completions: 11}}
- {name: indexed with a name that just fits, from: indexed, set: {metadata.name: {$repeat: [61, a]}}}
- {name: indexed with a dot, from: indexed, set: {metadata.name: a.b}}
- {name: indexed with a dot and no pods, from: indexed, set: {metadata.name: a.b, spec.completions: 0}}
- {name: many parallel indexes, from: indexed, set: {spec.completions: 100001, spec.parallelism: 10001}}
- {name: too parallel, from: indexed, set: {spec.parallelism: 100001}}
- {name: more failures than indexes, from: indexed, settings: [shipped], set: {spec.backoffLimitPerIndex: 1, spec.maxFailedIndexes: 11}}
- {name: many completions, from: indexed, set: {spec.completions: 100001, spec.parallelism: 10001, spec.backoffLimitPerIndex: 1}}
- {name: many completions and failures, from: indexed, set: {spec.completions: 100001, spec.backoffLimitPerIndex: 1, spec.maxFailedIndexes: 10001}}
- {name: too many failures, from: indexed, set: {spec.completions: 200000, spec.maxFailedIndexes: 100001}}
- {name: failure policy, from: indexed, set: {spec.backoffLimitPerIndex: 1, spec.template.spec.initContainers: [{name: first, image: a}], spec.podFailurePolicy.rules: [{action: FailIndex, onExitCodes: {containerName: first, operator: NotIn, values: [-1, 0, 3]}}, {action: Ignore, onPodConditions: [{type: DisruptionTarget}]}]}}
- {name: failure policy replaces early, from: job, set: {spec.podFailurePolicy: {rules: []}, spec.podReplacementPolicy: TerminatingOrFailed}}
- name: bad failure policy
  from: job
  set:
    spec.podFailurePolicy.rules:
    - {}
    - {action: FailIndex, onExitCodes: {}, onPodConditions: [{}]}
    - {action: Retry, onExitCodes: {containerName: other, operator: In, values: [2, 0, 2]}}
    - {action: Count, onExitCodes: {operator: Is, values: {$repeat: [256, [1]]}}}
    - {action: Count, onPodConditions: {$repeat: [21, [{type: A, status: Maybe}]]}}
  settings: [shipped]
- {name: failure policy for an index without a limit, from: indexed, set: {spec.podFailurePolicy.rules: [{action: FailIndex, onPodConditions: [{type: A}]}]}}
- {name: failure policy is long, from: job, settings: [shipped], set: {spec.podFailurePolicy.rules: {$repeat: [21, [{action: Count, onPodConditions: [{type: A}]}]]}}}
- {name: success policy, from: indexed, set: {spec.successPolicy.rules: [{succeededIndexes: "0,+2-4,09", succeededCount: 5}, {succeededIndexes: ""}, {succeededCount: 0}]}}
- name: bad success policy
  from: indexed
  set:
    spec.successPolicy.rules:
    - {}
    - {succeededIndexes: "1-1", succeededCount: 1}
    - {succeededIndexes: "1-2-3"}
    - {succeededIndexes: "1,1"}
    - {succeededIndexes: "-1"}
    - {succeededIndexes: "3-10"}
    - {succeededIndexes: "1,"}
    - {succeededIndexes: "1-3", succeededCount: 4}
    - {succeededCount: 11}
    - {succeededCount: -1}
    - {succeededIndexes: "", succeededCount: 1}
    - {succeededIndexes: "1,2,x", succeededCount: 1}
    - {succeededIndexes: "4294967297"}
    - {succeededIndexes: {$repeat: [65537, "0"]}}
- {name: success policy without rules, from: indexed, set: {spec.successPolicy: {}}}
- {name: success policy is long, from: indexed, settings: [shipped], set: {spec.successPolicy.rules: {$repeat: [21, [{succeededCount: 1}]]}}}

- {name: all that may change, from: stored, old: {}, set: {spec.parallelism: 2, spec.suspend: true, spec.backoffLimit: 1, spec.activeDeadlineSeconds: 9, spec.ttlSecondsAfterFinished: 9, spec.podReplacementPolicy: Failed, spec.completions: 1}}
- {name: selector becomes manual, from: stored, old: {}, set: {spec.manualSelector: true}}
- {name: selector becomes generated, from: indexed, old: {}, set: {spec.manualSelector: false}}
- {name: old labels only, from: stored, old: {spec.selector.matchLabels: {controller-uid: u1}, spec.template.metadata.labels: {controller-uid: u1, job-name: sum}}, set: {spec.suspend: true}}
- {name: old labels and one new, from: stored, old: {spec.selector.matchLabels: {controller-uid: u1}, spec.template.metadata.labels: {controller-uid: u1, job-name: sum, batch.kubernetes.io/job-name: sum}}, set: {spec.suspend: true}}
- {name: old labels and a new selector, from: stored, old: {spec.template.metadata.labels: {controller-uid: u1, job-name: sum, batch.kubernetes.io/controller-uid: u1}}, set: {spec.suspend: true}}
- {name: manifest is sent again, from: stored, send: job, old: {}}
- {name: bad selector stays, from: indexed, old: {spec.selector.matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}, set: {spec.suspend: true}}
- {name: odd name stays, from: indexed, old: {metadata.name: A.b}, set: {spec.suspend: true}}
- {name: plain finalizer arrives, from: indexed, old: {}, set: {metadata.finalizers: [plain]}}
- {name: all that may not change, from: indexed, old: {}, set: {spec.backoffLimitPerIndex: 1, spec.managedBy: a.b/c, spec.successPolicy.rules: [{succeededCount: 1}], spec.podFailurePolicy: {rules: []}, spec.selector: {}, spec.template.spec.hostname: a}}
- {name: failure limit changes, from: indexed, old: {spec.backoffLimitPerIndex: 1}, set: {spec.maxFailedIndexes: 3}}
- {name: failure limit stays without its backoff, from: indexed, old: {spec.maxFailedIndexes: 1}, set: {spec.suspend: true}}
- {name: index action arrives, from: indexed, old: {spec.podFailurePolicy: {rules: []}}, set: {spec.podFailurePolicy.rules: [{action: FailIndex, onPodConditions: [{type: A}]}]}}
- {name: completions change, from: stored, old: {}, set: {spec.completions: 2, spec.parallelism: 2}}
- {name: indexes grow, from: indexed, old: {}, set: {spec.completions: 12, spec.parallelism: 12}}
- {name: indexes grow alone, from: indexed, old: {}, set: {spec.completions: 12}}
- {name: indexes go, from: indexed, old: {}, set: {spec.completions: null}}
- {name: indexes arrive, from: stored, old: {}, set: {spec.completionMode: Indexed, spec.completions: 2, spec.parallelism: 2}}
- {name: indexes outgrow the name, from: indexed, old: {metadata.name: {$repeat: [61, a]}}, set: {spec.completions: 12, spec.parallelism: 12}}
- name: suspended job is placed
  from: indexed
  old: {spec.suspend: true}
  set: &placed
    spec.suspend: false
    spec.template.metadata: {labels: {app: sum, a: b}, annotations: {a: b}}
    spec.template.spec.nodeSelector: {a: b}
    spec.template.spec.tolerations: [{operator: Exists}]
    spec.template.spec.schedulingGates: [{name: a}]
    spec.template.spec.affinity.nodeAffinity.preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, preference: {}}]
- {name: running job is placed, from: indexed, old: {}, set: *placed}
- {name: job that has run is placed, from: indexed, old: {spec.suspend: true, status.startTime: "2025-01-01T00:00:00Z"}, set: *placed}
- {name: job that has stopped is placed, from: indexed, old: &stopped {spec.suspend: true, status: {startTime: "2025-01-01T00:00:00Z", conditions: [{type: Suspended, status: "True"}]}}, set: *placed}
- {name: job that is stopping is placed, from: indexed, old: &stopping {spec.suspend: true, status: {active: 1, conditions: [{type: Suspended, status: "True"}]}}, set: *placed}
- {name: job with a pod and no start is placed, from: indexed, old: {spec.suspend: true, status.active: 1}, set: *placed}
- {name: suspended job gets an empty affinity, from: indexed, old: {spec.suspend: true}, set: {spec.template.spec.affinity: {}}}
- {name: suspended job loses an empty affinity, from: indexed, old: {spec.suspend: true, spec.template.spec.affinity: {}}, set: {spec.template.spec.affinity: null}}
- {name: suspended job loses its pod affinity, from: indexed, old: {spec.suspend: true, spec.template.spec.affinity.podAffinity: {}}, set: {spec.template.spec.affinity: null}}
- {name: suspended job gets a pod affinity, from: indexed, old: {spec.suspend: true}, set: {spec.template.spec.affinity.podAffinity: {}}}
- {name: suspended job is resized, from: indexed, old: {spec.suspend: true, spec.template.spec.initContainers: [{name: a, image: a}]}, set: {"spec.template.spec.containers[0].resources.limits.cpu": 1, "spec.template.spec.initContainers[0].resources.requests.cpu": 1}}
- {name: suspended job is resized as a pod, from: indexed, old: {spec.suspend: true}, set: {spec.template.spec.resources.limits.cpu: 1}}
- {name: suspended job uses a claim, from: indexed, old: {spec.suspend: true, spec.template.spec.resourceClaims: [{name: a, resourceClaimName: a}]}, set: {"spec.template.spec.containers[0].resources.claims": [{name: a}]}}
- {name: job that has run is resized, from: indexed, old: {spec.suspend: true, status.startTime: "2025-01-01T00:00:00Z"}, set: &resized {"spec.template.spec.containers[0].resources.limits.cpu": 1}}
- {name: job that has stopped is resized, from: indexed, old: *stopped, set: *resized}
- {name: job that is stopping is resized, from: indexed, old: *stopping, set: *resized}
- {name: suspended job gets another image, from: indexed, old: {spec.suspend: true}, set: {"spec.template.spec.containers[0].image": b}}
- {name: suspended job gets another container, from: indexed, old: {spec.suspend: true}, set: {"spec.template.spec.containers[1]": {name: b, image: b}}}
- {name: suspended job gets a template name, from: indexed, old: {spec.suspend: true}, set: {spec.template.metadata.name: b}}
- {name: warning on a new generation, from: indexed, old: {spec.template.spec.nodeSelector: {beta.kubernetes.io/os: linux}}, set: {spec.suspend: true}}

- {name: gang, from: indexed, releases: ["1.36", "1.37"], set: {spec.scheduling: {schedulingPolicy: {gang: {}}, disruptionMode: {all: {}}, schedulingConstraints: {topology: [{key: rack}]}, resourceClaims: [{name: a, resourceClaimName: a.b}]}}}
- {name: empty scheduling, from: indexed, releases: ["1.37"], set: {spec.scheduling: {}}}
- {name: empty parts of scheduling, from: indexed, releases: ["1.37"], set: {spec.scheduling: {schedulingPolicy: {}, disruptionMode: {}, schedulingConstraints: {topology: [{}]}, resourceClaims: [{}]}}}
- {name: bad scheduling, from: indexed, releases: ["1.37"], set: {spec.scheduling: {schedulingPolicy: {basic: {}, gang: {minCount: 0}}, disruptionMode: {single: {}, all: {}}, schedulingConstraints: {topology: [{key: "a b"}]}, resourceClaims: [{name: A, resourceClaimName: A, resourceClaimTemplateName: ""}, {name: A, resourceClaimName: a}]}}}
- {name: long scheduling, from: indexed, releases: ["1.37"], set: {spec.scheduling: {schedulingConstraints: {topology: [{}, {}]}, resourceClaims: [{}, {}, {}, {}, {}]}}}
- {name: gang larger than the job, from: indexed, releases: ["1.37"], set: {spec.scheduling.schedulingPolicy.gang.minCount: 2}}
- {name: gang of no pods, from: job, releases: ["1.37"], set: {spec.parallelism: 0, spec.scheduling.schedulingPolicy.gang: {}}}
- {name: no gang is disrupted as one, from: job, releases: ["1.37"], set: {spec.scheduling: {schedulingPolicy: {basic: {}}, disruptionMode: {all: {}}}}}
- {name: no policy is disrupted as one, from: job, releases: ["1.37"], set: {spec.scheduling: {disruptionMode: {all: {}}}}}
- {name: gang with a group of its own, from: job, releases: ["1.37"], set: {spec.scheduling.schedulingPolicy.gang: {}, spec.template.spec.schedulingGroup.podGroupName: a}}
- {name: gang grows, from: indexed, releases: ["1.37"], old: {spec.parallelism: 5, spec.scheduling.schedulingPolicy.gang.minCount: 2}, set: {spec.scheduling.schedulingPolicy.gang.minCount: 3}}
- {name: job shrinks below its gang, from: indexed, releases: ["1.37"], old: {spec.parallelism: 5, spec.scheduling.schedulingPolicy.gang.minCount: 2}, set: {spec.parallelism: 1}}
- {name: gang dissolves, from: indexed, releases: ["1.37"], old: {spec.scheduling.schedulingPolicy.gang: {}}, set: {spec.scheduling.schedulingPolicy: {basic: {}}}}
- {name: scheduling arrives, from: indexed, releases: ["1.37"], old: {}, set: {spec.scheduling: {schedulingPolicy: {}}}}
- {name: scheduling goes, from: indexed, releases: ["1.37"], old: {spec.scheduling: {}}, set: {spec.scheduling: null}}
- {name: scheduling stays, from: indexed, releases: ["1.37"], old: {spec.scheduling: {disruptionMode: {}, resourceClaims: [{}]}}, set: {spec.suspend: true}}
- {name: scheduling fills, from: indexed, releases: ["1.37"], old: {spec.scheduling: {}}, set: {spec.scheduling: {schedulingPolicy: {}, disruptionMode: {}, schedulingConstraints: {}, resourceClaims: [{}]}}}
- {name: scheduling empties, from: indexed, releases: ["1.37"], old: {spec.scheduling: {schedulingPolicy: {gang: {}}, disruptionMode: {all: {}}, schedulingConstraints: {}, resourceClaims: [{name: a, resourceClaimName: a}]}}, set: {spec.scheduling: {}}}
- {name: gang by shape is resized, from: indexed, releases: ["1.36", "1.37"], old: {spec.parallelism: 10}, set: {spec.parallelism: 5}}
- {name: gang by shape grows, from: indexed, releases: ["1.36", "1.37"], old: {spec.parallelism: 10}, set: {spec.parallelism: 12, spec.completions: 12}}
- {name: gang by shape forms, from: indexed, releases: ["1.36", "1.37"], old: {spec.parallelism: 5}, set: {spec.parallelism: 10}}
- {name: empty policy is disrupted as one, from: job, releases: ["1.37"], settings: [all], set: {spec.scheduling: {schedulingPolicy: {}, disruptionMode: {all: {}}}}}
- {name: both policies are disrupted as one, from: job, releases: ["1.37"], settings: [all], set: {spec.scheduling: {schedulingPolicy: {basic: {}, gang: {}}, disruptionMode: {all: {}}}}}
- {name: no gang is disrupted as one still, from: indexed, releases: ["1.37"], old: {spec.scheduling.disruptionMode.all: {}}, set: {spec.suspend: true}}
- {name: gang is too large still, from: indexed, releases: ["1.37"], old: {spec.scheduling.schedulingPolicy.gang.minCount: 2}, set: {spec.suspend: true}}
- {name: gang shrinks to nothing, from: indexed, releases: ["1.37"], old: {spec.scheduling.schedulingPolicy.gang: {}}, set: {spec.scheduling.schedulingPolicy.gang.minCount: 0}}
- {name: gang gets a second policy, from: indexed, releases: ["1.37"], old: {spec.scheduling.schedulingPolicy.gang: {}}, set: {spec.scheduling.schedulingPolicy.basic: {}}}
- {name: suspended job is placed under the gate for resources, from: indexed, releases: ["1.35", "1.36", "1.37"], gates: "MutablePodResourcesForSuspendedJobs=true,MutableSchedulingDirectivesForSuspendedJobs=false", old: {spec.suspend: true}, set: *placed}
- {name: stopped job is placed under the gate for resources, from: indexed, releases: ["1.35", "1.36", "1.37"], gates: "MutablePodResourcesForSuspendedJobs=true,MutableSchedulingDirectivesForSuspendedJobs=false", old: *stopped, set: *placed}
- {name: stopped job is labelled under the gate for resources, from: indexed, releases: ["1.35", "1.36", "1.37"], gates: "MutablePodResourcesForSuspendedJobs=true,MutableSchedulingDirectivesForSuspendedJobs=false", old: *stopped, set: {spec.template.metadata.labels.a: b}}
- {name: stopped job gets another image, from: indexed, releases: ["1.35"], old: *stopped, set: {"spec.template.spec.containers[0].image": b}}
- {name: generated labels change, from: stored, old: {spec.suspend: true}, set: {spec.template.metadata.labels.job-name: other, spec.template.metadata.labels.controller-uid: null}}
- {name: bad value joins a bad key, from: indexed, settings: [shipped], old: {spec.selector.matchLabels: {"a b": c}}, set: {spec.selector: {matchExpressions: [{key: a, operator: NotIn, values: ["b c"]}]}}}
- {name: scheduling gets too many claims, from: indexed, releases: ["1.37"], settings: [all], old: {spec.scheduling: {}}, set: {spec.scheduling.resourceClaims: [{}, {}, {}, {}, {}]}}
- {name: both disruption modes arrive, from: indexed, releases: ["1.37"], settings: [all], old: {}, set: {spec.scheduling.disruptionMode: {single: {}, all: {}}}}
- {name: odd name without indexes stays, from: indexed, settings: [shipped], old: {metadata.name: A.b, spec.completionMode: NonIndexed}, set: {spec.suspend: true}}
- {name: policy empties with the gate off, from: indexed, releases: ["1.37"], old: {spec.scheduling.schedulingPolicy.gang: {}}, set: {spec.scheduling.schedulingPolicy: {}}}
- {name: basic policy empties, from: indexed, releases: ["1.37"], old: {spec.scheduling.schedulingPolicy.basic: {}}, set: {spec.scheduling.schedulingPolicy: {}}}
