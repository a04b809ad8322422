apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: coupons.shop.example
spec:
  group: shop.example
  names:
    kind: Coupon
    plural: coupons
  scope: Namespaced
  versions:
  - name: v1
    served: true
    storage: true
    schema:
      openAPIV3Schema:
        type: object
        properties:
          spec:
            type: object
            properties:
              percent:
                type: integer
                x-kubernetes-validations:
                - rule: self <= 100
                  message: a coupon cannot pay the customer
