# ConfigMap and Secret.
objects:
  settings:
    apiVersion: v1
    kind: ConfigMap
    metadata: {name: settings}
    data: {a.conf: x}
  secret:
    apiVersion: v1
    kind: Secret
    metadata: {name: keys}
    data: {a: eA==}
cases:
- {name: settings, from: settings, settings: &shipped [shipped], set: {binaryData: {b: eA==, c: ""}}}
- {name: bad settings keys, from: settings, settings: *shipped, set: {data: {..a: x, b: x, "": x}, binaryData: {b: eA==, c/d: eA==}}}
- {name: large settings, from: settings, settings: *shipped, releases: &ends ["1.31", "1.37"], set: {data: {a: {$repeat: [1048576, x]}}, binaryData: {b: eA==}}}
- {name: settings frozen, from: settings, settings: *shipped, old: {}, set: {immutable: true, data.b: x}}
- {name: frozen settings change, from: settings, settings: *shipped, old: {immutable: true}, set: {immutable: false, data.b: x, binaryData: {c: eA==}}}
- {name: frozen settings gain empty maps, from: settings, settings: *shipped, old: {immutable: true, data: null}, set: {data: {}, binaryData: {}}}
- {name: frozen settings keep empty maps, from: settings, settings: *shipped, old: {immutable: true, data: {}}}
- {name: frozen settings keep an empty value, from: settings, settings: *shipped, old: {immutable: true, binaryData: {b: ""}}}
- {name: string data, from: secret, settings: *shipped, set: {stringData: {a: over, b: ""}}}
- {name: bad secret keys, from: secret, settings: *shipped, set: {data: {.: eA==}, stringData: {a b: x}}}
- {name: large secret, from: secret, settings: *shipped, releases: *ends, set: {stringData: {b: {$repeat: [1048576, x]}}}}
- {name: own type, from: secret, settings: *shipped, set: {type: Any Thing}}
- {name: token without an account, from: secret, settings: *shipped, set: {type: kubernetes.io/service-account-token}}
- {name: token, from: secret, settings: *shipped, set: {type: kubernetes.io/service-account-token, metadata.annotations: {kubernetes.io/service-account.name: A_}}}
- {name: no docker config, from: secret, settings: *shipped, set: {type: kubernetes.io/dockercfg}}
- {name: docker config, from: secret, settings: *shipped, set: {type: kubernetes.io/dockerconfigjson, stringData: {.dockerconfigjson: ' {"auths": 1}'}}}
- {name: null docker config, from: secret, settings: *shipped, set: {type: kubernetes.io/dockercfg, stringData: {.dockercfg: "null"}}}
- {name: docker config is a list, from: secret, settings: *shipped, set: {type: kubernetes.io/dockerconfigjson, stringData: {.dockerconfigjson: "[]"}}}
- {name: docker config overflows, from: secret, settings: *shipped, set: {type: kubernetes.io/dockerconfigjson, stringData: {.dockerconfigjson: '{"a": 1e999}'}}}
- {name: no login, from: secret, settings: *shipped, set: {type: kubernetes.io/basic-auth}}
- {name: empty password, from: secret, settings: *shipped, set: {type: kubernetes.io/basic-auth, stringData: {password: ""}}}
- {name: empty ssh key, from: secret, settings: *shipped, set: {type: kubernetes.io/ssh-auth, stringData: {ssh-privatekey: ""}}}
- {name: no key pair, from: secret, settings: *shipped, set: {type: kubernetes.io/tls}}
- {name: unreadable key pair, from: secret, settings: *shipped, set: {type: kubernetes.io/tls, stringData: {tls.crt: "", tls.key: x}}}
- {name: unreadable key pair kept, from: secret, settings: *shipped, old: {type: kubernetes.io/tls, data: {tls.crt: eA==, tls.key: eA==}}}
- {name: bootstrap token, from: secret, settings: *shipped, set: {type: bootstrap.kubernetes.io/token}}
- {name: type changes, from: secret, old: {type: a}, set: {type: null}}
- {name: frozen secret changes, from: secret, settings: *shipped, old: {immutable: true}, set: {immutable: null, stringData: {a: other}}}
- {name: frozen secret restated, from: secret, settings: *shipped, old: {immutable: true, data.b: ""}, set: {data: null, stringData: {a: x, b: ""}}}
- {name: frozen secret gains an empty map, from: secret, settings: *shipped, old: {immutable: true, data: null}, set: {data: {}}}
- {name: frozen settings keep empty binary data, from: settings, settings: *shipped, old: {immutable: true, binaryData: {}}}
- {name: frozen secret with a null value, from: secret, settings: *shipped, old: {immutable: true, data: {a: ""}}, set: {data: {a: null}}}
- {name: key pair of the wrong kind, from: secret, settings: *shipped, set: {type: kubernetes.io/tls, stringData: {tls.crt: "-----BEGIN NOTE-----\neA==\n-----END NOTE-----\n", tls.key: x}}}
- {name: frozen settings lose an empty map, from: settings, settings: *shipped, old: {immutable: true, binaryData: {}}, set: {binaryData: null}}
- {name: frozen secret loses an empty map, from: secret, settings: *shipped, old: {immutable: true, data: {}}, set: {data: null}}
