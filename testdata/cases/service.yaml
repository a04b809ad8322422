objects:
  web:
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec: {selector: {app: web}, ports: [{name: http, port: 80}]}
  stored:
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      selector: {app: web}
      ports: [{name: http, port: 80}]
      clusterIP: 10.96.7.7
      clusterIPs: [10.96.7.7]
      ipFamilies: [IPv4]
      ipFamilyPolicy: SingleStack
  dual:
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      selector: {app: web}
      ports: [{name: http, port: 80}]
      clusterIP: 10.96.7.7
      clusterIPs: [10.96.7.7, "fd00:10:96::77"]
      ipFamilies: [IPv4, IPv6]
      ipFamilyPolicy: RequireDualStack
  balancer:
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec:
      type: LoadBalancer
      selector: {app: web}
      ports: [{name: http, port: 80, nodePort: 30080}, {name: https, port: 443, nodePort: 30043}]
      clusterIP: 10.96.7.7
      clusterIPs: [10.96.7.7]
      ipFamilies: [IPv4]
      ipFamilyPolicy: SingleStack
      externalTrafficPolicy: Local
      healthCheckNodePort: 30050
      allocateLoadBalancerNodePorts: true
      loadBalancerClass: example.com/lb
    status: {loadBalancer: {ingress: [{ip: 192.0.2.7}]}}
  alias:
    apiVersion: v1
    kind: Service
    metadata: {name: web}
    spec: {type: ExternalName, externalName: web.example.com.}
cases:
- {name: plain, from: web}
- {name: balancer, from: balancer}
- {name: alias, from: alias}
- {name: name with a digit first, from: web, set: {metadata.name: 1web}}
- {name: name with a digit first kept, from: stored, old: {metadata.name: 1web}}
- {name: bad name kept, from: stored, old: {metadata.name: a.b}}
- {name: bad prefix on update, from: stored, old: {}, set: {metadata.generateName: A_}}
- {name: bad fields, from: web, set: {spec.type: Other, spec.selector: {"-": x}, spec.sessionAffinity: Cookie, spec.internalTrafficPolicy: Near, spec.trafficDistribution: Far}}
- {name: bad ports, from: web, set: {spec.ports: [{port: 0, protocol: ICMP, targetPort: "80", appProtocol: ""}, {name: A, port: 1, targetPort: 70000}, {name: A, port: 1, nodePort: 30001}]}}
- {name: no ports, from: web, set: {spec.ports: null}}
- {name: topology annotations differ, from: web, set: {metadata.annotations: {service.kubernetes.io/topology-mode: Auto, service.kubernetes.io/topology-aware-hints: "Off"}}}
- {name: old topology annotation, from: web, set: {metadata.annotations: {service.kubernetes.io/topology-aware-hints: Auto}}}
- {name: affinity default, from: web, set: {spec.sessionAffinity: ClientIP}}
- {name: affinity timeout, from: web, set: {spec.sessionAffinity: ClientIP, spec.sessionAffinityConfig.clientIP.timeoutSeconds: 86401}}
- {name: affinity timeout on update, from: stored, old: {}, set: {spec.sessionAffinity: ClientIP, spec.sessionAffinityConfig.clientIP.timeoutSeconds: 0}}
- {name: affinity config unused, from: web, set: {spec.sessionAffinityConfig.clientIP.timeoutSeconds: 5}}
- {name: affinity config with unknown affinity, from: web, set: {spec.sessionAffinity: Cookie, spec.sessionAffinityConfig.clientIP.timeoutSeconds: 0}}
- {name: prefer close, from: web, set: {spec.trafficDistribution: PreferClose}}
- {name: prefer same node, from: web, set: {spec.trafficDistribution: PreferSameNode}}
- {name: prefer same node kept, from: stored, old: {spec.trafficDistribution: PreferSameNode}}
- {name: balancer fields elsewhere, from: web, set: {spec.loadBalancerClass: a, spec.allocateLoadBalancerNodePorts: false, spec.healthCheckNodePort: 30001, spec.externalTrafficPolicy: Local, spec.loadBalancerSourceRanges: [x]}}
- {name: bad class elsewhere, from: web, set: {spec.loadBalancerClass: "a b"}}
- {name: bad balancer fields, from: web, set: {spec.type: LoadBalancer, spec.loadBalancerClass: "a b", spec.externalTrafficPolicy: Near}}
- {name: source ranges with spaces, from: web, set: {spec.type: LoadBalancer, spec.loadBalancerSourceRanges: [" 10.0.0.0/8 "]}}
- {name: sloppy source ranges, from: web, set: {spec.type: LoadBalancer, spec.loadBalancerSourceRanges: [010.0.0.0/8, 10.1.1.1/8, "::ffff:1.2.3.0/120", "2001:DB8::/32"]}}
- {name: source ranges annotation, from: web, set: {spec.type: LoadBalancer, metadata.annotations: {service.beta.kubernetes.io/load-balancer-source-ranges: "10.0.0.0/8, x"}}}
- {name: source ranges annotation ends in a comma, from: web, set: {spec.type: LoadBalancer, metadata.annotations: {service.beta.kubernetes.io/load-balancer-source-ranges: "10.0.0.0/8,"}}}
- {name: source ranges annotation elsewhere, from: web, set: {metadata.annotations: {service.beta.kubernetes.io/load-balancer-source-ranges: ""}}}
- {name: source ranges annotation kept, from: balancer, old: {metadata.annotations: {service.beta.kubernetes.io/load-balancer-source-ranges: x}}}
- {name: source ranges annotation grows, from: balancer, old: {metadata.annotations: {service.beta.kubernetes.io/load-balancer-source-ranges: x}}, set: {metadata.annotations: {service.beta.kubernetes.io/load-balancer-source-ranges: "x,10.0.0.0/8"}}}
- {name: source ranges annotation kept elsewhere, from: stored, old: {metadata.annotations: {service.beta.kubernetes.io/load-balancer-source-ranges: x}}}
- {name: bad source range moves, from: balancer, old: {spec.loadBalancerSourceRanges: [" x"]}, set: {spec.loadBalancerSourceRanges: [10.0.0.0/8, "x "]}}
- {name: external addresses, from: web, set: {spec.externalIPs: [192.0.2.1, "2001:DB8::1"]}}
- {name: bad external addresses, from: web, set: {spec.externalIPs: [x, 127.0.0.1, 0.0.0.0, 224.0.0.1, "fe80::1", "fe80::1%eth0", 0127.0.0.1]}}
- {name: sloppy external address moves, from: stored, old: {spec.externalIPs: [010.0.0.1]}, set: {spec.externalIPs: [192.0.2.1, 010.0.0.1]}}
- {name: ignored on an alias, from: alias, set: {spec.externalIPs: [192.0.2.1], spec.internalTrafficPolicy: Local, spec.loadBalancerIP: x}}
- {name: ignored when headless, from: web, set: {spec.clusterIP: None, spec.externalIPs: [192.0.2.1], spec.loadBalancerIP: 192.0.2.1, spec.sessionAffinity: ClientIP, spec.externalName: a}}
- {name: affinity when headless, from: web, set: {spec.clusterIP: None, spec.sessionAffinity: ClientIP}}
- {name: alias with addresses, from: alias, set: {spec.clusterIP: 10.96.7.7, spec.ipFamilies: [IPv9], spec.ipFamilyPolicy: Any, spec.externalName: .}}
- {name: headless alias, from: alias, set: {spec.clusterIP: None}}
- {name: alias with a node port, from: alias, set: {spec.ports: [{port: 80, nodePort: 5}]}}

