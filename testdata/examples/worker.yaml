apiVersion: v1
kind: Pod
metadata:
  name: worker
spec:
  hostnameOverride: worker.shop.example
  containers:
  - name: app
    image: registry.example/shop/worker:1.4
    resources:
      requests:
        cpu: 0.5
