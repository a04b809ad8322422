apiVersion: resource.k8s.io/v1beta2
kind: ResourceClaim
metadata:
  name: gpu
spec:
  devices:
    requests:
    - name: gpu
      exactly:
        deviceClassName: gpu.example.com
        tolerations:
        - key: example.com/maintenance
          operator: Exists
