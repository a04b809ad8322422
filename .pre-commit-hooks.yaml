- id: kubevet
  name: kubevet
  description: Check Kubernetes manifests as kube-apiserver would, without a cluster.
  entry: kubevet check --skip-non-manifests
  language: golang
  types_or: [yaml, json]
  # One run sees every file, so it finds CRDs and conflicts between objects.
  require_serial: true
