# yaml-language-server: $schema=../../../../schemas/cluster.json
apiVersion: kustodian.io/v1
kind: Cluster
metadata:
  name: production
  context: production
  labels:
    tier: production
    region: eu
spec:
  oci:
    registry: registry.example.com
    repository: platform/fleet
    tag_strategy: git-sha
  values:
    domain: example.com
  terraform:
    dir: ../../infra
    values:
      ingress_ip: network.ingress_ip
      database_storage: database_storage
  templates:
    - name: postgres
      scheduling:
        node_selector:
          kustodian.io/pool: database
        tolerations:
          - key: dedicated
            value: database
            effect: NoSchedule
        resources:
          requests:
            memory: 4Gi
  node_defaults:
    ssh:
      user: ops
      key_path: ~/.ssh/fleet
  plugins:
    - name: k0s
      config:
        k0s_version: v1.34.1+k0s.0
        sans:
          - api.example.com
