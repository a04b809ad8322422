# Pods and their parts. templates.go explains the notation.

bool: {$one: [true, false]}
labels: {app: web, team~65: {$one: [red, blue, ""]}, tier~30: {$one: [front, back]}, exempt~8: "true"}
owner: {apiVersion: {$one: [apps/v1, apps/v1, apps/v1, example.com/v1]}, kind: ReplicaSet, name: web, uid: owner, controller~60: true, blockOwnerDeletion~70: $bool}
meta: {name: <name>, namespace: <ns>, labels: $labels, ownerReferences~8: [$owner]}

pod:
  apiVersion: v1
  kind: Pod
  metadata:
    $use: meta
    annotations~12:
      $one:
      - {note: kept}
      - {kubernetes.io/config.mirror: hash}
      - {kubernetes.io/limit-ranger: earlier}
      - {container.apparmor.security.beta.kubernetes.io/main: {$one: [unconfined, runtime/default, localhost/web]}}
      - {seccomp.security.alpha.kubernetes.io/pod: {$one: [unconfined, runtime/default]}}
  spec: $podSpec

podSpec: {$one: [$plainSpec, $plainSpec, $hardenedSpec, $hardenedSpec, $riskySpec]}
plainSpec:
  containers: [{$use: container, name: main}, {$odds: 25, $use: container, name: helper}]
  initContainers~25: [{$odds: 50, $use: container, name: proxy, restartPolicy: Always}, {$odds: 70, $use: container, name: setup}]
  volumes~30: [{$use: volume, name: data}]
  serviceAccountName~35: {$one: [app, app, app, app, app, app, default, absent]}
  automountServiceAccountToken~15: $bool
  imagePullSecrets~12: [{name: {$one: [pull, other]}}]
  priorityClassName~22: {$one: [high, high, high, low, low, usual, system-node-critical, system-cluster-critical, absent]}
  priority~3: {$one: [0, 10, 1000]}
  preemptionPolicy~3: {$one: [Never, PreemptLowerPriority]}
  runtimeClassName~12: {$one: [sandbox, sandbox, sandbox, sandbox, sandbox, absent]}
  overhead~2: {cpu: {$one: [250m, "0.25", "1"]}, memory~70: 120Mi}
  nodeSelector~15: {pool~70: {$one: [general, sandbox]}, disk~50: ssd}
  nodeName~15: {$one: [node-1, node-1, node-2]}
  tolerations~25: [$toleration, {$odds: 35, $use: toleration}]
  activeDeadlineSeconds~10: 600
  resources~7: {requests~70: {cpu~80: "2", memory~70: 2Gi}, limits~70: {cpu~80: "4", memory~70: 4Gi}}
  affinity~7:
    $one:
    - {podAffinity: {requiredDuringSchedulingIgnoredDuringExecution: [$affinityTerm]}}
    - {podAntiAffinity: {preferredDuringSchedulingIgnoredDuringExecution: [{weight: 1, podAffinityTerm: $affinityTerm}]}}
hardenedSpec:
  $use: plainSpec
  securityContext: {runAsNonRoot~95: true, runAsUser~30: {$one: [1000, 1000, 1000, 0]}, seccompProfile~95: {type: RuntimeDefault}}
  containers: [{$use: hardened, name: main}, {$odds: 20, $use: hardened, name: helper}]
  initContainers~25: [{$use: hardened, name: proxy, restartPolicy~50: Always}]
riskySpec:
  $use: plainSpec
  containers: [{$use: container, name: main, securityContext~70: $riskyContext, ports~15: [{containerPort: 80, hostPort: 80}], livenessProbe~12: {httpGet: {port: 80, host~70: db.example}}}]
  hostNetwork~10: true
  hostPID~6: true
  hostIPC~6: true
  hostUsers~15: false
  os~8: {name: {$one: [linux, windows]}}
  securityContext~40:
    sysctls~40: [{name: {$one: [kernel.shm_rmid_forced, net.ipv4.tcp_keepalive_time, net.ipv4.tcp_rmem, net.ipv4.tcp_slow_start_after_idle, kernel.msgmax]}, value: "1"}]
    seLinuxOptions~30: {type: {$one: [container_t, container_engine_t, spc_t]}, user~15: root}
    seccompProfile~30: {type: {$one: [Unconfined, RuntimeDefault]}}
    runAsUser~30: 0