- {name: headless, from: web, set: {spec.clusterIP: None, spec.ports: null}}
- {name: headless without selector, from: web, set: {spec.clusterIP: None, spec.selector: null}}
- {name: headless node port, from: web, set: {spec.clusterIP: None, spec.type: NodePort}}
- {name: headless balancer, from: web, set: {spec.clusterIP: None, spec.type: LoadBalancer, spec.ports: null}}
- {name: None and more, from: web, set: {spec.clusterIP: None, spec.clusterIPs: [None, 10.96.7.7]}}
- {name: prefer dual stack, from: web, set: {spec.ipFamilyPolicy: PreferDualStack, spec.ipFamilies: [IPv6]}}
- {name: dual stack from one address, from: web, set: {spec.ipFamilyPolicy: RequireDualStack, spec.clusterIP: "fd00:10:96::0077"}}
- {name: two families on one stack, from: web, set: {spec.ipFamilies: [IPv4, IPv6]}}
- {name: bad families, from: web, set: {spec.ipFamilies: [IPv4, IPv4, IPv9], spec.ipFamilyPolicy: Any, spec.type: Other}}
- {name: addresses without the first, from: web, set: {spec.clusterIPs: [10.96.7.7]}}
- {name: addresses disagree, from: web, set: {spec.clusterIP: 10.96.7.8, spec.clusterIPs: [10.96.7.7, 10.96.7.9, 10.96.7.10]}}
- {name: address of the wrong family, from: web, set: {spec.clusterIP: 10.96.7.7, spec.ipFamilies: [IPv6]}}
- {name: address out of range, from: web, set: {spec.clusterIP: 10.97.0.1, spec.ports: null}}
- {name: network address, from: web, set: {spec.clusterIP: 10.96.0.0}}
- {name: broadcast address, from: web, set: {spec.clusterIP: 10.96.255.255}}
- {name: first IPv6 address, from: web, set: {spec.clusterIP: "fd00:10:96::"}}
- {name: last IPv6 address, from: web, set: {spec.clusterIP: "fd00:10:96::ffff"}}
- {name: sloppy address, from: web, set: {spec.clusterIP: 10.96.07.7}}
- {name: mapped address, from: web, set: {spec.clusterIP: "::ffff:10.96.7.7"}}

