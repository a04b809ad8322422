apiVersion: v1
kind: ConfigMap
metadata:
  name: shop
  namespace: retail
data:
  currency: EUR
  shop.conf: |
    listen 8080
    timeout 30s
