apiVersion: source.toolkit.fluxcd.io/v1
kind: HelmRepository
metadata:
  name: traefik
  namespace: ${namespace}
spec:
  interval: 12h
  url: https://traefik.github.io/charts
---
apiVersion: helm.toolkit.fluxcd.io/v2
kind: HelmRelease
metadata:
  name: traefik
  namespace: ${namespace}
spec:
  interval: 1h
  chart:
    spec:
      chart: traefik
      version: ${traefik_version}
      sourceRef:
        kind: HelmRepository
        name: traefik
  values:
    deployment:
      replicas: ${replicas}
    service:
      spec:
        loadBalancerIP: ${ingress_ip}
