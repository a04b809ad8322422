apiVersion: v1
kind: Pod
metadata:
  name: shop
  namespace: retail
  labels:
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: retail
    app.kubernetes.io/version: 1.4.2
    tier: web
  annotations:
    prometheus.io/scrape: "true"
    prometheus.io/port: "9090"
spec:
  serviceAccountName: shop
  nodeSelector: {kubernetes.io/os: linux}
  securityContext: {runAsNonRoot: true, runAsUser: 1000, fsGroup: 1000, seccompProfile: {type: RuntimeDefault}}
  tolerations:
  - {key: dedicated, operator: Equal, value: retail, effect: NoSchedule}
  - {key: node.kubernetes.io/not-ready, operator: Exists, effect: NoExecute, tolerationSeconds: 300}
  affinity:
    podAntiAffinity:
      requiredDuringSchedulingIgnoredDuringExecution:
      - topologyKey: kubernetes.io/hostname
        labelSelector: {matchLabels: {app.kubernetes.io/name: shop}}
  topologySpreadConstraints:
  - maxSkew: 1
    topologyKey: topology.kubernetes.io/zone
    whenUnsatisfiable: ScheduleAnyway
    labelSelector: {matchLabels: {app.kubernetes.io/name: shop}}
  initContainers:
  - name: migrate
    image: registry.example/retail/migrate:1.4.2
    command: [migrate, up]
    envFrom: [{secretRef: {name: database}}]
  containers:
  - name: app
    image: registry.example/retail/shop:1.4.2
    args: &args [--config, /etc/shop/shop.conf]
    ports: [{name: http, containerPort: 8080}, {name: metrics, containerPort: 9090}]
    env: &env
    - {name: LOG_LEVEL, value: info}
    - {name: LOG_FORMAT, value: json}
    - {name: REGION, value: eu-west}
    - {name: TIMEOUT, value: 30s}
    - {name: CACHE_DIR, value: /var/cache/shop}
    - {name: POD_NAME, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
    - {name: CURRENCY, valueFrom: {configMapKeyRef: {name: shop, key: currency}}}
    - {name: PASSWORD, valueFrom: {secretKeyRef: {name: database, key: password}}}
    resources: &resources
      requests: {cpu: 250m, memory: 256Mi}
      limits: {cpu: "1", memory: 512Mi}
    readinessProbe: &readinessProbe {httpGet: {path: /ready, port: 8080}}
    livenessProbe: &livenessProbe {tcpSocket: {port: 8080}, initialDelaySeconds: 10}
    securityContext: &securityContext {allowPrivilegeEscalation: false, readOnlyRootFilesystem: true, capabilities: {drop: [ALL]}}
    volumeMounts: &volumeMounts
    - {name: config, mountPath: /etc/shop}
    - {name: tls, mountPath: /etc/tls, readOnly: true}
    - {name: cache, mountPath: /var/cache/shop}
    - {name: data, mountPath: /var/lib/shop}
  - name: worker
    image: registry.example/retail/worker:1.4.2
    ports: [{name: worker, containerPort: 8081}]
    args: *args
    env: *env
    resources: *resources
    readinessProbe: *readinessProbe
    livenessProbe: *livenessProbe
    securityContext: *securityContext
    volumeMounts: *volumeMounts
  - name: proxy
    image: registry.example/retail/proxy:1.4.2
    ports: [{name: https, containerPort: 8443}]
    args: *args
    env: *env
    resources: *resources
    readinessProbe: *readinessProbe
    livenessProbe: *livenessProbe
    securityContext: *securityContext
    volumeMounts: *volumeMounts
  volumes:
  - {name: config, configMap: {name: shop}}
  - {name: tls, secret: {secretName: shop-tls}}
  - {name: cache, emptyDir: {}}
  - {name: data, persistentVolumeClaim: {claimName: shop}}
