apiVersion: fleetwright/v1
kind: AppInstance
metadata:
  name: team-notes
spec:
  app: notes
  environment: acme
  namespace: acme-notes
  values:
    network: Public
    subdomain: notes
    auth:
      enabled: true
      groups: staff