- {name: node port out of range, from: web, set: {spec.type: NodePort, "spec.ports[0].nodePort": 80, spec.sessionAffinity: Cookie}}
- {name: node port shared, from: web, set: {spec.type: NodePort, spec.ports: [{name: a, port: 53}, {name: b, port: 53, protocol: UDP, nodePort: 30053}]}}
- {name: node port not shared, from: web, set: {spec.type: LoadBalancer, spec.allocateLoadBalancerNodePorts: false, spec.ports: [{name: a, port: 53}, {name: b, port: 53, protocol: UDP, nodePort: 30053}]}}
- {name: node port twice, from: web, set: {spec.type: NodePort, spec.ports: [{name: a, port: 1, nodePort: 30053}, {name: b, port: 2, protocol: UDP, nodePort: 30053}]}}
- {name: port twice, from: web, set: {spec.type: NodePort, spec.ports: [{name: a, port: 1}, {name: b, port: 1}]}}
- {name: port and node port twice, from: web, set: {spec.type: NodePort, spec.ports: [{name: a, port: 1, nodePort: 30053}, {name: b, port: 1}]}}
- {name: health check port out of range, from: balancer, set: {spec.healthCheckNodePort: 80}}
- {name: health check port taken, from: balancer, set: {spec.healthCheckNodePort: 30080}}
- {name: health check port chosen, from: balancer, set: {spec.healthCheckNodePort: null}}

- {name: manifest over stored, from: balancer, old: {}, set: {spec.clusterIP: null, spec.clusterIPs: null, spec.ipFamilies: null, spec.ipFamilyPolicy: null, spec.healthCheckNodePort: null, spec.ports: [{name: https, port: 443}, {name: http, port: 80}]}}
- {name: node port moves, from: balancer, old: {}, set: {spec.ports: [{name: http, port: 80}, {name: https, port: 443, nodePort: 30080}]}}
- {name: node ports no longer chosen, from: balancer, old: {}, set: {spec.allocateLoadBalancerNodePorts: false, spec.ports: [{name: http, port: 80}]}}
- {name: node ports never chosen, from: balancer, old: {spec.allocateLoadBalancerNodePorts: false}, set: {spec.ports: [{name: http, port: 80}]}}
- {name: node port repeated by update, from: balancer, old: {}, set: {"spec.ports[1].nodePort": 30080}}
- {name: node port shared by update, from: balancer, old: {}, set: {"spec.ports[0].nodePort": 30011, "spec.ports[1].nodePort": 30011, "spec.ports[1].protocol": UDP}}
- {name: node port out of range by update, from: balancer, old: {}, set: {"spec.ports[1].nodePort": 80}}
- {name: node port out of range kept, from: balancer, old: {"spec.ports[1].nodePort": 70000}}
- {name: port twice by update, from: balancer, old: {}, set: {spec.ports: [{name: a, port: 1}, {name: b, port: 1}]}}
- {name: health check port changes, from: balancer, old: {}, set: {spec.healthCheckNodePort: 30051}}
- {name: health check port missing, from: balancer, old: {spec.healthCheckNodePort: null}}
- {name: health check begins, from: balancer, old: {spec.healthCheckNodePort: null, spec.externalTrafficPolicy: Cluster}, set: {spec.externalTrafficPolicy: Local}}
- {name: health check ends, from: balancer, old: {}, set: {spec.externalTrafficPolicy: Cluster}}
- {name: class changes, from: balancer, old: {}, set: {spec.loadBalancerClass: null}}
- {name: balancer to cluster, from: balancer, old: {}, set: {spec.type: ClusterIP}}
- {name: balancer without node ports to cluster, from: balancer, old: {spec.allocateLoadBalancerNodePorts: false}, set: {spec.type: ClusterIP}}
- {name: balancer to cluster with changes, from: balancer, old: {}, set: {spec.type: ClusterIP, "spec.ports[0].nodePort": 30011, spec.loadBalancerClass: a, spec.healthCheckNodePort: 30051, spec.externalTrafficPolicy: Cluster, spec.allocateLoadBalancerNodePorts: false}}
- {name: balancer to node port, from: balancer, old: {}, set: {spec.type: NodePort}}
- {name: balancer to alias, from: balancer, old: {}, set: {spec.type: ExternalName, spec.externalName: a}}
- {name: to alias without addresses, from: stored, old: {}, set: {spec.type: ExternalName, spec.externalName: a, spec.clusterIP: null}}
- {name: alias to cluster, from: alias, old: {}, send: web}
- {name: alias to a bad address, from: alias, old: {}, send: web, set: {spec.clusterIP: 10.97.0.1}}
- {name: address changes, from: stored, old: {}, set: {spec.clusterIP: 10.96.7.8}}
- {name: becomes headless, from: stored, old: {}, set: {spec.clusterIP: None}}
- {name: stops being headless, from: stored, old: {spec.clusterIP: None, spec.clusterIPs: [None]}, set: {spec.clusterIP: 10.96.7.8}}
- {name: headless family changes, from: stored, old: {spec.clusterIP: None, spec.clusterIPs: [None]}, set: {spec.ipFamilies: [IPv6]}}
- {name: family changes, from: stored, old: {}, set: {spec.ipFamilies: [IPv6]}}
- {name: gains a family, from: stored, old: {}, set: {spec.ipFamilyPolicy: PreferDualStack}}
- {name: gains an address out of range, from: stored, old: {}, set: {spec.ipFamilyPolicy: PreferDualStack, "spec.clusterIPs[1]": "fd00:11::1"}}
- {name: gains an address on one stack, from: stored, old: {}, set: {"spec.clusterIPs[1]": "fd00:10:96::77"}}
- {name: still prefers dual stack, from: stored, old: {spec.ipFamilyPolicy: PreferDualStack}}
- {name: loses a family, from: dual, old: {}, set: {spec.ipFamilyPolicy: SingleStack}}
- {name: loses an address only, from: dual, old: {}, set: {spec.clusterIPs: [10.96.7.7]}}
- {name: loses a family only, from: dual, old: {}, set: {spec.ipFamilies: [IPv4]}}
- {name: loses the first family, from: dual, old: {}, set: {spec.ipFamilyPolicy: SingleStack, spec.clusterIP: "fd00:10:96::77", spec.clusterIPs: ["fd00:10:96::77"], spec.ipFamilies: [IPv6]}}
- {name: second address changes, from: dual, old: {}, set: {"spec.clusterIPs[1]": "fd00:10:96::78"}}
- {name: second address is none, from: dual, old: {"spec.clusterIPs[1]": x}}
- {name: stored before dual stack, from: web, old: {spec.clusterIP: 10.96.7.7}}
- {name: stored without families, from: dual, old: {spec.ipFamilies: null, spec.ipFamilyPolicy: null}}
- {name: headless before dual stack, from: web, old: {spec.clusterIP: None}}
- {name: headless preferring dual stack, from: web, old: {spec.clusterIP: None, spec.ipFamilyPolicy: PreferDualStack}}
- {name: self-managed before dual stack, from: web, old: {spec.clusterIP: None, spec.selector: null}}
- {name: stored without an address, from: web, old: {}}
- {name: stored without an address gets one, from: web, old: {}, set: {spec.clusterIP: 10.97.7.7}}
- {name: leftover status cleared, from: stored, old: {status.loadBalancer.ingress: [{ip: 192.0.2.7}]}, set: {metadata.labels: {a: b}}}

