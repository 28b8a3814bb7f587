# yaml-language-server: $schema=../../../schemas/cluster-group.json
apiVersion: fleetwright/v1
kind: ClusterGroup
metadata:
  name: production
spec:
  selector:
    tier: production
  values:
    acme_server: https://acme-v02.api.letsencrypt.org/directory
  templates:
    - name: cert-manager
    - name: ingress
      values:
        replicas: 3
    - name: postgres
    - name: shop
      values:
        replicas: 3
