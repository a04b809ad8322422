# Security contexts, namespaces and profiles of a Pod, on Linux and Windows.
objects:
  pod:
    apiVersion: v1
    kind: Pod
    metadata: {name: shop}
    spec:
      containers: [{name: main, image: "shop:2"}]
  template:
    apiVersion: v1
    kind: PodTemplate
    metadata: {name: shop}
    template:
      spec:
        containers: [{name: main, image: "shop:2"}]
cases:
- {name: bad ids, from: pod, settings: [shipped], set: {spec.securityContext: {runAsUser: -1, runAsGroup: 2147483648, fsGroup: -1, supplementalGroups: [1, -1], fsGroupChangePolicy: ""}, "spec.containers[0].securityContext": {runAsUser: -1, runAsGroup: -1}}}
- {name: escalation, from: pod, settings: [shipped], set: {"spec.containers[0].securityContext": {allowPrivilegeEscalation: false, privileged: true, capabilities: {add: [CAP_SYS_ADMIN]}}}}
- {name: escalation by capability, from: pod, settings: [shipped], set: {"spec.containers[0].securityContext": {allowPrivilegeEscalation: false, capabilities: {add: [SYS_ADMIN]}}}}
- {name: unmasked proc, from: pod, set: {"spec.containers[0].securityContext": {procMount: Unmasked}}}
- {name: unmasked proc is kept, from: pod, old: {"spec.containers[0].securityContext": {procMount: Unmasked}}, set: {metadata.labels: {a: b}}}
- {name: unmasked proc in a user namespace, from: pod, set: {spec.hostUsers: false, "spec.containers[0].securityContext": {procMount: Unmasked}}}
- {name: user namespace with the host's, from: pod, set: {spec.hostUsers: false, spec.hostNetwork: true, spec.hostPID: true, spec.hostIPC: true, spec.shareProcessNamespace: true}}
- {name: user namespace with the host's network is kept, from: pod, old: {spec.hostUsers: false, spec.hostNetwork: true}, set: {metadata.labels: {a: b}}}
- {name: user namespace with a device, from: pod, settings: [all], set: {spec.hostUsers: false, spec.volumes: [{name: v, persistentVolumeClaim: {claimName: a}}], "spec.containers[0].volumeDevices": [{name: v, devicePath: /d}]}}
- {name: user namespace with a device is kept, from: pod, settings: [all], old: {spec.hostUsers: false, spec.volumes: [{name: v, persistentVolumeClaim: {claimName: a}}], "spec.containers[0].volumeDevices": [{name: v, devicePath: /d}]}, set: {metadata.labels: {a: b}}}
- {name: host users are kept, from: pod, old: {spec.hostUsers: true}, set: {metadata.labels: {a: b}}}
- {name: relabelling by mount, from: pod, releases: &since32 ["1.32", "1.33", "1.34", "1.35", "1.36", "1.37"], set: {spec.securityContext: {seLinuxChangePolicy: MountOption, supplementalGroupsPolicy: Strict}}}
- {name: relabelling by mount is kept, from: pod, releases: *since32, old: {spec.securityContext: {seLinuxChangePolicy: MountOption}}, set: {metadata.labels: {a: b}}}
- {name: relabelling changes to mount, from: template, releases: *since32, old: {template.spec.securityContext: {seLinuxChangePolicy: Recursive}}, set: {template.spec.securityContext.seLinuxChangePolicy: MountOption}}
- {name: bad sysctls, from: pod, settings: [shipped], set: {spec.securityContext: {sysctls: [{name: a/b.c_d, value: "1"}, {name: a/b.c_d, value: "1"}, {name: A, value: "1"}, {name: A, value: "1"}, {name: a..b, value: "1"}, {name: a_, value: "1"}, {value: "1"}]}}}
- name: sysctls of the host
  from: pod
  settings: [shipped]
  set:
    spec.hostNetwork: true
    spec.hostIPC: true
    spec.securityContext.sysctls: [{name: net.a}, {name: net/b}, {name: net}, {name: network.a}, {name: kernel.sem}, {name: kernel/shmmax}, {name: kernel.shm_next_id}, {name: kernel.msg}, {name: fs.mqueue.a}, {name: fs/mqueue/b}, {name: fs.mqueue/c}, {name: fs.mqueue}, {name: kernel.domainname}, {name: kernel.sem.a}, {name: "kernel.shm*"}, {name: user.a}]
- {name: sysctl of the host is kept, from: pod, settings: [shipped], old: {spec.hostNetwork: true, spec.securityContext.sysctls: [{name: net.a}]}, set: {metadata.labels: {a: b}}}
- name: bad profiles
  from: pod
  settings: [shipped]
  set:
    spec.securityContext: {seccompProfile: {type: Localhost, localhostProfile: /a}, appArmorProfile: {type: Localhost, localhostProfile: " a"}}
    spec.containers:
    - {name: a, image: x, securityContext: {seccompProfile: {type: Localhost, localhostProfile: ""}, appArmorProfile: {type: Localhost, localhostProfile: ""}}}
    - {name: b, image: x, securityContext: {seccompProfile: {type: Other, localhostProfile: a}, appArmorProfile: {type: Other, localhostProfile: a}}}
    - {name: c, image: x, securityContext: {seccompProfile: {type: Localhost}, appArmorProfile: {type: Localhost, localhostProfile: {$repeat: [4096, a]}}}}
- name: AppArmor annotations become fields
  from: pod
  settings: [shipped]
  set:
    metadata.annotations: {container.apparmor.security.beta.kubernetes.io/a: unconfined, container.apparmor.security.beta.kubernetes.io/b: runtime/default, container.apparmor.security.beta.kubernetes.io/c: localhost/p, container.apparmor.security.beta.kubernetes.io/d: localhost/, container.apparmor.security.beta.kubernetes.io/e: ""}
    spec.containers: [{name: a, image: x}, {name: b, image: x}, {name: c, image: x}, {name: d, image: x}, {name: e, image: x}]
- {name: AppArmor fields, from: pod, settings: [shipped], set: {spec.securityContext.appArmorProfile: {type: Unconfined}, spec.initContainers: [{name: i, image: x, securityContext: {appArmorProfile: {type: Localhost, localhostProfile: p}}}]}}
- {name: AppArmor annotation equals the pod's field, from: pod, settings: [shipped], set: {spec.securityContext.appArmorProfile: {type: RuntimeDefault}, metadata.annotations: {container.apparmor.security.beta.kubernetes.io/main: runtime/default}}}
- {name: AppArmor annotation overrides the pod's field, from: pod, settings: [shipped], set: {spec.securityContext.appArmorProfile: {type: RuntimeDefault}, metadata.annotations: {container.apparmor.security.beta.kubernetes.io/main: unconfined}}}
- {name: AppArmor annotation on Windows, from: pod, settings: [shipped], set: {spec.os: {name: windows}, metadata.annotations: {container.apparmor.security.beta.kubernetes.io/main: unconfined}}}
- {name: AppArmor annotation of a template, from: template, settings: [shipped], set: {template.metadata.annotations: {container.apparmor.security.beta.kubernetes.io/main: unconfined}}}
- {name: AppArmor annotation of a template differs, from: template, settings: [shipped], set: {template.spec.securityContext.appArmorProfile: {type: RuntimeDefault}, template.metadata.annotations: {container.apparmor.security.beta.kubernetes.io/main: unconfined}}}
- {name: AppArmor annotation of a template agrees, from: template, settings: [shipped], set: {template.spec.securityContext.appArmorProfile: {type: Unconfined}, template.metadata.annotations: {container.apparmor.security.beta.kubernetes.io/main: unconfined}}}
- name: annotations and fields differ
  from: pod
  settings: [shipped]
  set:
    metadata.annotations: {seccomp.security.alpha.kubernetes.io/pod: unconfined, container.seccomp.security.alpha.kubernetes.io/a: localhost/q, container.seccomp.security.alpha.kubernetes.io/b: docker/default, container.apparmor.security.beta.kubernetes.io/a: localhost/q, container.apparmor.security.beta.kubernetes.io/b: unconfined}
    spec.securityContext.seccompProfile: {type: RuntimeDefault}
    spec.containers:
    - {name: a, image: x, securityContext: {seccompProfile: {type: Localhost, localhostProfile: p}, appArmorProfile: {type: Localhost, localhostProfile: p}}}
    - {name: b, image: x, securityContext: {seccompProfile: {type: Unconfined}, appArmorProfile: {type: Localhost, localhostProfile: p}}}
- {name: bad annotations, from: pod, set: {metadata.annotations: {seccomp.security.alpha.kubernetes.io/pod: mine, container.seccomp.security.alpha.kubernetes.io/x: localhost/../a, container.apparmor.security.beta.kubernetes.io/x: unconfined, container.apparmor.security.beta.kubernetes.io/main: mine, kubernetes.io/config.mirror: "", controller.kubernetes.io/pod-deletion-cost: "+1", scheduler.alpha.kubernetes.io/tolerations: "{"}}}
- {name: bad annotated tolerations, from: pod, settings: [shipped], set: {metadata.annotations: {scheduler.alpha.kubernetes.io/tolerations: '[{"Operator": "Near"}]', controller.kubernetes.io/pod-deletion-cost: "-01"}}}
- {name: bad deletion cost is kept, from: pod, old: {metadata.annotations: {controller.kubernetes.io/pod-deletion-cost: x}}, set: {metadata.labels: {a: b}}}
- {name: retired annotations, from: pod, settings: [shipped], set: {metadata.annotations: {seccomp.security.alpha.kubernetes.io/pod: unconfined, container.seccomp.security.alpha.kubernetes.io/main: unconfined, scheduler.alpha.kubernetes.io/critical-pod: "", security.alpha.kubernetes.io/sysctls: a, security.alpha.kubernetes.io/unsafe-sysctls: a, pod.beta.kubernetes.io/init-containers: a, pod.alpha.kubernetes.io/init-containers: a, pod.beta.kubernetes.io/init-container-statuses: a, pod.alpha.kubernetes.io/init-container-statuses: a, scheduler.alpha.kubernetes.io/preferAvoidPods: a}}}
- {name: retired annotations of a template, from: template, settings: [shipped], set: {template.spec.terminationGracePeriodSeconds: -1, template.metadata.annotations: {scheduler.alpha.kubernetes.io/critical-pod: "", pod.beta.kubernetes.io/init-containers: a}}}
- {name: container seccomp annotation beside the pod's field, from: pod, settings: [shipped], set: {spec.securityContext.seccompProfile: {type: Unconfined}, metadata.annotations: {container.seccomp.security.alpha.kubernetes.io/main: unconfined}}}
- name: Linux fields on Windows
  from: pod
  settings: [all]
  set:
    spec.os: {name: windows}
    spec.hostUsers: true
    spec.hostPID: true
    spec.hostIPC: true
    spec.shareProcessNamespace: false
    spec.securityContext: {seLinuxOptions: {}, supplementalGroups: [], sysctls: [], runAsNonRoot: true}
    "spec.containers[0].securityContext": {seLinuxOptions: {}, seccompProfile: {type: Unconfined}, readOnlyRootFilesystem: false, procMount: Default, capabilities: {}}
- {name: Windows fields on Linux, from: pod, settings: [shipped], set: {spec.os: {name: linux}, spec.securityContext.windowsOptions: {}, "spec.containers[0].securityContext": {windowsOptions: {}}}}
- {name: unknown system, from: pod, settings: [shipped], set: {spec.os: {name: plan9}}}
- name: Windows accounts
  from: pod
  settings: [shipped]
  set:
    spec.securityContext.windowsOptions: {gmsaCredentialSpec: "", gmsaCredentialSpecName: ""}
    spec.containers:
    - {name: a, image: x, securityContext: {windowsOptions: {runAsUserName: 'NT AUTHORITY\NETWORK SERVICE'}}}
    - {name: b, image: x, securityContext: {windowsOptions: {runAsUserName: 'a-long.Example.com\me'}}}
    - {name: c, image: x, securityContext: {windowsOptions: {runAsUserName: 'a_long.example.com\me'}}}
    - {name: d, image: x, securityContext: {windowsOptions: {runAsUserName: '\me'}}}
    - {name: e, image: x, securityContext: {windowsOptions: {runAsUserName: 'a\b\c'}}}
    - {name: f, image: x, securityContext: {windowsOptions: {runAsUserName: '. .'}}}
    - {name: g, image: x, securityContext: {windowsOptions: {runAsUserName: "a\tb"}}}
    - {name: h, image: x, securityContext: {windowsOptions: {runAsUserName: {$repeat: [105, a]}}}}
    - {name: i, image: x, securityContext: {windowsOptions: {runAsUserName: '.a\me'}}}
    - {name: j, image: x, securityContext: {windowsOptions: {runAsUserName: 'me@example'}}}
- {name: host processes, from: pod, settings: [shipped], set: {spec.hostNetwork: true, spec.securityContext.windowsOptions: {hostProcess: true}}}
- {name: mixed host processes, from: pod, settings: [shipped], set: {spec.securityContext.windowsOptions: {hostProcess: true}, spec.initContainers: [{name: i, image: x, securityContext: {windowsOptions: {hostProcess: false}}}]}}
- name: mirror pod with references
  from: pod
  settings: [shipped]
  set:
    metadata.annotations: {kubernetes.io/config.mirror: x}
    spec.nodeName: node
    spec.serviceAccountName: me
    spec.volumes: [{name: v, secret: {secretName: s}}]
- {name: AppArmor annotation of a Windows template, from: template, settings: [shipped], set: {template.spec.os: {name: windows}, template.metadata.annotations: {container.apparmor.security.beta.kubernetes.io/main: unconfined}}}
- {name: mirror template with claims, from: template, settings: [all], set: {template.metadata.annotations: {kubernetes.io/config.mirror: x}, template.spec.nodeName: node, template.spec.resourceClaims: [{name: a, resourceClaimName: a}]}}
- {name: proc mount comes to a template, from: template, old: {"template.spec.containers[0].securityContext": {procMount: Default}}, set: {"template.spec.containers[0].securityContext": {procMount: Unmasked}}}
- {name: unknown proc mount, from: pod, set: {"spec.containers[0].securityContext": {procMount: ""}}}
- {name: bad policies are kept, from: pod, releases: *since32, old: {spec.securityContext: {seLinuxChangePolicy: x, supplementalGroupsPolicy: x}}, set: {metadata.labels: {a: b}}}
- {name: another sysctl of the host comes, from: template, settings: [shipped], old: {template.spec.hostNetwork: true, template.spec.securityContext.sysctls: [{name: net.a}]}, set: {template.spec.hostIPC: true, "template.spec.securityContext.sysctls[1]": {name: kernel.sem}}}
