# yaml-language-server: $schema=../../../schemas/node-profile.json
apiVersion: kustodian.io/v1
kind: NodeProfile
metadata:
  name: general
spec:
  name: General purpose
  labels:
    pool: general
---
apiVersion: kustodian.io/v1
kind: NodeProfile
metadata:
  name: database
spec:
  name: Database
  description: Local SSDs, kept for databases
  labels:
    pool: database
    ssd: true
  taints:
    - key: dedicated
      value: database
      effect: NoSchedule
