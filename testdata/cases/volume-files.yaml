# The volumes whose files the kubelet writes: secret, configMap, downwardAPI and projected.
objects:
  pod:
    apiVersion: v1
    kind: Pod
    metadata: {name: app}
    spec: {containers: [{name: app, image: "app:1"}], serviceAccountName: app}
  template:
    apiVersion: v1
    kind: PodTemplate
    metadata: {name: app}
    template: {spec: {containers: [{name: app, image: "app:1"}]}}
cases:
- name: bad items
  from: pod
  settings: [shipped]
  set:
    spec.volumes:
    - {name: a, secret: {secretName: S_, defaultMode: 512, items: [{}, {key: k, path: /a, mode: -1}, {key: k, path: ../a}, {key: k, path: ..a}, {key: k, path: a/..b}]}}
    - {name: b, configMap: {name: C_, defaultMode: -1, items: [{key: k, path: ..}]}}
- name: downward values
  from: pod
  settings: [shipped]
  set:
    spec.volumes:
    - name: a
      downwardAPI:
        items:
        - {path: a, fieldRef: {fieldPath: metadata.labels}}
        - {path: b, fieldRef: {fieldPath: "metadata.labels['example.com/tier']"}}
        - {path: c, fieldRef: {fieldPath: "metadata.annotations['Example.com/Note']"}}
        - {path: d, resourceFieldRef: {containerName: app, resource: limits.cpu, divisor: 1m}}
        - {path: e, resourceFieldRef: {containerName: app, resource: requests.hugepages-2Mi, divisor: 1024Ki}}
        - {path: f, resourceFieldRef: {containerName: app, resource: limits.ephemeral-storage, divisor: "1000"}}
- name: bad downward values
  from: pod
  settings: [shipped]
  set:
    spec.volumes:
    - {name: a, downwardAPI: {items: [{path: "", mode: 512}]}}
    - {name: b, downwardAPI: {items: [{path: a, fieldRef: {fieldPath: spec.host}, resourceFieldRef: {resource: x}}]}}
    - {name: c, downwardAPI: {items: [{path: a, fieldRef: {apiVersion: v2, fieldPath: metadata.name}}]}}
    - {name: d, downwardAPI: {items: [{path: a, fieldRef: {fieldPath: "metadata.name['a']"}}]}}
    - {name: e, downwardAPI: {items: [{path: a, fieldRef: {fieldPath: "metadata.labels['A.io/b']"}}]}}
    - {name: f, downwardAPI: {items: [{path: a, fieldRef: {fieldPath: "metadata.annotations['']"}}]}}
    - {name: g, downwardAPI: {items: [{path: a, fieldRef: {fieldPath: ""}}]}}
    - {name: h, downwardAPI: {items: [{path: a, resourceFieldRef: {resource: limits.cpu, divisor: 1k}}]}}
    - {name: i, downwardAPI: {items: [{path: a, resourceFieldRef: {containerName: app, resource: ""}}]}}
    - {name: j, downwardAPI: {items: [{path: a, resourceFieldRef: {containerName: app, resource: limits.storage, divisor: 3}}]}}
    - {name: k, downwardAPI: {items: [{path: a, resourceFieldRef: {containerName: app, resource: limits.memory, divisor: 1m}}]}}
    - {name: l, downwardAPI: {items: [{path: a, resourceFieldRef: {containerName: app, resource: limits.memory, divisor: 1e3}}]}}
    - {name: m, downwardAPI: {items: [{path: a, fieldRef: {fieldPath: spec.schedulerName}}]}}
    - {name: o, downwardAPI: {items: [{path: a, fieldRef: {fieldPath: spec.restartPolicy}}]}}
    - {name: p, downwardAPI: {items: [{path: a, fieldRef: {fieldPath: status.phase}}]}}
    - {name: q, downwardAPI: {items: [{path: a, fieldRef: {fieldPath: spec.hostNetwork}}]}}
    - {name: r, downwardAPI: {items: [{path: a, resourceFieldRef: {containerName: app, resource: limits.hugepages-, divisor: 3}}]}}
- name: projections
  from: pod
  set:
    spec.volumes:
    - name: a
      projected:
        sources:
        - secret: {name: s, items: [{key: k, path: a}]}
        - configMap: {name: c, items: [{key: k, path: b}]}
        - downwardAPI: {items: [{path: c, fieldRef: {fieldPath: metadata.uid}}]}
        - serviceAccountToken: {path: d}
        - clusterTrustBundle: {name: "example.com:serving:roots", path: e}
        - clusterTrustBundle: {signerName: example.com/serving, labelSelector: {}, path: f}
