objects:
  claim:
    apiVersion: resource.k8s.io/v1
    kind: ResourceClaim
    metadata: {name: render}
    spec: &spec
      devices:
        requests:
        - name: gpu
          exactly:
            deviceClassName: gpu.example.org
            selectors: [{cel: {expression: 'device.attributes["example.org"].cores > 8'}}]
        - name: link
          firstAvailable:
          - {name: fibre, deviceClassName: fibre.example.org, count: 2}
          - {name: copper, deviceClassName: copper.example.org, allocationMode: All}
        constraints: [{requests: [gpu, link/fibre], matchAttribute: example.org/socket}]
        config: [{requests: [link], opaque: {driver: link.example.org, parameters: {mtu: 9000}}}]
  template:
    apiVersion: resource.k8s.io/v1
    kind: ResourceClaimTemplate
    metadata: {name: render}
    spec: {metadata: {labels: {team: film}}, spec: *spec}
cases:
- {name: as it is, from: claim}
- {name: in v1beta2, from: claim, settings: [all], set: {apiVersion: resource.k8s.io/v1beta2}}
- name: bad requests
  from: claim
  releases: &v1 ["1.34", "1.35", "1.36", "1.37"]
  set: &badRequests
    metadata.name: Render
    spec.devices.requests[0].exactly: {count: -1, selectors: [{}]}
    spec.devices.requests[1].firstAvailable[0]: {name: copper, allocationMode: Most}
    spec.devices.requests[1].firstAvailable[1].count: 3
    spec.devices.requests[2]: {name: gpu}
    spec.devices.requests[3]: {name: Spare, exactly: {deviceClassName: Spare}}
- {name: bad requests in v1beta2, from: claim, releases: ["1.33"], settings: [all], set: {<<: *badRequests, apiVersion: resource.k8s.io/v1beta2}}
- name: both forms
  from: claim
  releases: *v1
  set:
    spec.devices.requests[1].exactly: {deviceClassName: Link, allocationMode: Most, tolerations: [{key: "?", effect: NoSchedule}]}
    spec.devices.requests[1].firstAvailable[2]: {name: fibre}
- name: long lists
  from: claim
  releases: *v1
  settings: [all]
  set:
    spec.devices.requests[0].exactly.selectors: {$repeat: [33, [{cel: {expression: "true"}}]]}
    spec.devices.requests[1].firstAvailable: {$repeat: [9, [{name: alt-$i, deviceClassName: any}]]}
    spec.devices.constraints: {$repeat: [33, [{matchAttribute: example.org/socket}]]}
    spec.devices.config[0].requests: {$repeat: [33, [gpu]]}
- {name: too many requests, from: claim, releases: *v1, settings: [shipped], set: {spec.devices: {requests: {$repeat: [33, [{name: r$i, exactly: {deviceClassName: any}}]]}}}}
- name: bad constraints
  from: claim
  releases: *v1
  set:
    spec.devices.constraints:
    - {requests: [gpu, gpu, link/radio, disk], matchAttribute: socket}
    - {matchAttribute: /socket}
    - {matchAttribute: example.org/}
    - {matchAttribute: example.org/numa-node}
    - {matchAttribute: Example.org/socket}
    - {matchAttribute: a/b/c}
    - {distinctAttribute: Example.org/a_name_of_more_than_thirty_two_bytes}
    - {}
- name: bad configuration
  from: claim
  releases: *v1
  settings: [all]
  set:
    spec.devices.config:
    - {}
    - {opaque: {}}
    - {opaque: {driver: Link.Example.org, parameters: [1]}}
    - {opaque: {driver: {$repeat: [64, d]}, parameters: {pad: {$repeat: [10240, x]}}}}
- name: gated fields
  from: claim
  releases: *v1
  set: &gated
    spec.devices.requests[0].exactly.adminAccess: false
    spec.devices.requests[0].exactly.tolerations: [{key: worn, effect: NoSchedule}]
    spec.devices.requests[0].exactly.capacity: {requests: {memory: 1Gi}}
    spec.devices.requests[1].firstAvailable[0].tolerations: [{operator: Exists, effect: NoExecute}]
    spec.devices.constraints: [{matchAttribute: example.org/socket, distinctAttribute: example.org/port}]
- {name: gated fields in use, from: claim, releases: *v1, settings: [nobeta], old: *gated, set: {metadata.labels: {seen: "yes"}}}
- name: bad tolerations
  from: claim
  releases: *v1
  settings: [all]
  set:
    spec.devices.requests[0].exactly.tolerations:
    - {key: "?", value: "?", effect: None}
    - {operator: Exists, value: any}
    - {operator: Near, effect: PreferNoSchedule}
- {name: spec changes, from: claim, releases: *v1, settings: [shipped], old: {}, set: {"spec.devices.requests[0].exactly.count": -2}}
- {name: bad spec stays, from: claim, releases: *v1, settings: [shipped], old: {"spec.devices.requests[0].exactly.count": -2}, set: {metadata.labels: {seen: "yes"}}}

- name: derived attributes
  from: claim
  releases: ["1.37"]
  set:
    spec.devices.requests[0].exactly.derivedAttributes: [{name: example.org/socket, expression: 'device.attributes["example.org"].numa'}]
    spec.devices.requests[1].firstAvailable[0].derivedAttributes: [{name: example.org/socket, expression: "[0, 1]"}]
- name: bad derived attributes
  from: claim
  releases: ["1.37"]
  settings: [all]
  set:
    spec.devices.requests[0].exactly.derivedAttributes:
    - {name: example.org/socket, expression: "0.5"}
    - {name: example.org/socket}
    - {expression: "1"}
    - {name: socket, expression: "1"}
    spec.devices.requests[1].firstAvailable[1].derivedAttributes: [{name: example.org/socket, expression: "1"}]
- name: derived attributes over budget
  from: claim
  releases: ["1.37"]
  settings: [all]
  set:
    spec.devices.constraints: {$repeat: [30, [{distinctAttribute: example.org/d$i}]]}
    spec.devices.requests[0].exactly.derivedAttributes:
      $repeat: [30, [{name: example.org/d$i, expression: "device.attributes.all(a, device.attributes.all(b, device.attributes.all(c, a == b)))"}]]

- {name: template, from: template, releases: *v1, settings: [shipped, nobeta]}
- name: bad template
  from: template
  releases: *v1
  settings: [all]
  set: &badTemplate
    spec.metadata: {name: own, uid: abc, finalizers: [example.org/hold], labels: {"?": ""}, annotations: {"?": ""}}
    spec.spec.devices.requests[0].exactly.allocationMode: Most
    spec.spec.devices.requests[0].exactly.tolerations: [{key: worn}]
- {name: bad template stays, from: template, releases: *v1, settings: [all], old: *badTemplate, set: {metadata.labels: {seen: "yes"}}}
- {name: template changes, from: template, releases: *v1, settings: [shipped], old: {}, set: {spec.metadata.labels.team: sound}}
