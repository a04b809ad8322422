apiVersion: v1
kind: Service
metadata:
  name: shop
spec:
  selector: {app: shop}
  ports:
  - port: 80
---
apiVersion: widgets.example.com/v1
kind: Widget
metadata:
  name: knob
spec:
  colour: red
