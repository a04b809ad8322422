apiVersion: v1
kind: Service
metadata:
  name: shop
  namespace: retail
  labels:
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: retail
spec:
  selector:
    app.kubernetes.io/name: shop
  ports:
  - name: http
    port: 80
    targetPort: http
  - name: metrics
    port: 9090
