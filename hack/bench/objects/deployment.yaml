apiVersion: apps/v1
kind: Deployment
metadata:
  name: shop
  namespace: retail
  labels:
    app.kubernetes.io/name: shop
    app.kubernetes.io/part-of: retail
spec:
  replicas: 3
  selector:
    matchLabels:
      app.kubernetes.io/name: shop
  template:
    metadata:
      labels:
        app.kubernetes.io/name: shop
        app.kubernetes.io/part-of: retail
    spec:
      serviceAccountName: shop
      containers:
      - name: app
        image: registry.example/retail/shop:1.4.2
        ports:
        - name: http
          containerPort: 8080
        env:
        - name: LOG_LEVEL
          value: info
        - name: CURRENCY
          valueFrom:
            configMapKeyRef:
              name: shop
              key: currency
        readinessProbe:
          httpGet:
            path: /ready
            port: http
        resources:
          requests:
            cpu: 100m
            memory: 128Mi
          limits:
            memory: 256Mi
        volumeMounts:
        - name: config
          mountPath: /etc/shop
      volumes:
      - name: config
        configMap:
          name: shop
