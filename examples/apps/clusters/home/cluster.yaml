apiVersion: kustodian.io/v1
kind: Cluster
metadata:
  name: home
spec:
  git:
    url: https://git.example.com/platform/apps-example
  # What infra apps read as `global`.
  global:
    publicIP: [203.0.113.10]
    sources:
      # With no url, this is the cluster's own repository: the charts are in charts/.
      - kind: GitRepository
        name: catalog
