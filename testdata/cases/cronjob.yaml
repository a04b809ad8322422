objects:
  nightly:
    apiVersion: batch/v1
    kind: CronJob
    metadata: {name: nightly}
    spec:
      schedule: "0 3 * * *"
      jobTemplate:
        spec:
          template:
            spec: {restartPolicy: Never, containers: [{name: sum, image: "sum:1"}]}
cases:
- {name: as it is, from: nightly, set: {metadata.name: a.b}}
- {name: no spec, from: nightly, set: {spec: null}}
- {name: long name, from: nightly, set: {metadata.name: {$repeat: [53, a]}}}
- {name: long name stays, from: nightly, old: {metadata.name: {$repeat: [53, A]}}, set: {spec.suspend: true}}
- {name: bad numbers, from: nightly, set: {spec.startingDeadlineSeconds: -1, spec.successfulJobsHistoryLimit: -1, spec.failedJobsHistoryLimit: -1, spec.concurrencyPolicy: Queue}}
- {name: descriptor, from: nightly, settings: [shipped], set: {spec.schedule: "@every 90m"}}
- {name: names and steps, from: nightly, settings: [shipped], set: {spec.schedule: " */5 1-3,7 ? JAN-mar sun "}}
- {name: no such minute, from: nightly, settings: [shipped], set: {spec.schedule: "60 * * * *"}}
- {name: zone in the schedule, from: nightly, set: {spec.schedule: "TZ=UTC 0 3 * * *"}}
- {name: zone alone in the schedule, from: nightly, settings: [shipped], set: {spec.schedule: "TZ=UTC"}}
- {name: zone in the schedule stays, from: nightly, old: {spec.schedule: "CRON_TZ=Europe/Paris 0 3 * * *"}, set: {spec.schedule: "CRON_TZ=Asia/Tokyo 0 4 * * *"}}
- {name: zone in the schedule is left alone, from: nightly, old: {spec.schedule: "CRON_TZ=Europe/Paris 0 3 * * *"}, set: {metadata.labels: {a: b}}}
- {name: zone in the schedule becomes unknown, from: nightly, settings: [shipped], old: {spec.schedule: "TZ=UTC 0 3 * * *"}, set: {spec.schedule: "TZ=Mars/Olympus 0 4 * * *"}}
- {name: zone in the schedule becomes local, from: nightly, settings: [shipped], old: {spec.schedule: "TZ=UTC 0 3 * * *"}, set: {spec.schedule: "TZ=Local @daily"}}
- {name: zone in the schedule becomes empty, from: nightly, settings: [shipped], old: {spec.schedule: "TZ=UTC 0 3 * * *"}, set: {spec.schedule: "TZ=  @daily "}}
- {name: zone in the schedule doubles, from: nightly, settings: [shipped], old: {spec.schedule: "TZ=UTC 0 3 * * *"}, set: {spec.schedule: "TZ=UTC TZ=UTC @daily"}}
- {name: zone in both places, from: nightly, old: {spec.schedule: "TZ=UTC 0 3 * * *"}, set: {spec.timeZone: UTC}}
- {name: zone in both places stays, from: nightly, old: {spec.schedule: "TZ=UTC 0 3 * * *", spec.timeZone: UTC}, set: {spec.suspend: true}}
- {name: bad schedule stays, from: nightly, old: {spec.schedule: never}, set: {spec.suspend: true}}
- {name: empty schedule stays, from: nightly, old: {spec.schedule: ""}, set: {spec.suspend: true}}
- {name: zone, from: nightly, settings: [shipped], set: {spec.timeZone: America/Argentina/Buenos_Aires}}
- {name: zone with a sign, from: nightly, settings: [shipped], set: {spec.timeZone: Etc/GMT+5}}
- {name: zone by an old name, from: nightly, settings: [shipped], set: {spec.timeZone: US/Pacific}}
- {name: zone in lower case, from: nightly, settings: [shipped], set: {spec.timeZone: europe/paris}}
- {name: zone is a region, from: nightly, settings: [shipped], set: {spec.timeZone: Europe}}
- {name: zone is local, from: nightly, settings: [shipped], set: {spec.timeZone: Local}}
- {name: zone is empty, from: nightly, settings: [shipped], set: {spec.timeZone: ""}}
- {name: unknown zone stays, from: nightly, old: {spec.timeZone: Mars/Olympus}, set: {spec.suspend: true}}
- {name: selector, from: nightly, set: {spec.jobTemplate.spec.selector: {matchLabels: {"a b": c}}, spec.jobTemplate.spec.manualSelector: true}}
- {name: metadata of the job, from: nightly, set: {spec.jobTemplate.metadata: {name: A_b, labels: {"a b": c}, annotations: {"a b": c}}}}
- {name: fields of the job, from: nightly, set: {spec.jobTemplate.spec.completionMode: Indexed, spec.jobTemplate.spec.completions: 3, spec.jobTemplate.spec.backoffLimitPerIndex: 1, spec.jobTemplate.spec.maxFailedIndexes: 1, spec.jobTemplate.spec.managedBy: a.b/c, spec.jobTemplate.spec.podReplacementPolicy: Failed, spec.jobTemplate.spec.successPolicy.rules: [{succeededCount: 1}], spec.jobTemplate.spec.podFailurePolicy.rules: [{action: FailIndex, onPodConditions: [{type: A, status: "True"}]}]}}
- {name: condition without a status, from: nightly, set: {spec.jobTemplate.spec.podFailurePolicy.rules: [{action: Ignore, onPodConditions: [{type: A}]}]}}
- {name: limits without a mode, from: nightly, set: {spec.jobTemplate.spec.maxFailedIndexes: 1}}
- {name: indexed without completions, from: nightly, set: {spec.jobTemplate.spec.completionMode: Indexed, spec.jobTemplate.spec.successPolicy.rules: [{succeededCount: 1}]}}
- {name: gang, from: nightly, releases: ["1.37"], set: {spec.jobTemplate.spec.scheduling.schedulingPolicy.gang: {}}}
- {name: gang larger than the job, from: nightly, releases: ["1.37"], set: {spec.jobTemplate.spec.parallelism: 1, spec.jobTemplate.spec.scheduling.schedulingPolicy.gang.minCount: 2}}
- {name: gang larger than the default job, from: nightly, releases: ["1.37"], set: {spec.jobTemplate.spec.scheduling.schedulingPolicy.gang.minCount: 2}}
- {name: bad scheduling, from: nightly, releases: ["1.37"], set: {spec.jobTemplate.spec.scheduling: {schedulingPolicy: {}, disruptionMode: {}, resourceClaims: [{}]}}}
- {name: no gang is disrupted as one, from: nightly, releases: ["1.37"], set: {spec.jobTemplate.spec.scheduling: {schedulingPolicy: {basic: {}}, disruptionMode: {all: {}}}}}
- {name: gang dissolves, from: nightly, releases: ["1.37"], old: {spec.jobTemplate.spec.scheduling.schedulingPolicy.gang: {}}, set: {spec.jobTemplate.spec.scheduling.schedulingPolicy: {basic: {}}}}
- {name: warning about the template, from: nightly, set: {spec.jobTemplate.spec.template.spec.nodeSelector: {beta.kubernetes.io/os: linux}}}
- {name: warning on a new generation, from: nightly, old: {spec.jobTemplate.spec.template.spec.nodeSelector: {beta.kubernetes.io/os: linux}}, set: {spec.suspend: true}}
- {name: many indexes, from: nightly, set: {spec.jobTemplate.spec.completionMode: Indexed, spec.jobTemplate.spec.completions: 100001, spec.jobTemplate.spec.parallelism: 10001}}
- {name: plain finalizer arrives, from: nightly, old: {}, set: {metadata.finalizers: [plain]}}
- {name: status, from: nightly, subresource: status, old: {spec.schedule: never}, set: {status.active: [{}], metadata.labels: {"a": b}, metadata.finalizers: [plain]}}
- {name: bad scheduling stays, from: nightly, releases: ["1.37"], old: {spec.jobTemplate.spec.scheduling: {schedulingPolicy: {}, resourceClaims: [{}]}}, set: {spec.suspend: true}}
- {name: bad scheduling stays in part, from: nightly, releases: ["1.37"], old: {spec.jobTemplate.spec.scheduling: {schedulingPolicy: {}, resourceClaims: [{}]}}, set: {spec.jobTemplate.spec.scheduling.disruptionMode: {}}}
- {name: scheduling goes, from: nightly, releases: ["1.37"], old: {spec.jobTemplate.spec.scheduling: {}}, set: {spec.jobTemplate.spec.scheduling: null}}