- name: bad projections
  from: pod
  settings: [all]
  set:
    spec.volumes:
    - {name: a, projected: {sources: [{secret: {items: [{key: k, path: a}]}, configMap: {name: c, items: [{key: k, path: a}]}}]}}
    - {name: b, projected: {sources: [{downwardAPI: {items: [{path: a}, {path: a}]}}]}}
    - {name: c, projected: {sources: [{serviceAccountToken: {path: ..a, expirationSeconds: 599}}, {serviceAccountToken: {path: "", expirationSeconds: 4294967297}}]}}
    - {name: d, projected: {sources: [{clusterTrustBundle: {path: ""}}, {clusterTrustBundle: {name: a, signerName: b, path: ""}}]}}
    - {name: e, projected: {sources: [{clusterTrustBundle: {name: "", labelSelector: {}, path: /a}}]}}
    - {name: f, projected: {sources: [{clusterTrustBundle: {name: "A_:b", path: a}}, {clusterTrustBundle: {name: "a:B", path: b}}, {clusterTrustBundle: {name: ":a", path: c}}, {clusterTrustBundle: {name: "a.io:b:", path: d}}]}}
    - {name: g, projected: {sources: [{clusterTrustBundle: {signerName: "", labelSelector: {matchExpressions: [{key: a, operator: In, values: ["-"]}]}, path: a}}]}}
    - {name: h, projected: {sources: [{clusterTrustBundle: {signerName: a/b/c, path: a}}, {clusterTrustBundle: {signerName: a/b, path: b}}, {clusterTrustBundle: {signerName: a.io/B, path: c}}]}}
- name: pod certificate
  from: pod
  releases: ["1.34", "1.35", "1.36", "1.37"]
  set:
    spec.volumes:
    - {name: a, projected: {sources: [{podCertificate: {signerName: example.com/pods, keyType: ED25519, keyPath: a, certificateChainPath: a/b, maxExpirationSeconds: 7862400}}]}}
- name: bad pod certificates
  from: pod
  releases: ["1.34", "1.35", "1.36", "1.37"]
  settings: [all]
  set:
    spec.volumes:
    - {name: a, projected: {sources: [{podCertificate: {signerName: "", keyType: ""}}]}}
    - {name: b, projected: {sources: [{podCertificate: {signerName: a.io/b, keyType: RSA2048, keyPath: a, certificateChainPath: a, credentialBundlePath: /b, maxExpirationSeconds: 3599}}]}}
    - {name: c, projected: {sources: [{podCertificate: {signerName: a.io/b, keyType: RSA4096, keyPath: ..a, maxExpirationSeconds: 7862401}}]}}
    - {name: d, projected: {sources: [{podCertificate: {signerName: kubernetes.io/b, keyType: RSA4096, keyPath: a, maxExpirationSeconds: 86401}}]}}
    - {name: e, projected: {sources: [{podCertificate: {signerName: a.kubernetes.io/b, keyType: RSA4096, keyPath: a, maxExpirationSeconds: 86401}}]}}
- name: certificate annotations
  from: pod
  releases: ["1.35", "1.36", "1.37"]
  settings: [all]
  set:
    spec.volumes:
    - {name: a, projected: {sources: [{podCertificate: {signerName: a.io/b, keyType: ED25519, keyPath: a, userAnnotations: {role: a}}}]}}
    - {name: b, projected: {sources: [{podCertificate: {signerName: a.io/b, keyType: ED25519, keyPath: a, userAnnotations: {A.io/Role: a}}}]}}
    - {name: c, projected: {sources: [{podCertificate: {signerName: a.io/b, keyType: ED25519, keyPath: a, userAnnotations: {"": a}}}]}}
    - {name: d, projected: {sources: [{podCertificate: {signerName: a.io/b, keyType: ED25519, keyPath: a, userAnnotations: {a.io/b: {$repeat: [262144, a]}}}}]}}
- {name: token without an account, from: pod, settings: [shipped], set: {spec.serviceAccountName: null, spec.volumes: [{name: a, projected: {sources: [{serviceAccountToken: {path: a}}]}}]}}
- {name: token without an account kept, from: pod, settings: [shipped], old: {spec.serviceAccountName: null, spec.volumes: [{name: a, projected: {sources: [{serviceAccountToken: {path: a}}]}}]}}
- {name: token without an account in a template, from: template, settings: [shipped], set: {template.spec.volumes: [{name: a, projected: {sources: [{serviceAccountToken: {path: a}}]}}]}}
- {name: bad token path kept, from: template, settings: [shipped], old: {template.spec.volumes: [{name: a, projected: {sources: [{serviceAccountToken: {path: ../a}}]}}]}}
- name: file owners
  from: pod
  releases: ["1.37"]
  set:
    spec.volumes:
    - {name: a, secret: {secretName: s, defaultUser: -1, items: [{key: k, path: a, user: 2147483648}]}}
    - {name: b, configMap: {name: c, defaultUser: -1}}
    - {name: c, downwardAPI: {defaultUser: -1, items: [{path: a, user: -1, fieldRef: {fieldPath: metadata.name}}]}}
    - name: d
      projected:
        defaultUser: -1
        sources:
        - secret: {name: s, items: [{key: k, path: a, user: -1}]}
        - configMap: {name: c, items: [{key: k, path: b, user: -1}]}
        - downwardAPI: {items: [{path: c, user: -1, fieldRef: {fieldPath: metadata.uid}}]}
        - serviceAccountToken: {path: d, user: -1}
        - clusterTrustBundle: {name: roots, path: e, user: -1}
        - podCertificate: {signerName: a.io/b, keyType: ED25519, keyPath: f, user: -1}
