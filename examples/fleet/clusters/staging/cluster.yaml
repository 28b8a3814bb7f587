# yaml-language-server: $schema=../../../../schemas/cluster.json
apiVersion: kustodian.io/v1
kind: Cluster
metadata:
  name: staging
  context: staging
  labels:
    tier: staging
    region: eu
spec:
  git:
    url: https://git.example.com/platform/fleet
  values:
    domain: staging.example.com
    ingress_ip: 192.0.2.10
  templates:
    - name: cert-manager
    - name: ingress
    - name: postgres
    - name: shop
      values:
        shop_version: 1.28.0
        log_level: debug
    - name: shop-preview
      template: shop
      namespace: shop-preview
      values:
        shop_version: 1.29.1
        subdomain: preview