- {name: status, from: balancer, subresource: status, set: {status.loadBalancer.ingress: [{ip: "2001:DB8::1"}, {hostname: lb.example.com, ports: [{port: 0, protocol: X}]}], spec.type: ClusterIP, metadata.labels: {a: b}, status.conditions: [{type: ""}]}}
- {name: bad status, from: balancer, subresource: status, set: {status.loadBalancer.ingress: [{ip: x, ipMode: Other}, {hostname: 192.0.2.1, ipMode: VIP}, {hostname: A}, {hostname: "::1"}]}}
- {name: sloppy status kept, from: balancer, subresource: status, old: {status.loadBalancer.ingress: [{ip: 010.0.0.1}]}, set: {status.loadBalancer.ingress: [{ip: 192.0.2.1}, {ip: 010.0.0.1}]}}
- {name: status without a balancer, from: stored, subresource: status, set: {status.loadBalancer.ingress: [{ip: x}]}}
- {name: status without a balancer allowed, from: stored, subresource: status, releases: ["1.31"], gates: AllowServiceLBStatusOnNonLB=true, set: {status.loadBalancer.ingress: [{hostname: lb.example.com}]}}
- {name: status without a balancer lacks a mode, from: stored, subresource: status, releases: ["1.31"], gates: AllowServiceLBStatusOnNonLB=true, set: {status.loadBalancer.ingress: [{ip: 192.0.2.1}]}}
- {name: status of an alias, from: alias, subresource: status, old: {spec.internalTrafficPolicy: Local}}
- {name: status before dual stack, from: web, subresource: status, old: {spec.clusterIP: 10.96.7.7}}
- {name: external addresses switched off, from: web, releases: ["1.37"], gates: AllowServiceExternalIPs=false, set: {spec.externalIPs: [192.0.2.1]}}
