objects:
  range:
    apiVersion: networking.k8s.io/v1
    kind: ServiceCIDR
    metadata: {name: more}
    spec: {cidrs: [10.200.0.0/24]}
  betaRange:
    apiVersion: networking.k8s.io/v1beta1
    kind: ServiceCIDR
    metadata: {name: more}
    spec: {cidrs: [10.200.0.0/24]}
  address:
    apiVersion: networking.k8s.io/v1
    kind: IPAddress
    metadata: {name: 10.200.0.9}
    spec: {parentRef: {resource: widgets, namespace: default, name: web}}
  betaAddress:
    apiVersion: networking.k8s.io/v1beta1
    kind: IPAddress
    metadata: {name: 10.200.0.9}
    spec: {parentRef: {resource: widgets, namespace: default, name: web}}
  ingress:
    apiVersion: networking.k8s.io/v1
    kind: Ingress
    metadata: {name: web}
    spec:
      rules:
      - host: web.example.com
        http: {paths: [{path: /, pathType: Prefix, backend: &web {service: {name: web, port: {number: 80}}}}]}
  class:
    apiVersion: networking.k8s.io/v1
    kind: IngressClass
    metadata: {name: edge}
    spec: {controller: example.com/edge, parameters: {kind: Settings, name: edge}}
  policy:
    apiVersion: networking.k8s.io/v1
    kind: NetworkPolicy
    metadata: {name: web}
    spec:
      podSelector: {}
      egress: [{ports: [{port: 80}], to: [{ipBlock: {cidr: 10.0.0.0/8}}]}]
cases:
- {name: range, from: range, set: {status.conditions: [{type: Ready}]}}
- {name: range update sets status, from: range, old: {}, set: {status.conditions: [{type: Ready}]}}
- {name: range status not wiped, from: range, releases: ["1.36", "1.37"], gates: ServiceCIDRStatusFieldWiping=false, old: {}, set: {status.conditions: [{type: Ready}]}}
- {name: range status, from: range, subresource: status, set: {status.conditions: [{type: Ready}, {type: Ready}], spec.cidrs: [], metadata.labels: {a: b}, metadata.finalizers: [x]}}
- {name: range with a bare finalizer, from: range, set: {metadata.finalizers: [x]}}
- {name: no ranges, from: betaRange, settings: [all], set: {spec.cidrs: []}}
- {name: three ranges, from: betaRange, settings: [all], set: {spec.cidrs: [x, y, z]}}
- {name: one family twice, from: betaRange, settings: [all], set: {"spec.cidrs[1]": 10.201.0.0/24}}
- {name: odd ranges, from: betaRange, settings: [all], set: {spec.cidrs: [10.200.0.1/24, "FD00::/112"]}}
- {name: host bits, from: betaRange, settings: [all], set: {spec.cidrs: [10.200.0.1/24]}}
- {name: bad second range, from: betaRange, settings: [all], set: {"spec.cidrs[1]": x}}
- {name: mapped range, from: betaRange, settings: [all], set: {spec.cidrs: ["::ffff:10.200.0.0/120"]}}
- {name: range appended, from: betaRange, settings: [all], old: {}, set: {"spec.cidrs[1]": "fd00::/112"}}
- {name: same family appended, from: range, old: {}, set: {"spec.cidrs[1]": 10.201.0.0/24}}
- {name: bad range appended, from: range, old: {}, set: {"spec.cidrs[1]": "fd00::1/112"}}
- {name: nonsense appended, from: range, old: {}, set: {"spec.cidrs[1]": x}}
- {name: appended to a bad range, from: range, old: {spec.cidrs: [10.200.0.1/24]}, set: {"spec.cidrs[1]": "fd00::/112"}}
- {name: range prepended, from: range, old: {}, set: {spec.cidrs: ["fd00::/112", 10.200.0.0/24]}}
- {name: changed and appended, from: range, old: {}, set: {spec.cidrs: [x, y]}}
- {name: range dropped, from: range, old: {"spec.cidrs[1]": "fd00::/112"}, set: {spec.cidrs: [10.200.0.0/24]}}
- {name: ranges swapped, from: range, old: {"spec.cidrs[1]": "fd00::/112"}, set: {spec.cidrs: ["fd00::/112", 10.200.0.0/24]}}
- {name: range changed to nonsense, from: betaRange, settings: [all], old: {}, set: {spec.cidrs: [x]}}
- {name: bad range kept, from: betaRange, settings: [all], old: {spec.cidrs: [x], metadata.name: A}}

