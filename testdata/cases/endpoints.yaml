objects:
  endpoints:
    apiVersion: v1
    kind: Endpoints
    metadata: {name: web}
    subsets: [{addresses: [{ip: 10.1.0.2}, {ip: 10.1.0.1}], ports: [{port: 80}]}]
  slice:
    apiVersion: discovery.k8s.io/v1
    kind: EndpointSlice
    metadata: {name: web}
    addressType: IPv4
    endpoints: [{addresses: [10.1.0.1]}]
    ports: [{port: 80}]
cases:
- {name: endpoints, from: endpoints}
- {name: bad endpoints, from: endpoints, set: {subsets: [{}, {notReadyAddresses: [{ip: x, hostname: a.b, nodeName: ""}, {ip: 127.0.0.1}], ports: [{port: 0, protocol: X, appProtocol: ""}, {name: A, port: 1}]}]}}
- {name: sloppy endpoints, from: endpoints, set: {"subsets[0].notReadyAddresses": [{ip: 010.1.0.3}]}}
- {name: sloppy endpoints kept, from: endpoints, old: {"subsets[0].addresses[0].ip": 010.1.0.3}}
- {name: sloppy endpoints change, from: endpoints, old: {"subsets[0].addresses[0].ip": 010.1.0.3}, set: {"subsets[0].ports[0].port": 81}}
- {name: endpoints of the controller, from: endpoints, set: {"subsets[0].addresses[0].ip": "2001:DB8::1", metadata.labels: {endpoints.kubernetes.io/managed-by: endpoint-controller}}}
- {name: bad endpoints kept, from: endpoints, old: {metadata.name: A, "subsets[0].ports[0].port": 0}}

- {name: slice, from: slice, set: {"endpoints[0].hints": {forZones: [{name: a}]}, "endpoints[0].deprecatedTopology": {"-": x}}}
- {name: node hints, from: slice, set: {"endpoints[0].hints": {forNodes: [{name: a}]}}}
- {name: node hints kept, from: slice, old: {"endpoints[0].hints": {forNodes: [{name: a}]}}, set: {"endpoints[1]": {addresses: [10.1.0.2], hints: {forNodes: [{name: b}]}}}}
- {name: bad zone hints, from: slice, set: {endpoints: [{addresses: [10.1.0.1], hints: {forZones: [{name: "-"}, {name: "-"}]}}, {addresses: [10.1.0.1], hints: {forZones: {$repeat: [9, [{name: "-"}]]}}}]}}
- {name: bad node hints, from: slice, set: {endpoints: [{addresses: [10.1.0.1], hints: {forNodes: [{name: "-"}, {name: "-"}]}}, {addresses: [10.1.0.1], hints: {forNodes: {$repeat: [9, [{name: "-"}]]}}}]}}
- {name: bad addresses, from: slice, set: {endpoints: [{hostname: "", nodeName: A}, {addresses: [x, "::2", 127.0.0.1, "::1", 010.0.0.1]}]}}
- {name: IPv4 in an IPv6 slice, from: slice, set: {addressType: IPv6, "endpoints[0].addresses": ["::ffff:10.0.0.1"]}}
- {name: spelling, from: slice, set: {addressType: IPv6, "endpoints[0].addresses": ["2001:DB8::1"]}}
- {name: spelling of the controller, from: slice, set: {addressType: IPv6, "endpoints[0].addresses": ["2001:DB8::1"], metadata.labels: {endpointslice.kubernetes.io/managed-by: endpointslice-controller.k8s.io}}}
- {name: names, from: slice, set: {addressType: FQDN, "endpoints[0].addresses": [a.example.com.]}}
- {name: names kept, from: slice, old: {addressType: FQDN, "endpoints[0].addresses": [010.0.0.1]}}
- {name: bad names, from: slice, set: {addressType: FQDN, "endpoints[0].addresses": ["", a, A.b]}}
- {name: too many addresses, from: slice, set: {"endpoints[0].addresses": {$repeat: [101, [10.0.0.$i]]}, addressType: Other}}
- {name: too many endpoints, from: slice, settings: [shipped], set: {endpoints: {$repeat: [1001, [{}]]}}}
- {name: many ports, from: slice, settings: [shipped], set: {ports: {$repeat: [101, [{name: p$i, protocol: TCP}]]}}}
- {name: bad ports, from: slice, set: {addressType: null, ports: [{port: -1}, {}, {name: A, protocol: "", appProtocol: ""}]}}
- {name: address type changes, from: slice, old: {}, set: {addressType: IPv6}}
- {name: address type removed, from: slice, old: {}, set: {addressType: null}}
- {name: bad slice kept, from: slice, old: {metadata.name: A, "endpoints[0].hostname": A, "endpoints[1]": {addresses: [x]}, "endpoints[2]": {}, "ports[0].name": A}}
- {name: sloppy slice changes, from: slice, old: {"endpoints[0].addresses": [010.0.0.1]}, set: {"endpoints[0].zone": a}}
- {name: slice labels change, from: slice, old: {}, set: {metadata.labels: {a: b}}}
- {name: slice annotations change, from: slice, old: {}, set: {metadata.annotations: {a: b}}}
- {name: topology kept, from: slice, old: {"endpoints[0].deprecatedTopology": {kubernetes.io/hostname: node}}}
- {name: topology added, from: slice, old: {}, set: {"endpoints[0].deprecatedTopology": {a: b}}}
- {name: topology moves, from: slice, old: {"endpoints[0].deprecatedTopology": {kubernetes.io/hostname: node}}, set: {"endpoints[0].zone": a}}
- {name: zone in topology, from: slice, old: {"endpoints[0].deprecatedTopology": {topology.kubernetes.io/zone: a, "-": b}}}
