apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: shop
  namespace: retail
  labels:
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: retail
spec:
  accessModes:
  - ReadWriteOnce
  storageClassName: fast
  resources:
    requests:
      storage: 10Gi
