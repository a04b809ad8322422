apiVersion: apps/v1
kind: Deployment
metadata:
  name: cart
spec:
  selector:
    matchLabels:
      app: cart
      version: "1.5"
  template:
    metadata:
      labels:
        app: cart
        version: "1.5"
    spec:
      containers:
      - name: app
        image: registry.example/shop/cart:1.5
