# yaml-language-server: $schema=../../../../../schemas/node.json
apiVersion: kustodian.io/v1
kind: Node
metadata:
  name: staging-1
  cluster: staging
spec:
  role: controller+worker
  address: 10.1.0.10
  profile: general
  labels:
    ssd: true
