- id: kubevet
  name: kubevet
  description: Check Kubernetes manifests as kube-apiserver would, without a cluster.
  # Only the staged files are passed, and a custom resource needs its CRD from wherever that is.
  entry: kubevet check --skip-non-manifests --find-crds .
  language: golang
  types_or: [yaml, json]
  # One run sees every file, so it finds conflicts between objects.
  require_serial: true
  # Without this, pre-commit shows the output only of a hook that fails, and warnings are lost.
  verbose: true
