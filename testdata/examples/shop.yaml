# Every object here passes a schema check, and a server refuses each of them.
apiVersion: v1
kind: Service
metadata:
  name: web
spec:
  selector:
    app: web
  ports:
  - name: http
    port: 80
    targetPort: "8080"
    nodePort: 30080
---
apiVersion: v1
kind: PersistentVolumeClaim
metadata:
  name: uploads
spec:
  accessModes: [ReadWriteOncePod, ReadOnlyMany]
  resources:
    requests:
      storage: 10Gi
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
spec:
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
      - name: app
        image: registry.example/shop/web:1.4.2
        resources:
          requests:
            memory: 512Mi
          limits:
            memory: 256Mi
        volumeMounts:
        - name: upload
          mountPath: /srv/uploads
      volumes:
      - name: uploads
        persistentVolumeClaim:
          claimName: uploads
