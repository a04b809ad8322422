# What the cases send, by a short name.
pod: &pod
  apiVersion: v1
  kind: Pod
  metadata: {name: web, namespace: team, labels: {app: shop}}
  spec:
    containers:
    - {name: main, image: "nginx:1", args: [a, b], ports: [{containerPort: 80}], resources: {limits: {memory: 1Gi}, requests: {memory: "1073741824"}}}
pod with a variable twice:
  <<: *pod
  spec: {containers: [{name: main, image: "nginx:1", env: [{name: A, value: "1"}, {name: A, value: "2"}]}]}
running pod: {<<: *pod, status: {phase: Running}}
deployment: &deployment
  apiVersion: apps/v1
  kind: Deployment
  metadata: {name: web, namespace: team, labels: {app: shop}}
  spec:
    replicas: 3
    selector: {matchLabels: {app: shop}}
    template: {metadata: {labels: {app: shop}}, spec: {containers: [{name: main, image: "nginx:1"}]}}
unlabelled deployment: {<<: *deployment, metadata: {name: web, namespace: team}}
homeless deployment: {<<: *deployment, metadata: {name: web, namespace: nowhere}}
scale: {apiVersion: autoscaling/v1, kind: Scale, metadata: {name: web, namespace: team}, spec: {replicas: 5}}
eviction: {apiVersion: policy/v1, kind: Eviction, metadata: {name: web, namespace: team}}
binding: {apiVersion: v1, kind: Binding, metadata: {name: web, namespace: team}, target: {kind: Node, name: one}}
secret: {apiVersion: v1, kind: Secret, metadata: {name: web, namespace: team}, stringData: {key: text}}
namespace: {apiVersion: v1, kind: Namespace, metadata: {name: web, labels: {env: test}}}
role: {apiVersion: rbac.authorization.k8s.io/v1, kind: ClusterRole, metadata: {name: web}}
autoscaler v1:
  apiVersion: autoscaling/v1
  kind: HorizontalPodAutoscaler
  metadata: {name: web, namespace: team}
  spec: {maxReplicas: 5, targetCPUUtilizationPercentage: 60, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: shop}}
autoscaler v2:
  apiVersion: autoscaling/v2
  kind: HorizontalPodAutoscaler
  metadata: {name: web, namespace: team}
  spec: {maxReplicas: 5, scaleTargetRef: {apiVersion: apps/v1, kind: Deployment, name: shop}}
event: {apiVersion: v1, kind: Event, metadata: {name: web, namespace: team}, message: hello, involvedObject: {kind: Pod, name: shop, namespace: team}}
widget: {apiVersion: example.com/v1, kind: Widget, metadata: {name: web, namespace: team}, spec: {size: 2, parts: [{name: a}]}}
policy binding:
  apiVersion: admissionregistration.k8s.io/v1
  kind: ValidatingAdmissionPolicyBinding
  metadata: {name: web}
  spec: {policyName: none, validationActions: [Deny]}
webhooks: {apiVersion: admissionregistration.k8s.io/v1, kind: ValidatingWebhookConfiguration, metadata: {name: web}}
