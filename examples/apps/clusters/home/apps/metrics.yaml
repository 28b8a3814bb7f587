apiVersion: fleetwright/v1
kind: AppInstance
metadata:
  name: metrics
spec:
  app: node-metrics
  namespace: node-metrics
