objects:
  claim:
    apiVersion: resource.k8s.io/v1
    kind: ResourceClaim
    metadata: {name: uplink}
    spec: {devices: {requests: [{name: port, exactly: {deviceClassName: nic.example.org}}]}}
    status: &allocated
      allocation:
        devices:
          results: [{request: port, driver: nic.example.org, pool: rack-4/top, device: eth-2}]
          config: [{source: FromClass, requests: [port], opaque: {driver: nic.example.org, parameters: {mtu: 9000}}}]
        nodeSelector: {nodeSelectorTerms: [{matchExpressions: [{key: rack, operator: In, values: ["4"]}]}]}
      reservedFor: [{resource: pods, name: router, uid: u-1}]
      devices:
      - driver: nic.example.org
        pool: rack-4/top
        device: eth-2
        conditions: [{type: Ready, status: "True", reason: Plugged, message: "", lastTransitionTime: "2025-03-01T10:00:00Z"}]
        data: {speed: 25}
        networkData: {interfaceName: net1, ips: [198.51.100.7/24, "2001:db8::7/64"], hardwareAddress: "02:00:5e:00:00:07"}
cases:
- {name: cleared on create, from: claim, releases: &v1 ["1.34", "1.35", "1.36", "1.37"], settings: [shipped]}
- {name: allocated, from: claim, releases: *v1, subresource: status, old: {status: null}, set: {status: *allocated, metadata.labels: {ignored: "yes"}}}
- {name: deallocated, from: claim, releases: *v1, settings: [shipped], subresource: status, old: {}, set: {status.allocation: null, status.reservedFor: null}}
- {name: reserved without allocation, from: claim, releases: *v1, settings: [shipped], subresource: status, old: {}, set: {status.allocation: null}}
- {name: allocation changes, from: claim, releases: *v1, settings: [all], subresource: status, old: {}, set: {status.allocation.nodeSelector: null}}
- {name: bad allocation stays, from: claim, releases: *v1, settings: [all], subresource: status, old: {"status.allocation.devices.results[0].request": gone}, set: {status.reservedFor: null}}
- name: bad consumers
  from: claim
  releases: *v1
  settings: [shipped, all]
  subresource: status
  old: {}
  set: {"status.reservedFor[1]": {resource: pods, name: other, uid: u-1}, "status.reservedFor[2]": {}}
- {name: too many consumers, from: claim, releases: *v1, settings: [shipped], subresource: status, old: {}, set: {status.reservedFor: {$repeat: [257, [{resource: pods, name: p$i, uid: u-$i}]]}}}
- name: reserved while deleted
  from: claim
  releases: *v1
  settings: [shipped]
  subresource: status
  old: {metadata.deletionTimestamp: "2025-03-02T10:00:00Z", metadata.finalizers: [example.org/hold]}
  set: {"status.reservedFor[1]": {resource: pods, name: late, uid: u-2}}
- name: bad allocation
  from: claim
  releases: *v1
  subresource: status
  old: {status: null}
  set:
    status.allocation:
      nodeSelector: {}
      devices:
        results:
        - {}
        - {request: port/a, driver: "?", pool: rack//top, device: Eth, shareID: share-1}
        - {request: port, driver: d, pool: {$repeat: [130, p/]}, device: d, bindingConditions: [Up, Up, "?"]}
        - {request: port, driver: d, pool: p, device: d, bindingConditions: [Up], bindingFailureConditions: [Up]}
        - {request: port, driver: d, pool: p, device: d, bindingFailureConditions: [A, B, C, D, E]}
        - {request: port, driver: d, pool: p, device: d, tolerations: [{operator: Near}, {value: "?"}]}
        config: [{}, {source: FromNowhere, requests: [disk], opaque: {driver: d, parameters: {}}}]
- name: gated allocation
  from: claim
  releases: *v1
  subresource: status
  old: {status: null}
  set:
    status.allocation:
      allocationTimestamp: "2025-03-01T09:00:00Z"
      devices:
        results:
        - request: port
          driver: d
          pool: p
          device: d
          adminAccess: false
          tolerations: [{key: worn, effect: NoSchedule}]
          bindingConditions: [Attached]
          bindingFailureConditions: [Failed]
          shareID: &share 7d5a3f1c-02b4-4c6e-9a80-5f1e2d3c4b6a
          consumedCapacity: {bandwidth: 1G}
    status.devices: [{driver: d, pool: p, device: d, shareID: *share}]
- name: bad reports
  from: claim
  releases: *v1
  settings: [shipped, all]
  subresource: status
  old: {}
  set:
    status.devices[0].data: [1]
    status.devices[0].conditions[0].reason: "?"
    status.devices[0].networkData:
      interfaceName: {$repeat: [257, x]}
      hardwareAddress: {$repeat: [129, x]}
      ips: [198.51.100.7, "2001:DB8::7/64", 198.51.100.7/24, 198.51.100.7/24]
    status.devices[1]: {driver: nic.example.org, pool: rack-4/top, device: eth-2, networkData: {ips: {$repeat: [17, [10.0.0.$i/8]]}}}
    status.devices[2]: {driver: nic.example.org, pool: rack-4/top, device: eth-3}
- name: share of a reported device
  from: claim
  releases: ["1.34"]
  settings: [shipped]
  subresource: status
  old: {}
  set: {"status.allocation.devices.results[0].shareID": *share}
- name: repeated consumer stays in a changed list
  from: claim
  releases: ["1.35"]
  settings: [all]
  subresource: status
  old: {"status.reservedFor[1]": {resource: pods, name: twin, uid: u-1}}
  set: {"status.reservedFor[2]": {resource: pods, name: third, uid: u-3}}
