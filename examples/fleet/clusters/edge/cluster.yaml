# yaml-language-server: $schema=../../../../schemas/cluster.json
apiVersion: kustodian.io/v1
kind: Cluster
metadata:
  name: edge
  context: edge
  labels:
    tier: production
    region: us
spec:
  oci:
    registry: registry.example.com
    repository: platform/fleet
    tag_strategy: cluster
  values:
    domain: us.example.com
    ingress_ip: 198.51.100.10
    # One machine, so no more than one of anything.
    replicas: 1
