apiVersion: kubeproxy.config.k8s.io/v1alpha1
kind: KubeProxyConfiguration
mode: nftables
nodePortAddresses: [primary, 192.0.2.0/24]
nftables:
  syncPeriod: 10s
  minSyncPeriod: 30s
