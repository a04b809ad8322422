# A valid Pod that has most of what pods commonly have.
apiVersion: v1
kind: Pod
metadata:
  name: shop
  namespace: default
  labels: {app: shop, example.com/tier: web}
  annotations: {example.com/owner: sales}
spec:
  serviceAccountName: shop
  imagePullSecrets: [{name: registry}]
  nodeSelector: {kubernetes.io/os: linux}
  resources: {limits: {cpu: "4", memory: 4Gi}}
  resourceClaims: [{name: gpu, resourceClaimTemplateName: gpu}]
  tolerations: [{key: dedicated, value: web, effect: NoSchedule}]
  hostAliases: [{ip: 192.0.2.1, hostnames: [db.example]}]
  dnsConfig: {nameservers: [192.0.2.53], searches: [example.com]}
  securityContext:
    runAsUser: 1000
    seccompProfile: {type: RuntimeDefault}
    sysctls: [{name: net.core.somaxconn, value: "1024"}]
  affinity:
    nodeAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
        nodeSelectorTerms: [{matchExpressions: [{key: zone, operator: In, values: [a, b]}]}]
    podAntiAffinity:
      preferredDuringSchedulingIgnoredDuringExecution:
      - {weight: 10, podAffinityTerm: {topologyKey: kubernetes.io/hostname, labelSelector: {matchLabels: {app: shop}}}}
  topologySpreadConstraints:
  - {maxSkew: 1, topologyKey: zone, whenUnsatisfiable: DoNotSchedule, labelSelector: {matchLabels: {app: shop}}}
  volumes:
  - {name: cache, emptyDir: {}}
  - {name: config, configMap: {name: shop}}
  - {name: data, persistentVolumeClaim: {claimName: shop}}
  initContainers:
  - {name: migrate, image: "shop:2", command: [migrate], volumeMounts: [{name: data, mountPath: /data}]}
  - name: proxy
    image: registry.example/proxy
    restartPolicy: Always
    ports: [{containerPort: 15000}, {containerPort: 15001}]
  containers:
  - name: shop
    image: shop:2
    ports: [{name: http, containerPort: 8080}, {name: metrics, containerPort: 9090}]
    env:
    - {name: LOG_LEVEL, value: info}
    - {name: POD_IP, valueFrom: {fieldRef: {fieldPath: status.podIP}}}
    - {name: CPUS, valueFrom: {resourceFieldRef: {resource: limits.cpu}}}
    - {name: PASSWORD, valueFrom: {secretKeyRef: {name: db, key: password}}}
    envFrom: [{configMapRef: {name: shop}}]
    resources:
      requests: {cpu: 250m, memory: 256Mi}
      limits: {cpu: "1", memory: 1Gi, hugepages-2Mi: 4Mi, example.com/fpga: "1"}
      claims: [{name: gpu}]
    volumeMounts: [{name: cache, mountPath: /cache}, {name: config, mountPath: /etc/shop, subPath: shop}]
    livenessProbe: {httpGet: {path: /healthz, port: http}}
    readinessProbe: {tcpSocket: {port: 8080}}
    lifecycle: {preStop: {sleep: {seconds: 5}}}
    securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
