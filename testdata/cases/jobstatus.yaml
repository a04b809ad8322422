objects:
  job:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: sum}
    spec:
      completions: 10
      manualSelector: true
      selector: &selector {matchLabels: {app: sum}}
      template: &template
        metadata: {labels: {app: sum}}
        spec: {restartPolicy: Never, containers: [{name: sum, image: "sum:1"}]}
  indexed:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: sum}
    spec: {completionMode: Indexed, completions: 10, backoffLimitPerIndex: 1, manualSelector: true, selector: *selector, template: *template}
  policy:
    apiVersion: batch/v1
    kind: Job
    metadata: {name: sum}
    spec: {completionMode: Indexed, completions: 10, successPolicy: {rules: [{succeededCount: 1}]}, manualSelector: true, selector: *selector, template: *template}
cases:
- {name: starts, from: job, subresource: status, old: {}, set: {status: {startTime: &early "2025-01-01T00:00:00Z", active: 2, ready: 1, terminating: 1}, metadata.labels: {a: b}}}
- {name: negative counts, from: job, subresource: status, old: {}, set: {status: {active: -2, succeeded: -1, failed: -1, ready: -1, terminating: -1}}}
- {name: odd pods, from: job, subresource: status, old: {}, set: {status.uncountedTerminatedPods: {succeeded: [a, "", a, ""], failed: [a, "", b]}}}
- {name: too ready, from: job, subresource: status, old: {}, set: {status.ready: 1}}
- {name: too ready still, from: job, subresource: status, old: {status.ready: 1}, set: {status.failed: 1}}
- {name: too ready with more pods, from: job, subresource: status, old: {status.ready: 3}, set: {status.active: 1}}
- {name: completes, from: job, subresource: status, old: {}, set: {status: &done {startTime: *early, completionTime: &late "2025-01-02T00:00:00Z", conditions: [&met {type: SuccessCriteriaMet, status: "True"}, &complete {type: Complete, status: "True"}]}}}
- {name: completes unannounced, from: job, subresource: status, old: {}, set: {status: {startTime: *early, completionTime: *late, conditions: [*complete]}}}
- {name: completes without times, from: job, subresource: status, old: {}, set: {status.conditions: [*met, *complete]}}
- {name: completes suspended with nothing to do, from: job, subresource: status, old: {spec.suspend: true, spec.completions: 0}, set: {status: {completionTime: *late, conditions: [*met, *complete]}}}
- {name: completes before it starts, from: job, subresource: status, old: {}, set: {status: {startTime: *late, completionTime: *early, conditions: [*met, *complete]}}}
- {name: completes with pods left, from: job, subresource: status, old: {}, set: {status: {startTime: *early, completionTime: *late, active: 1, terminating: 1, uncountedTerminatedPods: {failed: [a]}, conditions: [*met, *complete]}}}
- {name: completed and gets pods, from: job, subresource: status, old: {status: *done}, set: {status.active: 1, status.terminating: 1, status.uncountedTerminatedPods.succeeded: [a]}}
- {name: completed with pods left, from: job, subresource: status, old: {status: {active: 1, terminating: 1, uncountedTerminatedPods: {failed: [a]}, conditions: [*complete]}}, set: {status.failed: 1}}
- {name: completed and a condition changes, from: job, subresource: status, old: {status: {active: 1, terminating: 1, uncountedTerminatedPods: {failed: [a]}, conditions: [*complete]}}, set: {"status.conditions[1]": {type: Other, status: "True"}}}
- {name: completed and reopens, from: job, subresource: status, old: {status: *done}, set: {status.conditions: null}}
- {name: completed and loses its times, from: job, subresource: status, old: {status: *done}, set: {status.startTime: null, status.completionTime: null}}
- {name: completed at another time, from: job, subresource: status, old: {status: *done}, set: {status.completionTime: "2025-01-03T00:00:00Z"}}
- {name: completed and no longer met, from: job, subresource: status, old: {status: *done}, set: {status.conditions: [*complete]}}
- {name: completed and starts late, from: job, subresource: status, old: {status: *done, spec.suspend: true}, set: {status.startTime: "2025-01-03T00:00:00Z"}}
- {name: completed before it started, from: job, subresource: status, old: {status: {startTime: *late, completionTime: *early}}, set: {status.failed: 1}}
- {name: has a time but is not complete, from: job, subresource: status, old: {}, set: {status.completionTime: *late}}
- {name: fails, from: job, subresource: status, old: {}, set: {status: &lost {startTime: *early, conditions: [&target {type: FailureTarget, status: "True"}, &failed {type: Failed, status: "True"}]}}}
- {name: fails unannounced, from: job, subresource: status, old: {}, set: {status: {startTime: *early, conditions: [*failed]}}}
- {name: failed unannounced, from: job, subresource: status, old: {status: {startTime: *early, conditions: [*failed]}}, set: {status.failed: 1}}
- {name: failed and reopens, from: job, subresource: status, old: {status: *lost}, set: {status.conditions: [*target]}}
- {name: doomed and reopens, from: job, subresource: status, old: {status.conditions: [*target]}, set: {status.conditions: [{type: FailureTarget, status: "False"}]}}
- {name: failed and completes, from: job, subresource: status, old: {status: {startTime: *early, conditions: [*failed, *met]}}, set: {status.completionTime: *late, "status.conditions[2]": *complete}}
- {name: doomed and completes, from: job, subresource: status, old: {status: {startTime: *early, conditions: [*target, *met]}}, set: {status.completionTime: *late, "status.conditions[2]": *complete}}
- {name: doomed and met, from: job, subresource: status, old: {status.conditions: [*target]}, set: {"status.conditions[1]": *met}}
- {name: doomed and met still, from: job, subresource: status, old: {status.conditions: [*target, *met]}, set: {status.failed: 1}}
- {name: failed and met still, from: job, subresource: status, old: {status.conditions: [*failed, *met]}, set: {status.failed: 1}}
- {name: failed and complete still, from: job, subresource: status, old: {status.conditions: [*failed, *target, *complete]}, set: {status.failed: 1}}
- {name: met, from: job, subresource: status, old: {}, set: {status.conditions: [*met]}}
- {name: met still, from: job, subresource: status, old: {status.conditions: [*met]}, set: {status.failed: 1}}
- {name: met and reopens, from: job, subresource: status, old: {status.conditions: [*met]}, set: {status.conditions: null}}
- {name: met after completion, from: job, subresource: status, old: {status: {startTime: *early, completionTime: *late, conditions: [*complete]}}, set: {"status.conditions[1]": *met}}
- {name: second condition of a type, from: job, subresource: status, old: {}, set: {status.conditions: [{type: Complete, status: "False"}, *complete]}}
- {name: indexed is met, from: indexed, subresource: status, old: {}, set: {status.conditions: [*met]}}
- {name: indexed is met and reopens, from: indexed, subresource: status, old: {status.conditions: [*met]}, set: {status.conditions: null}}
- {name: policy is met, from: policy, subresource: status, old: {}, set: {status: *done}}
- {name: policy is skipped, from: policy, subresource: status, old: {}, set: {status: {startTime: *early, completionTime: *late, conditions: [*complete]}}}
- {name: policy was skipped, from: policy, subresource: status, old: {status: {startTime: *early, completionTime: *late, conditions: [*complete]}}, set: {status.failed: 1}}
- {name: policy is met after completion, from: policy, subresource: status, old: {status: {startTime: *early, completionTime: *late, conditions: [*complete]}}, set: {"status.conditions[1]": *met}}
- {name: policy is met and doomed, from: policy, subresource: status, old: {}, set: {status.conditions: [*met, *target]}}
- {name: policy is met and reopens, from: policy, subresource: status, old: {status.conditions: [*met]}, set: {status.conditions: null}}
- {name: counts fall, from: job, subresource: status, old: {status: {succeeded: 2, failed: 2}}, set: {status: {succeeded: 1, failed: 1}}}
- {name: counts of indexes fall, from: indexed, subresource: status, old: {status: {succeeded: 2, failed: 2}}, set: {status: {succeeded: 1, failed: 1}}}
- {name: counts of elastic indexes fall, from: indexed, subresource: status, old: {spec.parallelism: 10, status: {succeeded: 2, failed: 2}}, set: {status: {succeeded: 1, failed: 1}}}
- {name: start moves, from: job, subresource: status, old: {status.startTime: *early}, set: {status.startTime: *late}}
- {name: start goes, from: job, subresource: status, old: {status.startTime: *early}, set: {status.startTime: null}}
- {name: start goes while suspended, from: job, subresource: status, old: {spec.suspend: true, status.startTime: *early}, set: {status.startTime: null}}
- {name: start moves on resuming, from: job, subresource: status, old: {status: {startTime: *early, conditions: [{type: Suspended, status: "True"}]}}, set: {status: {startTime: *late, conditions: [{type: Suspended, status: "False"}]}}}
- {name: start goes on resuming, from: job, subresource: status, old: {status: {startTime: *early, conditions: [{type: Suspended, status: "True"}]}}, set: {status: {conditions: [{type: Suspended, status: "False"}]}}}
- {name: start moves as the suspension goes, from: job, subresource: status, old: {status: {startTime: *early, conditions: [{type: Suspended, status: "True"}]}}, set: {status: {startTime: *late}}}
- {name: start moves before resuming, from: job, subresource: status, old: {status: {startTime: *early, conditions: [{type: Suspended, status: "True"}]}}, set: {status.startTime: *late}}
- {name: indexes, from: indexed, subresource: status, old: {}, set: {status: {completedIndexes: "0,2-4", failedIndexes: "1,5-9"}}}
- {name: indexes out of range, from: indexed, subresource: status, old: {}, set: {status: {completedIndexes: "10", failedIndexes: "10"}}}
- {name: indexes out of range still, from: indexed, subresource: status, old: {status: {completedIndexes: "10", failedIndexes: "10"}}, set: {status.failed: 1}}
- {name: indexes overlap, from: indexed, subresource: status, old: {status.failedIndexes: "4-6"}, set: {status.completedIndexes: "0,2-4"}}
- {name: indexes overlap beyond a flaw, from: indexed, subresource: status, old: {status.failedIndexes: "x,4"}, set: {status.completedIndexes: "4"}}
- {name: indexes without the mode, from: job, subresource: status, old: {}, set: {status: {completedIndexes: "1", failedIndexes: ""}}}
- {name: bad indexes without the mode, from: job, subresource: status, old: {}, set: {status: {completedIndexes: x, failedIndexes: x}}}
- {name: bad indexes without completions, from: job, subresource: status, old: {spec.completions: null, spec.parallelism: 1}, set: {status: {completedIndexes: x, failedIndexes: x}}}
- {name: indexes without the mode still, from: job, subresource: status, old: {status: {completedIndexes: "1", failedIndexes: "2"}}, set: {status.failed: 1}}
- {name: bad failed indexes without a limit, from: policy, subresource: status, old: {}, set: {status.failedIndexes: x}}
- {name: plain finalizer, from: job, settings: [shipped], subresource: status, old: {}, set: {metadata.finalizers: [plain]}}
- {name: complete and fails, from: job, subresource: status, old: {status: {startTime: *early, completionTime: *late, conditions: [*complete]}}, set: {"status.conditions[1]": *target}}
- {name: failed unannounced and an index fails, from: indexed, settings: [shipped], subresource: status, old: {status: {startTime: *early, conditions: [*failed]}}, set: {status.failedIndexes: "1"}}
- {name: complete and failed at once, from: job, settings: [shipped], subresource: status, old: {}, set: {status: {startTime: *early, completionTime: *late, conditions: [*complete, *failed]}}}
