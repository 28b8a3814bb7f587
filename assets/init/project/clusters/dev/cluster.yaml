# yaml-language-server: $schema=../../schemas/cluster.json
apiVersion: kustodian.io/v1
kind: Cluster
metadata:
  name: dev
  # For "apply" and "status", add "context" with the name of its kubeconfig context.
  labels:
    tier: dev
spec:
  # Where Flux reads this project from. For an OCI registry, write "oci" with "registry" and "repository".
  git:
    url: https://git.example.com/you/fleet
  templates:
    - name: hello
      values:
        replicas: 2
