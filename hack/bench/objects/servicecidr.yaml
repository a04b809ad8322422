apiVersion: networking.k8s.io/v1
kind: ServiceCIDR
metadata:
  name: shop
spec:
  cidrs:
  - 10.100.0.0/16
  - fd00:10:100::/112