- {name: file owners kept, from: template, releases: ["1.37"], old: {template.spec.volumes: [{name: a, secret: {secretName: s, defaultUser: 1}}]}, set: {"template.spec.volumes[1]": {name: b, configMap: {name: c, items: [{key: k, path: a, user: 2}]}}}}
- {name: file owner on Windows, from: pod, releases: ["1.37"], settings: [all], set: {spec.os: {name: windows}, spec.volumes: [{name: a, secret: {secretName: s, defaultUser: 1}}, {name: b, emptyDir: {mode: 1}}]}}
- {name: file below a file, from: pod, settings: [shipped], set: {spec.volumes: [{name: a, secret: {secretName: s, items: [{key: k, path: a}, {key: k, path: a/b}]}}]}}
- {name: file above a file, from: pod, settings: [shipped], set: {spec.volumes: [{name: a, configMap: {name: c, items: [{key: k, path: a/b/c}, {key: k, path: a/b/}]}}]}}
- {name: file twice, from: pod, settings: [shipped], set: {spec.volumes: [{name: a, downwardAPI: {items: {$repeat: [2, [{path: a, fieldRef: {fieldPath: metadata.uid}}]]}}}]}}
- {name: files side by side, from: pod, settings: [shipped], set: {spec.volumes: [{name: a, secret: {secretName: s, items: [{key: k, path: a/b}, {key: k, path: a/bc}, {key: k, path: ./a}]}}]}}
- {name: projected file below another, from: pod, settings: [shipped], set: {spec.volumes: [{name: a, projected: {sources: [{secret: {name: s, items: [{key: k, path: a}, {key: k, path: a/b}]}}]}}]}}
- {name: token over a bundle, from: pod, settings: [all], set: {spec.volumes: [{name: a, projected: {sources: [{clusterTrustBundle: {name: a, path: a}}, {serviceAccountToken: {path: a}}]}}]}}
- {name: empty projection, from: pod, settings: [shipped], set: {spec.volumes: [{name: a, projected: {sources: [{}]}}]}}
- {name: projection without items, from: pod, settings: [shipped], set: {spec.volumes: [{name: a, projected: {sources: [{secret: {name: s}}, {downwardAPI: {}}]}}]}}
- {name: mounted token path kept, from: pod, settings: [shipped], old: {spec.volumes: [{name: a, projected: {sources: [{serviceAccountToken: {path: /a}}]}}], "spec.containers[0].volumeMounts": [{name: a, mountPath: /a}]}}
- {name: mounted token path goes bad, from: template, settings: [shipped], old: {template.spec.volumes: [{name: a, projected: {sources: [{serviceAccountToken: {path: a}}]}}], "template.spec.containers[0].volumeMounts": [{name: a, mountPath: /a}]}, set: {"template.spec.volumes[0].projected.sources[0].serviceAccountToken.path": /a}}
- {name: long signer, from: pod, settings: [all], set: {spec.volumes: [{name: a, projected: {sources: [{clusterTrustBundle: {path: a, signerName: a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a.a/b}}, {clusterTrustBundle: {path: b, signerName: a.io/b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b.b}}]}}]}}
- {name: certificate kept with its gate off, from: template, releases: ["1.34", "1.35", "1.36", "1.37"], old: {template.spec.volumes: [{name: a, projected: {sources: [{podCertificate: {signerName: a.io/b, keyType: RSA1, keyPath: a}}]}}]}}
- {name: bundle kept with its gate off, from: template, old: {template.spec.volumes: [{name: a, projected: {sources: [{clusterTrustBundle: {signerName: a.io/b, path: a, labelSelector: {matchExpressions: [{key: a, operator: In, values: ["-"]}]}}}]}}]}}
- {name: source without items after a token, from: pod, settings: [shipped], set: {spec.volumes: [{name: a, projected: {sources: [{serviceAccountToken: {path: a}}, {configMap: {name: c}}]}}]}}
- {name: source without items after an empty list, from: pod, settings: [shipped], set: {spec.volumes: [{name: a, projected: {sources: [{serviceAccountToken: {path: a}}, {secret: {name: s, items: []}}, {downwardAPI: {}}]}}]}}
- {name: source without items after an empty one, from: pod, settings: [shipped], set: {spec.volumes: [{name: a, projected: {sources: [{serviceAccountToken: {path: a}}, {}, {secret: {name: s}}]}}]}}