container:
  image: {$one: ["registry.example/web:1", "registry.example/web:1", "registry.example/web:latest", "other.example/tool:2"]}
  imagePullPolicy~20: {$one: [Always, IfNotPresent, Never]}
  resources~75: $resources
  env~12: [{name: KEY, valueFrom: {secretKeyRef: {name: $secret, key: key}}}]
  envFrom~6: [{secretRef: {name: $secret}}]
hardened:
  $use: container
  securityContext: {allowPrivilegeEscalation~95: false, capabilities~95: {drop: [ALL], add~15: [{$one: [NET_BIND_SERVICE, CHOWN]}]}, readOnlyRootFilesystem~30: true}
riskyContext:
  privileged~20: true
  capabilities~35: {add: [{$one: [NET_ADMIN, CHOWN, SYS_ADMIN]}]}
  runAsUser~25: 0
  runAsNonRoot~20: $bool
  procMount~12: Unmasked
  appArmorProfile~12: {type: {$one: [Unconfined, RuntimeDefault]}}
  seccompProfile~15: {type: Unconfined}
secret: {$one: [keys, keys, tls, other]}
resources:
  $one:
  - {requests: $requests, limits: $limits}
  - {requests: {cpu: $smallCPU, memory: $smallMemory}, limits: {cpu: $largeCPU, memory: $largeMemory}}
  - {requests: {cpu: $smallCPU, memory: $smallMemory}, limits: {cpu: $largeCPU, memory: $largeMemory}}
  - {requests: $requests}
  - {limits: $limits}
  - {limits: {cpu: $largeCPU, memory: $largeMemory, example.com/gpu~50: {$one: ["1", "2"]}, hugepages-2Mi~40: {$one: [2Mi, 6Mi]}}}
smallCPU: {$one: ["0", 10m, 100m, 100m, 250m, 250m, "0.5", 100500u]}
largeCPU: {$one: [500m, 500m, "1", "1", 1500m, "3"]}
smallMemory: {$one: [32Mi, 128Mi, 128Mi, 256Mi, 256Mi, 500M]}
largeMemory: {$one: [512Mi, 512Mi, 1Gi, 1Gi, 1.5Gi, 3G]}
requests: {cpu~85: $smallCPU, memory~85: $smallMemory, ephemeral-storage~15: {$one: [100Mi, 1Gi]}}
limits: {cpu~80: $largeCPU, memory~85: $largeMemory, ephemeral-storage~15: {$one: [1Gi, 3Gi]}}
volume:
  $one:
  - {emptyDir: {}}
  - {configMap: {name: settings}}
  - {secret: {secretName: $secret}}
  - {secret: {secretName: $secret}}
  - {persistentVolumeClaim: {claimName: data}}
  - {hostPath: {path: /var/log}}
  - {nfs: {server: files.example, path: /}}
  - {csi: {driver: csi.example.com, nodePublishSecretRef~50: {name: $secret}}}
  - {image: {reference: "registry.example/data:1", pullPolicy~50: IfNotPresent}}
  - {projected: {sources: [{$one: [{serviceAccountToken: {path: token}}, {secret: {name: $secret}}]}]}}
  - {ephemeral: {volumeClaimTemplate: {spec: $claimSpec}}}
toleration:
  $one:
  - {operator: Exists}
  - {operator: Exists, effect: {$one: [NoExecute, NoSchedule]}}
  - {key: {$one: [node.kubernetes.io/not-ready, node.kubernetes.io/unreachable]}, operator: Exists, effect: NoExecute, tolerationSeconds~70: {$one: [30, 900]}}
  - {key: {$one: [node.kubernetes.io/not-ready, node.kubernetes.io/unreachable]}, operator: Exists, effect~50: NoSchedule}
  - {key: sandbox, operator~70: Equal, value: "yes", effect~50: NoSchedule}
  - {key: sandbox, operator: Exists, effect~50: NoSchedule}
affinityTerm: {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: web}}, namespaces~40: [elsewhere], namespaceSelector~30: {}}
podStatus: {phase: {$one: [Running, Running, Running, Pending, Succeeded, Failed]}}
