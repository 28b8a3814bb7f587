apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata:
  name: jetstack
  namespace: ${namespace}
spec:
  interval: 12h
  url: https://charts.jetstack.io
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: cert-manager
  namespace: ${namespace}
spec:
  interval: 1h
  chart:
    spec:
      chart: cert-manager
      version: ${cert_manager_version}
      sourceRef:
        kind: HelmRepository
        name: jetstack
  values:
    crds:
      enabled: true
