objects:
  class:
    apiVersion: resource.k8s.io/v1
    kind: DeviceClass
    metadata: {name: gpu.example.org}
    spec:
      selectors: [{cel: {expression: device.driver == "gpu.example.org"}}]
      config: [{opaque: {driver: gpu.example.org, parameters: {clock: high}}}]
cases:
- {name: with an extended resource, from: class, releases: &v1 ["1.34", "1.35", "1.36", "1.37"], set: {spec.extendedResourceName: example.org/gpu}}
- {name: bad extended resource, from: class, releases: *v1, settings: [all], set: {spec.extendedResourceName: kubernetes.io/gpu}}
- {name: new generation, from: class, releases: *v1, settings: [shipped], old: {}, set: {spec.config: null}}
- name: functions by release
  from: class
  releases: *v1
  set: &functions
    spec.selectors:
    - cel: {expression: device.allowMultipleAllocations}
    - cel: {expression: 'device.attributes["example.org"].ready'}
    - cel: {expression: 'device.attributes["example.org"].modes.includes("fast")'}
    - cel: {expression: 'device.attributes["example.org"].modes.exists(m, m == "fast")'}
    - cel: {expression: 'device.capacity["example.org"].memory.isGreaterThan(quantity("1Gi"))'}
    - cel: {expression: 'cel.bind(a, device.attributes["example.org"], a.ready && a.cool)'}
    - cel: {expression: 'semver("1.2.3").major() == 1'}
    - cel: {expression: 'isSemver("v1.2", true)'}
    - cel: {expression: 'format.dns1123Label().validate(device.driver).hasValue()'}
    - cel: {expression: '[3, 4].all(i, v, i < v)'}
    - cel: {expression: '[4, 3].sort()[0] == 3'}
- {name: functions in v1beta1, from: class, releases: ["1.32", "1.33"], settings: [all], set: {<<: *functions, apiVersion: resource.k8s.io/v1beta1}}
- {name: functions in v1alpha3, from: class, releases: ["1.31"], settings: [all], set: {<<: *functions, apiVersion: resource.k8s.io/v1alpha3}}
- {name: stored functions, from: class, releases: *v1, settings: [shipped, nobeta], old: *functions, set: {spec.config: null}}
- name: bad selectors
  from: class
  releases: *v1
  settings: [shipped]
  set: &bad
    spec.selectors:
    - {}
    - cel: {expression: ""}
    - cel: {expression: device.colour == "red"}
    - cel: {expression: device.driver}
    - cel: {expression: int("many") > 1}
    - cel: {expression: {$repeat: [10241, "1"]}}
    - cel: {expression: "device.attributes.all(a, device.attributes[a].all(b, device.attributes.all(c, device.attributes[c].all(d, b == d))))"}
    spec.config[0].opaque.parameters: {pad: {$repeat: [10240, x]}}
- {name: bad selectors stay, from: class, releases: *v1, settings: [shipped, all], old: *bad, set: {metadata.labels: {seen: "yes"}}}
- {name: no limits at first, from: class, releases: ["1.31"], settings: [all], set: {<<: *bad, apiVersion: resource.k8s.io/v1alpha3}}
- name: cost of a bound variable
  from: class
  releases: ["1.32"]
  settings: [all]
  set: {apiVersion: resource.k8s.io/v1beta1, "spec.selectors[0].cel.expression": 'cel.bind(d, device.driver, d.contains("gpu"))'}
