# Times that have to be the present cannot be recorded, so these cases use times long past.
objects:
  request:
    apiVersion: lifecycle.k8s.io/v1alpha1
    kind: EvictionRequest
    metadata: {name: web}
    spec: {target: &target {pod: {name: web, uid: 00000000-0000-4000-8000-000000000001}}, requester: example.com/drain, intent: Eviction}
  eviction: {apiVersion: lifecycle.k8s.io/v1alpha1, kind: Eviction, metadata: {name: web}, spec: {target: *target}}
  running:
    apiVersion: lifecycle.k8s.io/v1alpha1
    kind: Eviction
    metadata: {name: web}
    spec: {target: *target}
    status:
      targetResponders: [{name: a.io/first, priority: 5000, state: Active}, {name: a.io/second, priority: 4000, state: Inactive}]
      responders: [{name: a.io/first, startTime: &past "2025-01-01T00:00:00Z"}, {name: a.io/second}]
cases:
- {name: request, from: request, releases: ["1.37"], settings: [all], set: {status.observedGeneration: 1}}
- {name: empty request, from: request, releases: ["1.37"], settings: [all], set: {spec: {}, metadata.name: null}}
- {name: bad request, from: request, releases: ["1.37"], settings: [all], set: {spec: {target: {pod: {name: A, uid: x}}, requester: a.k8s.io/b, intent: X}, metadata.name: A}}
- {name: request withdrawn, from: request, releases: ["1.37"], settings: [all], old: {}, set: {spec.intent: Withdrawn}}
- {name: request changes, from: request, releases: ["1.37"], settings: [all], old: {}, set: {spec.requester: x, spec.target: {}}}
- {name: request status, from: request, releases: ["1.37"], settings: [all], subresource: status, old: {status.observedGeneration: 2}, set: {status.observedGeneration: 1, status.conditions: [{}]}}
- {name: eviction, from: eviction, releases: ["1.37"], settings: [all], set: {metadata.generateName: A_}}
- {name: target changes, from: eviction, releases: ["1.37"], settings: [all], old: {}, set: {spec.target.pod.name: b}}
- {name: generation removed, from: eviction, releases: ["1.37"], settings: [all], subresource: status, old: {status.observedGeneration: 2}, set: {status: {}}}
- {name: generation zero, from: eviction, releases: ["1.37"], settings: [all], subresource: status, set: {status.observedGeneration: 0}}
- {name: ending undone, from: eviction, releases: ["1.37"], settings: [all], subresource: status, old: {status.conditions: [{type: Failed, status: "True", reason: A, lastTransitionTime: *past}]}, set: {status: {}}}
- {name: bad requesters, from: eviction, releases: ["1.37"], settings: [all], subresource: status, set: {status.requesters: [{}, {name: a, intent: X}, {name: a, intent: Eviction}]}}
- {name: nobody starts, from: eviction, releases: ["1.37"], settings: [all], subresource: status, set: {status: {targetResponders: [{name: b.io/a, priority: 5, state: Inactive}, {name: a.org/a, priority: 5, state: Inactive}], responders: [{name: b.io/a}, {name: a.org/a}]}}}
- {name: invalid from the start, from: eviction, releases: ["1.37"], settings: [all], subresource: status, set: {status: {targetResponders: [{name: b.io/a, priority: 5000, state: Inactive}], responders: [{name: b.io/a}]}, status.conditions: [{type: Failed, status: "True", reason: A, lastTransitionTime: *past}]}}
- {name: own responder, from: eviction, releases: ["1.37"], settings: [all], subresource: status, set: {status: {targetResponders: [{name: imperative-eviction.k8s.io/evictor, priority: 100, state: Active}], responders: [{name: imperative-eviction.k8s.io/evictor}]}}}
- {name: too many responders, from: eviction, releases: ["1.37"], settings: [all], subresource: status, set: {status.targetResponders: {$repeat: [12, [{name: a.io/r$i}]]}}}
- {name: no reports, from: running, releases: ["1.37"], settings: [all], subresource: status, set: {status.responders: null}}
- {name: responder removed, from: running, releases: ["1.37"], settings: [all], subresource: status, set: {status: {}}}
- {name: still running, from: running, releases: ["1.37"], settings: [all], subresource: status, set: {"status.responders[0].message": working}}
- {name: priority changes, from: running, releases: ["1.37"], settings: [all], subresource: status, set: {"status.targetResponders[1].priority": 4001}}
- {name: nobody follows, from: running, releases: ["1.37"], settings: [all], subresource: status, set: {"status.targetResponders[0].state": Interrupted}}
- {name: follower lacks its start, from: running, releases: ["1.37"], settings: [all], subresource: status, set: {"status.targetResponders[0].state": Interrupted, "status.targetResponders[1].state": Active}}
- {name: follower starts in the past, from: running, releases: ["1.37"], settings: [all], subresource: status, set: {"status.targetResponders[0].state": Interrupted, "status.targetResponders[1].state": Active, "status.responders[1].startTime": *past}}
- {name: canceled, from: running, releases: ["1.37"], settings: [all], subresource: status, set: {"status.targetResponders[0].state": Canceled, status.conditions: [{type: Failed, status: "True", reason: A, lastTransitionTime: *past}]}}
- {name: canceled for no reason, from: running, releases: ["1.37"], settings: [all], subresource: status, set: {"status.targetResponders[0].state": Canceled}}
- {name: evicted while active, from: running, releases: ["1.37"], settings: [all], subresource: status, set: {status.conditions: [{type: TargetEvicted, status: "True", reason: A, lastTransitionTime: *past}]}}
- {name: follower after the end, from: running, releases: ["1.37"], settings: [all], subresource: status, set: {"status.targetResponders[0].state": Canceled, "status.targetResponders[1].state": Active, status.conditions: [{type: Failed, status: "True", reason: A, lastTransitionTime: *past}]}}
- {name: change after the end, from: running, releases: ["1.37"], settings: [all], subresource: status, old: {status.conditions: [{type: Failed, status: "True", reason: A, lastTransitionTime: *past}]}, set: {"status.targetResponders[0].state": Canceled}}
- {name: completed without a time, from: running, releases: ["1.37"], settings: [all], subresource: status, set: {"status.targetResponders[0].state": Completed}}
- {name: back to inactive, from: running, releases: ["1.37"], settings: [all], subresource: status, set: {"status.targetResponders[0].state": Inactive}}
- {name: times in the past, from: running, releases: ["1.37"], settings: [all], subresource: status, set: {"status.responders[0].heartbeatTime": *past, "status.responders[0].completionTime": *past, "status.responders[0].expectedCompletionTime": *past}}
- {name: times removed, from: running, releases: ["1.37"], settings: [all], subresource: status, old: {"status.responders[0].heartbeatTime": *past, "status.responders[0].completionTime": *past}, set: {"status.responders[0]": {name: a.io/first}}}
- {name: silent before the deadline, from: running, releases: ["1.37"], settings: [all], subresource: status, old: {"status.responders[0].heartbeatTime": "2100-01-01T00:00:00Z"}, set: {"status.targetResponders[0].state": Interrupted}}
- {name: canceled before the deadline, from: running, releases: ["1.37"], settings: [all], subresource: status, old: {"status.responders[0].heartbeatTime": "2100-01-01T00:00:00Z"}, set: {"status.targetResponders[0].state": Canceled, status.conditions: [{type: Failed, status: "True", reason: A, lastTransitionTime: *past}]}}
- {name: report out of turn, from: running, releases: ["1.37"], settings: [all], subresource: status, set: {"status.responders[1].message": {$repeat: [4001, x]}}}
