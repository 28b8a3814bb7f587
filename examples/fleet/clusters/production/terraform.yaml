# Written by "fleetwright terraform pull". Review and commit it; do not edit it.
apiVersion: fleetwright/v1
kind: TerraformOutputs
metadata:
  name: production
spec:
  values:
    ingress_ip: 203.0.113.10
    database_storage: 100Gi
  outputs:
    ingress_ip: network.ingress_ip
    database_storage: database_storage
