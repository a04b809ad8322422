# The versions in which a request is flat and a device has a "basic" part.
objects:
  claim:
    apiVersion: resource.k8s.io/v1beta1
    kind: ResourceClaim
    metadata: {name: scan}
    spec: &spec
      devices:
        requests: [{name: lidar, deviceClassName: lidar.example.org, adminAccess: false}]
        constraints: [{matchAttribute: example.org/bus}]
  template:
    apiVersion: resource.k8s.io/v1beta1
    kind: ResourceClaimTemplate
    metadata: {name: scan}
    spec: {spec: *spec}
  slice:
    apiVersion: resource.k8s.io/v1beta1
    kind: ResourceSlice
    metadata: {name: rover}
    spec:
      driver: lidar.example.org
      pool: {name: rover, generation: 1, resourceSliceCount: 1}
      allNodes: true
      devices: [{name: front, basic: {attributes: {range: {int: 120}}, capacity: {beams: {value: "64"}}}}]
cases:
- {name: claim, from: claim, settings: [all]}
- {name: template, from: template, settings: [all]}
- {name: slice, from: slice, settings: [all]}
- name: alternatives
  from: claim
  releases: &since33 ["1.33", "1.34", "1.35", "1.36", "1.37"]
  settings: [all]
  set: &alternatives
    spec.devices.requests[0].tolerations: [{key: dusty, effect: NoSchedule}]
    spec.devices.requests[1]: {name: camera, firstAvailable: [{name: wide, deviceClassName: wide.example.org, tolerations: [{key: dusty, effect: NoExecute}]}]}
- name: bad claim
  from: claim
  releases: &served ["1.32", "1.33", "1.34", "1.35", "1.36", "1.37"]
  settings: [all]
  set: &badClaim
    spec.devices.requests: [{name: bare}, {name: bare, count: 2}, {name: odd, deviceClassName: any, allocationMode: Most}]
    spec.devices.constraints: [{matchAttribute: bus}, {matchAttribute: ""}, {matchAttribute: example.org/a-b}]
- name: bad template stays
  from: template
  releases: *served
  settings: [all]
  old: {"spec.spec.devices.requests[0].allocationMode": Most}
  set: {metadata.labels: {seen: "yes"}}
- {name: no basic part, from: slice, releases: *served, settings: [all], set: &noBasic {spec.devices: [{name: front}, {name: rear, basic: {}}]}}
- name: bad slice
  from: slice
  releases: *served
  settings: [all]
  set: &badSlice
    spec.allNodes: null
    spec.nodeSelector: {nodeSelectorTerms: [{matchExpressions: [{key: kind, operator: In, values: ["?"]}]}]}
    spec.devices[0].basic: {attributes: {none: {}, a-b: {int: 1}}}
- {name: bad slice stays, from: slice, releases: *served, settings: [all], old: *badSlice, set: {spec.pool.generation: 2}}
- {name: tainted slice, from: slice, releases: *since33, settings: [all], set: &tainted {"spec.devices[0].basic.taints": [{key: dusty, effect: NoSchedule}]}}
- name: addresses in two spellings
  from: claim
  releases: ["1.32", "1.33"]
  settings: [all]
  subresource: status
  old: {}
  set:
    status.allocation: &allocation {devices: {results: [{request: lidar, driver: d, pool: p, device: d}]}}
    status.devices: [{driver: d, pool: p, device: d, networkData: {ips: ["2001:db8::7/64", "2001:DB8::7/64"]}}]

- {name: alpha claim, from: claim, settings: [all], set: &alpha {apiVersion: resource.k8s.io/v1alpha3}}
- {name: alpha template, from: template, releases: &alphas ["1.31", "1.32", "1.33"], settings: [all], set: *alpha}
- {name: alpha template changes, from: template, releases: *alphas, settings: [all], old: *alpha, set: {"spec.spec.devices.requests[0].count": 2}}
- {name: alpha slice, from: slice, releases: *alphas, settings: [all], set: {<<: *alpha, "spec.devices[0].basic.capacity": {beams: "64"}}}
- {name: alpha alternatives, from: claim, releases: ["1.33"], settings: [all], set: {<<: [*alpha, *alternatives]}}
- {name: alpha tainted slice, from: slice, releases: ["1.33"], settings: [all], set: {<<: [*alpha, *tainted], "spec.devices[0].basic.capacity": null}}
- {name: bad alpha claim, from: claim, releases: *alphas, settings: [all], set: {<<: [*alpha, *badClaim]}}
- {name: bad alpha slice, from: slice, releases: *alphas, settings: [all], set: {<<: [*alpha, *badSlice]}}
- {name: no alpha basic part, from: slice, releases: *alphas, settings: [all], set: {<<: [*alpha, *noBasic]}}
- {name: alpha gates off, from: claim, releases: ["1.32"], gates: DynamicResourceAllocation=true, runtimeConfig: api/all=true, set: *alpha}
- name: alpha claim deallocated
  from: claim
  releases: ["1.32", "1.33"]
  settings: [all]
  subresource: status
  old: {<<: *alpha, status: {allocation: *allocation, devices: [{driver: d, pool: p, device: d}]}}
  set: {status.allocation: null}