- {name: address, from: address}
- {name: address not canonical, from: betaAddress, settings: [all], set: {metadata.name: "2001:DB8::1"}}
- {name: address mapped, from: betaAddress, settings: [all], set: {metadata.name: "::ffff:10.0.0.1"}}
- {name: address prefix, from: address, set: {metadata.generateName: "10."}}
- {name: no parent, from: address, set: {spec.parentRef: null}}
- {name: bad parent, from: address, set: {spec.parentRef: {group: A, namespace: a/b}}}
- {name: parent changes, from: address, old: {}, set: {spec.parentRef.name: ""}}
- {name: parent removed, from: address, old: {}, set: {spec.parentRef: null}}
- {name: bad parent kept, from: address, old: {spec.parentRef: {group: A}, metadata.name: x}}
- {name: no parent kept, from: address, old: {spec.parentRef: null}}

- {name: ingress, from: ingress, set: {spec.tls: [{hosts: ["*.example.com"], secretName: tls}], status.loadBalancer.ingress: [{ip: x}]}}
- {name: ingress changes, from: ingress, old: {}, set: {spec.defaultBackend: {resource: {kind: Bucket, name: site}}}}
- {name: empty ingress, from: ingress, set: {spec: {ingressClassName: A}}}
- {name: class annotation, from: ingress, set: {metadata.annotations: {kubernetes.io/ingress.class: a}}}
- {name: class annotation on update, from: ingress, old: {}, set: {metadata.annotations: {kubernetes.io/ingress.class: a}}}
- {name: class annotation agrees, from: ingress, set: {metadata.annotations: {kubernetes.io/ingress.class: a}, spec.ingressClassName: a}}
- {name: class annotation disagrees, from: ingress, set: {metadata.annotations: {kubernetes.io/ingress.class: a}, spec.ingressClassName: b}}
- {name: bad hosts, from: ingress, set: {spec.rules: [{host: 192.0.2.1}, {host: "*"}, {host: "a.*.com"}, {host: "*.a", http: {}}], spec.tls: [{hosts: ["", 192.0.2.1], secretName: A}]}}
- name: bad paths
  from: ingress
  set:
    spec.rules[0].http.paths:
    - {path: a, backend: {}}
    - {path: a, pathType: Regex, backend: {}}
    - {path: "", pathType: Exact, backend: *web}
    - {path: "", pathType: ImplementationSpecific, backend: *web}
    - {path: a, pathType: ImplementationSpecific, backend: *web}
    - {path: //, pathType: ImplementationSpecific, backend: *web}
    - {path: /a%2Fb, pathType: Prefix, backend: *web}
    - {path: /a/.., pathType: Prefix, backend: *web}
    - {path: /, pathType: Prefix, backend: {service: {name: "", port: {name: A}}}}
    - {path: /, pathType: Prefix, backend: {service: {name: a.b, port: {name: a, number: 1}}}}
    - {path: /, pathType: Prefix, backend: {service: {name: a}}}
    - {path: /, pathType: Prefix, backend: {service: {name: a, port: {number: -1}}}}
    - {path: /, pathType: Prefix, backend: {resource: {apiGroup: "", kind: "", name: .}}}
- {name: service name with a digit first, from: ingress, set: {"spec.rules[0].http.paths[0].backend.service.name": 1web}}
- {name: service name with a digit first kept, from: ingress, old: {"spec.rules[0].http.paths[0].backend.service.name": 1web}, set: {spec.defaultBackend: {service: {name: 2web, port: {name: a}}}}}
- {name: default service name with a digit first kept, from: ingress, old: {spec.defaultBackend: {service: {name: 2web, port: {name: a}}}}}
- {name: bad secret name kept, from: ingress, old: {spec.tls: [{secretName: A}]}, set: {spec.tls: [{secretName: B}]}}
- {name: bad wildcard rule kept, from: ingress, old: {spec.rules: [{host: "*.a", http: {}}]}, set: {"spec.rules[1]": {host: "*.b", http: {paths: [{}]}}}}
- {name: bad ingress name kept, from: ingress, old: {metadata.name: A}}
- {name: ingress status, from: ingress, subresource: status, set: {status.loadBalancer.ingress: [{ip: "2001:DB8::1"}], metadata.labels: {a: b}}}
- {name: bad ingress status, from: ingress, subresource: status, old: {status.loadBalancer.ingress: [{ip: z}]}, set: {status.loadBalancer.ingress: [{ip: x, hostname: 192.0.2.1}, {ip: z}]}}

- {name: class, from: class}
- {name: class changes, from: class, old: {}, set: {spec.parameters.scope: Namespace, spec.parameters.namespace: a}}
- {name: bad class, from: class, set: {spec: {controller: {$repeat: [251, a]}, parameters: {scope: World, namespace: A}}}}
- {name: class lacks its namespace, from: class, set: {spec.controller: null, spec.parameters.scope: Namespace}}
- {name: class has a namespace, from: class, set: {spec.parameters.namespace: A}}
- {name: controller changes, from: class, old: {}, set: {spec.controller: x}}
- {name: bad class kept, from: class, old: {spec.parameters.kind: "", metadata.name: A}}

- {name: policy, from: policy}
- {name: policy changes, from: policy, old: {}, set: {spec.ingress: [{ports: [{port: 80, endPort: 90}, {port: web}], from: [{podSelector: {}, namespaceSelector: {}}]}]}}
- {name: policy gains an empty list, from: policy, old: {}, set: {spec.ingress: []}}
- {name: bad policy ports, from: policy, set: {"spec.egress[0].ports": [{protocol: X}, {endPort: 1}, {port: web, endPort: 1}, {port: 9, endPort: 8}, {port: 0, endPort: 0}], spec.policyTypes: [Both]}}
- {name: three policy types, from: policy, set: {spec.policyTypes: [A, B, C]}}
- {name: bad peers, from: policy, set: {"spec.egress[0].to": [{}, {podSelector: {}, ipBlock: {}}, {ipBlock: {cidr: x, except: [z]}}, {ipBlock: {cidr: 10.0.0.0/8, except: [10.0.0.0/8, 11.0.0.0/9, "::/64", z, 12.0.0.0/9]}}]}}
- {name: sloppy blocks, from: policy, set: {"spec.egress[0].to": [{ipBlock: {cidr: 10.0.0.1/8, except: [010.1.0.0/16]}}]}}
- {name: sloppy block with a bad exception, from: policy, set: {"spec.egress[0].to": [{ipBlock: {cidr: 10.0.0.1/8, except: [11.0.0.1/16]}}]}}
- {name: mapped exception, from: policy, set: {"spec.egress[0].to": [{ipBlock: {cidr: 10.0.0.0/8, except: ["::ffff:10.0.0.0/104"]}}]}}
- {name: sloppy block moves, from: policy, old: {"spec.egress[0].to[0].ipBlock.cidr": 10.0.0.1/8}, set: {spec.ingress: [{from: [{ipBlock: {cidr: 0.0.0.0/0, except: [10.0.0.1/8]}}]}]}}
- {name: bad block kept, from: policy, old: {"spec.egress[0].to[0].ipBlock.cidr": x}}
- {name: bad exception kept, from: policy, old: {"spec.egress[0].to[0].ipBlock.except": [x]}}
- {name: bad selectors, from: policy, set: {spec.podSelector.matchExpressions: [{key: "", operator: In}, {key: a, operator: Exists, values: ["-"]}, {key: a, operator: Is}]}}
- {name: bad selector value kept, from: policy, old: {spec.podSelector.matchExpressions: [{key: a, operator: In, values: ["-"]}]}, set: {"spec.egress[0].to": [{podSelector: {matchExpressions: [{key: a, operator: In, values: ["_"]}]}}]}}
- {name: bad peer selector value kept, from: policy, old: {"spec.egress[0].to": [{podSelector: {matchExpressions: [{key: a, operator: In, values: ["_"]}]}}]}}
- {name: bad policy name kept, from: policy, old: {metadata.name: A}}
