apiVersion: apps/v1
kind: Deployment
metadata:
  name: cart
spec:
  selector:
    matchLabels:
      app: cart
      version: "1.4"
  template:
    metadata:
      labels:
        app: cart
        version: "1.4"
    spec:
      containers:
      - name: app
        image: registry.example/shop/cart:1.4
