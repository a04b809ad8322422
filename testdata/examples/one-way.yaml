apiVersion: v1
kind: Pod
metadata:
  name: report
spec:
  containers:
  - name: main
    image: registry.example/report:1
    resources:
      requests: {cpu: 100m}
      limits: {cpu: null}
