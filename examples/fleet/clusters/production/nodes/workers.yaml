# yaml-language-server: $schema=../../../../../schemas/node.json
apiVersion: kustodian.io/v1
kind: Node
metadata:
  name: worker-1
  cluster: production
spec:
  role: worker
  address: 10.0.1.11
  profile: general
  labels:
    topology.kubernetes.io/zone: eu-a
---
apiVersion: kustodian.io/v1
kind: Node
metadata:
  name: worker-2
  cluster: production
spec:
  role: worker
  address: 10.0.1.12
  profile: general
  labels:
    topology.kubernetes.io/zone: eu-b
---
apiVersion: kustodian.io/v1
kind: Node
metadata:
  name: database-1
  cluster: production
spec:
  role: worker
  address: 10.0.2.11
  profile: database
  labels:
    topology.kubernetes.io/zone: eu-a
