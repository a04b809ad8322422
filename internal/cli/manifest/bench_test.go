package manifest

import (
	"testing"

	kubectlyaml "sigs.k8s.io/yaml"
)

const deployment = `apiVersion: apps/v1
kind: Deployment
metadata:
  name: web
  labels: {app: web}
spec:
  replicas: 3
  selector:
    matchLabels:
      app: web
  template:
    metadata:
      labels:
        app: web
    spec:
      containers:
      - name: app # the only one
        image: registry.example/app:1
        args: ["--port", "8080"]
        ports:
        - containerPort: 8080
        resources:
          requests:
            cpu: 100m
            memory: 64Mi
`

func BenchmarkRead(b *testing.B) {
	b.Run("parser", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			root, _, failure := (&Document{Text: deployment, Start: Position{1, 1}}).Parse()
			if failure != nil {
				b.Fatal(failure)
			}
			_, _, _ = root.Decode()
		}
	})
	b.Run("kubectl", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			if err := kubectlyaml.Unmarshal([]byte(deployment), new(any)); err != nil {
				b.Fatal(err)
			}
		}
	})
}
